"""Solve and grade any board."""

import numpy as np

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import WIDTH, load
from puzzlemill.engine.order import DIFFICULTIES
from puzzlemill.engine.records import Json
from puzzlemill.engine.sieve.board import Board, line_name
from puzzlemill.engine.sieve.generate.orders import EASY, HARD, MEDIUM
from puzzlemill.engine.sieve.solve.deduce import (
    BOTH_RULES,
    GAVE_UP,
    MAX_GUESSES,
    ONLY_WORD,
    count_solutions,
    finishes,
)
from puzzlemill.engine.sieve.solve.measures import MEASURE_COUNT, measure, measure_columns
from puzzlemill.engine.sieve.solve.readings import Grid, new_grid, read_grid
from puzzlemill.engine.sieve.solve.tables import SIDE, Longs, WordKinds, word_kinds
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

_BETWEEN_LEVELS, _NESTED = HARD + 1, HARD + 2
_NO_LEVEL = {
    _BETWEEN_LEVELS: (
        "Only-word lines finish it with everyday words, which is too easy for Medium, "
        "but not with the whole dictionary, which Easy requires."
    ),
    _NESTED: "Single what-ifs do not finish it: it needs one what-if inside another.",
}


@kernel(allocates=False)
def _count(kinds: WordKinds, grid: Grid, size: int) -> int:
    read_grid(kinds, grid, size)
    return count_solutions(grid, grid.dictionary, size)


@kernel(allocates=False)
def _grade(grid: Grid, size: int, measures: Longs) -> int:
    """The level of a grid just counted, whose one solution is all everyday words."""
    if not measure(grid, size, load(grid.solutions, 0), measures):
        return _NESTED
    if finishes(grid.dictionary, size, ONLY_WORD):
        return EASY
    if finishes(grid.everyday, size, ONLY_WORD):
        return _BETWEEN_LEVELS
    return MEDIUM if finishes(grid.everyday, size, BOTH_RULES) else HARD


def solve(board: Board, lexicon: Lexicon) -> Json:
    """All of `solve --json` but the steps."""
    size, grid = board.size, _grid_of(board)
    solved: Json = {
        "board": board.text,
        "size": size,
        "solutions": 0,
        **dict.fromkeys(("solution", "difficulty", "reason", "words", "effort", "measures")),
        "unreadable_line": None,
        "examples": [],
        "differences": [],
    }
    count = _count(word_kinds(lexicon), grid, size) if _clues_add_up(board) else 0
    if count == GAVE_UP:
        raise InputError(
            f"Gave up on this board after {MAX_GUESSES:,} guesses: its lines read in too many ways."
        )
    found = [_solution_text(grid, size, number) for number in range(count)]
    answers = [{"solution": text, "words": _shown_words(board, text, lexicon)} for text in found]
    solved["solutions"] = count
    if count == 0:
        return solved | _why_impossible(board, lexicon)
    if count == 1:
        return solved | answers[0] | _level(board, found[0], grid, lexicon)
    first, second = (text.replace("/", "") for text in found)
    differences = [cell for cell in range(size * size) if first[cell] != second[cell]]
    reason = "It has more than one solution."
    return solved | {"reason": reason, "examples": answers, "differences": differences}


def _grid_of(board: Board) -> Grid:
    grid, size = new_grid(), board.size
    letters = np.frombuffer("".join(board.lines).encode(), np.uint8).reshape(2, size, size)
    grid.letters.reshape(2, SIDE, SIDE)[:, :size, :size] = letters & 31
    grid.clues.reshape(2, SIDE)[:, :size] = board.clues[:size], board.clues[size:]
    return grid


def _clues_add_up(board: Board) -> bool:
    """Rows and columns keep the same cells. Backtracking can take an age to notice."""
    return sum(board.clues[: board.size]) == sum(board.clues[board.size :])


def _why_impossible(board: Board, lexicon: Lexicon) -> Json:
    size = board.size
    for line, letters in enumerate(board.lines):
        if not any(word in lexicon.word_set for _, word in board.spellings(line)):
            name, clue = line_name(size, line).capitalize(), board.clues[line]
            reason = f"{name} cannot be read: {letters.upper()} holds no {clue}-letter word."
            return {"reason": reason, "unreadable_line": line}
    if _clues_add_up(board):
        return {"reason": "Every line can be read, but no choice of readings agrees."}
    across, down = sum(board.clues[:size]), sum(board.clues[size:])
    return {"reason": f"The row clues keep {across} letters, but the column clues keep {down}."}


def _solution_text(grid: Grid, size: int, number: int) -> str:
    rows = grid.solutions[WIDTH * number :][:size].tolist()
    return "/".join(f"{marks:016b}"[: -size - 1 : -1] for marks in rows)


def _shown_words(board: Board, solution: str, lexicon: Lexicon) -> list[str]:
    words = board.words(solution)
    return ["*" * len(word) if word in lexicon.unshown_set else word for word in words]


def _level(board: Board, solution: str, grid: Grid, lexicon: Lexicon) -> Json:
    for line, word in enumerate(board.words(solution)):
        if word not in lexicon.everyday_set:
            where = line_name(board.size, line).capitalize()
            if word in lexicon.unshown_set:
                return {"reason": f"{where} hides a word that is blocked from being shown."}
            return {"reason": f"{where} hides {word.upper()}, which is not an everyday word."}
    counts = np.zeros((1, MEASURE_COUNT), np.int64)
    level = _grade(grid, board.size, counts[0])
    if level in _NO_LEVEL:
        return {"reason": _NO_LEVEL[level]}
    measures = {name: values[0] for name, values in measure_columns(counts, board.size).items()}
    return {"difficulty": DIFFICULTIES[level], "effort": measures["effort"], "measures": measures}
