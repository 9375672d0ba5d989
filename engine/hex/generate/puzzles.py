"""Looking for a puzzle among the positions of a game between two bots."""

from collections.abc import Iterator
from itertools import accumulate, islice

from puzzlemill.engine.hex.board import COLOURS
from puzzlemill.engine.hex.bots.players import play_game
from puzzlemill.engine.hex.generate.orders import Target
from puzzlemill.engine.hex.records import HexRow, Rejection
from puzzlemill.engine.hex.solve.compiled.tracing import Rarity
from puzzlemill.engine.hex.solve.effort import tempting_moves
from puzzlemill.engine.hex.solve.grade import only_answer, puzzle_row
from puzzlemill.engine.hex.solve.traced_board import OPENING, TracedBoard, Turn
from puzzlemill.engine.kernels.streams import Stream
from puzzlemill.wordlists.lexicon import Lexicon

_NEAREST_LAST = (
    Rejection.NO_FORCED_WIN,
    Rejection.SEVERAL_ANSWERS,
    Rejection.SHORT_ANSWER,
    Rejection.GIVE_AWAY,
    Rejection.UNSHOWN_DEFENCE,
)
_LONE_WORD_LETTERS, _LONE_WORD_RIVALS = 4, 5
"""A win in 1 with a shorter answer, or with fewer tempting moves, is a give-away."""
_MOST_THREATS, _BLOCKS_TRIED = 12, 6


def puzzle_from_game(
    traced: TracedBoard, win_in: int, target: Target, lexicon: Lexicon, stream: Stream
) -> HexRow | Rejection:
    """The first puzzle in one game, or how near the game came to holding one."""
    rules, letters = target.recipe.puzzles, target.min_letters
    game = play_game(traced, dict.fromkeys(COLOURS, target.recipe.bots[rules.bot]), stream)
    turns = list(accumulate(game.moves, traced.after, initial=OPENING))
    nearest = Rejection.NO_FORCED_WIN
    for played in range(rules.from_word, len(game.moves)):
        positions = [turns[played]]
        if letters > 1:  # the game's own positions would seldom do
            positions += islice(
                _near_blocks(traced, turns[played - 1], win_in, letters), _BLOCKS_TRIED
            )
        for turn in positions:
            found = _rejection(traced, turn, win_in, target) or puzzle_row(
                traced.position(turn), lexicon, win_in
            )
            if isinstance(found, HexRow):
                return found
            nearest = max(nearest, found, key=_NEAREST_LAST.index)
    return nearest


def _near_blocks(traced: TracedBoard, turn: Turn, win_in: int, letters: int) -> Iterator[Turn]:
    """The positions after each everyday move that blocks all the opponent's ways to win but one."""
    attack = turn.passed()
    traced.reset_budget()
    if any(traced.wins(attack, within, limit=1) for within in range(1, win_in)):
        return
    answers = traced.wins(attack, win_in, Rarity.EVERYDAY, _MOST_THREATS, letters)
    if not 0 < len(answers) < _MOST_THREATS:
        return
    threats = {
        move: traced.bits(move) for move in traced.wins(attack, win_in, limit=2 * _MOST_THREATS)
    }
    for block in traced.legal_moves(turn, Rarity.EVERYDAY):
        taken = traced.bits(block)
        left = [move for move, bits in threats.items() if not bits & taken]
        if len(left) == 1 and left[0] in answers:
            yield traced.after(turn, block)


def _rejection(traced: TracedBoard, turn: Turn, win_in: int, target: Target) -> Rejection | None:
    """Every test that needs no solution tree, which costs as much as twenty games."""
    answer = only_answer(traced, turn, win_in, target.min_letters)
    if isinstance(answer, Rejection):
        return answer
    letters = len(traced.word(answer))
    if letters < target.recipe.puzzles.min_letters:
        return Rejection.SHORT_ANSWER
    if win_in == 1 and (
        letters < _LONE_WORD_LETTERS or tempting_moves(traced, turn, answer) < _LONE_WORD_RIVALS
    ):
        return Rejection.GIVE_AWAY
    return None
