"""Seeded measurements behind the published figures that the banks cannot give."""

from typing import Any

from puzzlemill.engine.batches import Columns
from puzzlemill.engine.measurements import Study
from puzzlemill.engine.order import Order
from puzzlemill.engine.records import Column, Json, Row
from puzzlemill.engine.sieve.board import parse
from puzzlemill.engine.sieve.checker.rules import Marks, Puzzle, solution_text
from puzzlemill.engine.sieve.generate.orders import PRESETS
from puzzlemill.engine.sieve.records import MEASURES, SOLUTION, WORDS
from puzzlemill.wordlists.lexicon import Lexicon

# Each trial's preset and unique grids. They add up to the published 19,097 and 1.5 million.
CENSUS_TRIALS = [(4, "medium", 1_469)] * 13 + [(5, "hard", 15_000)] * 100
RECOUNTS_PER_PRESET = 200
WORKED_BOARDS = (
    ("medium", "usled/saray/emore/hhwas/eelmu:43433:34334"),
    ("hard", "wtrap/badio/malid/odile/oddee:33333:33333"),
)

_SIZE = Column("size", "int", "Rows on the board")
_BOARD = Column("board", "text", "The board text")
_DIFFICULTY = Column("difficulty", "text", "The board's level")
_WHAT_IF_COLUMNS = (
    _SIZE,
    Column("grids", "int", "Grids filled by the recipe of the size's hardest level"),
    Column("unique", "int", "Those with one solution under the whole dictionary"),
    Column("what_if", "int", "Those of the unique grids that the two line rules do not finish"),
)
_RECOUNT_COLUMNS = (
    _SIZE,
    _DIFFICULTY,
    _BOARD,
    Column("solutions", "int", "Found by plain backtracking under the whole dictionary, up to 2"),
    Column("everyday_solutions", "int", "The same, under the everyday list"),
    Column("agrees", "bool", "Whether both counts found the search's solution and no other"),
)
_WORKED_COLUMNS = (
    Column("name", "text", "Which of the two worked examples this is"),
    _BOARD,
    _DIFFICULTY,
    SOLUTION,
    WORDS,
    Column("solutions", "int", "Under the whole dictionary, up to 2"),
    *MEASURES,
    Column("open_lines", "int", "Lines with an open cell when the cheaper techniques run out"),
    Column("agreeing_lines", "int", "Those of them that offer an agreed letter"),
)


def what_ifs(lexicon: Lexicon, recipe: Json, seed: int, trials: range) -> Columns:
    from puzzlemill.engine.sieve.generate.what_if_rates import count_what_ifs

    rows = []
    for trial in trials:
        size, level, unique = CENSUS_TRIALS[trial]
        counts = count_what_ifs(
            Order("sieve", size, level, {}, recipe), lexicon, seed, trial, unique
        )
        rows.append({"size": size, **counts._asdict()})
    return _by_column(rows, _WHAT_IF_COLUMNS)


def recount(lexicon: Lexicon, recipe: Json, seed: int, trials: range) -> Columns:
    """Recount the first boards of each preset: with a bank's seed, that bank's own."""
    from puzzlemill.engine.sieve.generate.search import search

    rows = []
    for number, (size, level) in enumerate(PRESETS):
        first = number * RECOUNTS_PER_PRESET
        candidates = range(
            max(trials.start - first, 0), min(trials.stop - first, RECOUNTS_PER_PRESET)
        )
        if candidates:
            order = Order("sieve", size, level, {}, recipe)
            found: Any = search(order, lexicon, seed, candidates, None).columns
            for board, solution in zip(found["board"], found["solution"], strict=True):
                rows.append({"difficulty": level, **_recounted(board, solution, lexicon)})
    return _by_column(rows, _RECOUNT_COLUMNS)


def _recounted(board: str, solution: str, lexicon: Lexicon) -> Row:
    puzzle = Puzzle(parse(board), lexicon)
    whole, everyday = (
        [solution_text(kept, puzzle.size) for kept in puzzle.solutions(readings)]
        for readings in (puzzle.dictionary, puzzle.everyday)
    )
    return {
        "size": puzzle.size,
        "board": board,
        "solutions": len(whole),
        "everyday_solutions": len(everyday),
        "agrees": whole == everyday == [solution],
    }


def worked_boards(lexicon: Lexicon, recipe: Json, seed: int, trials: range) -> Columns:
    from puzzlemill.engine.sieve.solve.solver import solve

    rows = []
    for name, board in (WORKED_BOARDS[trial] for trial in trials):
        solved = solve(parse(board), lexicon)
        rows.append({"name": name, **solved})
        if solved["difficulty"]:
            rows[-1] |= solved["measures"] | _when_stuck(solved, lexicon)
    return _by_column(rows, _WORKED_COLUMNS)


def _when_stuck(solved: Json, lexicon: Lexicon) -> Row:
    """The lines at the first step that needs the hardest technique of the board's level."""
    puzzle = Puzzle(parse(solved["board"]), lexicon)
    answer, everyday = puzzle.solutions(puzzle.dictionary)[0], puzzle.everyday
    steps = list(puzzle.steps(everyday, everyday, answer))
    hardest = {"easy": "only-word", "medium": "agreed", "hard": "what-if"}[solved["difficulty"]]
    decided = next(step.decided for step in steps if step.technique == hardest)
    marks = Marks(answer & decided, decided)
    lines = [line for line, cells in enumerate(puzzle.lines) if cells & ~decided]
    offers = [n for n in lines if puzzle.agreed(puzzle.fitting(everyday, n, marks), n, marks)]
    return {"open_lines": len(lines), "agreeing_lines": len(offers)}


def _by_column(rows: list[Row], columns: tuple[Column, ...]) -> Columns:
    return {column.name: [row.get(column.name) for row in rows] for column in columns}


STUDIES = (
    Study("sieve-what-ifs", _WHAT_IF_COLUMNS, len(CENSUS_TRIALS), 15, what_ifs),
    Study("sieve-recount", _RECOUNT_COLUMNS, RECOUNTS_PER_PRESET * len(PRESETS), 100, recount),
    Study("sieve-worked-boards", _WORKED_COLUMNS, len(WORKED_BOARDS), 2, worked_boards),
)
