"""A puzzle's difficulty and effort, counted again from the table in docs/hexwords.md."""

from collections.abc import Sequence

from puzzlemill.engine.hex.board import Path
from puzzlemill.engine.hex.checker.rules import Board, State, members


def tempting_moves(board: Board, state: State, answer: Path) -> int:
    known = state.legal & board.everyday
    old_threats, count = state.mover.first & state.mover.second, 0
    for move in members(known & ~(1 << board.read(answer, state)[0])):
        side = board.claim(state.mover, move)
        count += bool(side.first & side.second & known & ~board.overlapping[move] & ~old_threats)
    return count


def rating(board: Board, state: State, paths: Sequence[Path], tempting: int) -> tuple[str, float]:
    """`paths` are the winner's words in the main line."""
    points = 2_000 * (len(paths) - 1) + 20 * min(tempting, 40)
    points += (state.legal & board.everyday).bit_count()
    for path in (paths[0], *paths):
        for place, tile in enumerate(path):
            points += 23
            if place >= 1 and tile < path[place - 1]:
                points += 17
            if place >= 2 and tile + path[place - 2] != 2 * path[place - 1]:
                points += 31
    return "hard" if points >= 4_500 else "medium" if points >= 2_500 else "easy", points / 100
