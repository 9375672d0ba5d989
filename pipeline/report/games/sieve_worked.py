"""The facts that the makers state about their two worked boards, as our solver finds them."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from puzzlemill.engine.order import Json
from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.report.estimates import exact
from puzzlemill.pipeline.report.published import worked_boards
from puzzlemill.pipeline.report.verdicts import Measurements
from puzzlemill.wordlists.lexicon import Lexicon

Marks = dict[int, bool]
"""Whether each decided cell is kept."""

_SIMPLER_RULES = {"worked medium": ("only-word",), "worked hard": ("only-word", "agreed")}


def worked_figures(lexicon: Lexicon) -> Measurements:
    for preset, board in worked_boards().items():
        for name, value in _facts(board, _SIMPLER_RULES[preset], lexicon):
            yield name, preset, exact(value)


def _facts(board: str, simpler: Sequence[str], lexicon: Lexicon) -> Iterator[tuple[str, int]]:
    game = game_named("sieve")
    solved = game.solve(board, lexicon, game.recipe, {"explain": True})
    yield "worked_solutions", solved["solutions"]
    if solved["difficulty"] is None:  # under other lists the board may have no solve to describe
        return
    early = takewhile(lambda step: step["technique"] in simpler, solved["steps"])
    marks = {c: c in step["keep"] for step in early for c in step["keep"] + step["cross"]}
    lines = list(_open_cells_kept(game.play(board, lexicon, game.recipe), marks))
    yield "worked_only_word", solved["measures"]["only_word_lines"]
    yield "worked_decided", len(marks)
    yield "worked_open", solved["size"] ** 2 - len(marks)
    yield "worked_lines", sum(bool(line) for line in lines)
    yield "worked_offers", sum(any(len(fates) == 1 for fates in line) for line in lines)
    yield "worked_agreed", solved["measures"]["agreed_steps"]
    yield "worked_what_ifs", solved["measures"]["what_ifs"]


def _open_cells_kept(play: Json, marks: Marks) -> Iterator[list[set[bool]]]:
    """For each open cell of each line, whether the everyday readings that still fit keep it."""
    size = play["size"]
    rows = [range(row * size, (row + 1) * size) for row in range(size)]
    columns = [range(column, size * size, size) for column in range(size)]
    for cells, readings in zip(rows + columns, play["readings"], strict=True):
        everyday = [
            {cell: bool(kept >> place & 1) for place, cell in enumerate(cells)}
            for kept, _, is_everyday in readings
            if is_everyday
        ]
        fitting = [way for way in everyday if all(marks.get(c, way[c]) == way[c] for c in cells)]
        yield [{way[cell] for way in fitting} for cell in cells if cell not in marks]
