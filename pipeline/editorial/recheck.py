"""The test that a board passes before it is scheduled, served, printed or published."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from puzzlemill.engine.order import Order
from puzzlemill.engine.records import Row
from puzzlemill.engine.registry import game_named
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon


class Verdict(NamedTuple):
    """A board's refreshed bank row and the order that it fills, or the reason that it fails."""

    row: Row
    fault: str = ""
    order: Order | None = None


@lru_cache(maxsize=1024)
def remeasure(game_name: str, board: str, lexicon: Lexicon) -> Verdict:
    """The engine's word alone: quick, and enough to choose a board or to preview a change."""
    game = game_named(game_name)
    try:
        order, measured = game.solver.grade(board, lexicon, game.recipe)
    except InputError as unfit:
        return Verdict({}, str(unfit))
    row = {"id": game.board_id(board), "game": game.name, "size": order.size, **measured}
    return Verdict(row, order=order)


@lru_cache(maxsize=4096)
def recheck(game_name: str, board: str, lexicon: Lexicon) -> Verdict:
    """Measure a board afresh, then hold the result to the game's independent checker."""
    verdict = remeasure(game_name, board, lexicon)
    faults = verdict.order and game_named(game_name).checker.check(
        verdict.row, verdict.order, lexicon
    )
    return Verdict({}, "; ".join(faults)) if faults else verdict


def words_held(game_name: str, board: str, words: Sequence[str]) -> Sequence[str]:
    """Those of the words that can be traced or read on a board, in its dictionary or not."""
    return game_named(game_name).solver.words_on(board, Lexicon.of(words, words)) if words else ()
