"""Seeded measurements behind the published figures that the banks cannot give."""

from typing import Annotated

from msgspec import Struct, defstruct
from msgspec.structs import asdict

from puzzlemill.engine.measurements import Banked, Study
from puzzlemill.engine.order import Order, RecipeTable
from puzzlemill.engine.records import about
from puzzlemill.engine.sieve.board import read_board
from puzzlemill.engine.sieve.checker.rules import Marks, Puzzle, solution_text
from puzzlemill.engine.sieve.generate.presets import PRESETS
from puzzlemill.engine.sieve.records import SOLUTION, WORDS, Measures, SieveSolved
from puzzlemill.engine.sieve.solve.solver import solve
from puzzlemill.wordlists.lexicon import Lexicon

# Each trial's preset and unique grids. They add up to the published 19,097 and 1.5 million.
WHAT_IF_TRIALS = [(4, "medium", 1_469)] * 13 + [(5, "hard", 15_000)] * 100
RECOUNTS_PER_PRESET = 200
WORKED_BOARDS = (
    ("medium", "usled/saray/emore/hhwas/eelmu:43433:34334"),
    ("hard", "wtrap/badio/malid/odile/oddee:33333:33333"),
)

_Size = Annotated[int, about("Rows on the board")]
_Board = Annotated[str, about("The board text")]
_Difficulty = Annotated[str | None, about("The board's level")]


class WhatIfRate(Struct, frozen=True, kw_only=True):
    size: _Size
    grids: Annotated[int, about("Grids filled by the recipe of the size's hardest level")]
    unique: Annotated[int, about("Those with one solution under the whole dictionary")]
    what_if: Annotated[
        int, about("Those of the unique grids that the two line rules do not finish")
    ]


class Recount(Struct, frozen=True, kw_only=True):
    size: _Size
    difficulty: _Difficulty
    board: _Board
    solutions: Annotated[
        int, about("Found by plain backtracking under the whole dictionary, up to 2")
    ]
    everyday_solutions: Annotated[int, about("The same, under the everyday list")]
    agrees: Annotated[bool, about("Whether both counts found the search's solution and no other")]


class _Worked(Struct, frozen=True, kw_only=True):
    name: Annotated[str, about("Which of the two worked examples this is")]
    board: _Board
    difficulty: _Difficulty
    solution: Annotated[str | None, SOLUTION]
    words: Annotated[list[str] | None, WORDS]
    solutions: Annotated[int, about("Under the whole dictionary, up to 2")]


class _Stuck(Struct, frozen=True, kw_only=True):
    open_lines: Annotated[int, about("Lines with an open cell when the cheaper techniques run out")]
    agreeing_lines: Annotated[int, about("Those of them that offer an agreed letter")]


# A worked board that has no level, under other word lists, has None in these further columns.
WorkedBoard = defstruct(
    "WorkedBoard",
    [(*field, None) for part in (Measures, _Stuck) for field in part.__annotations__.items()],
    bases=(_Worked,),
    module=__name__,
    kw_only=True,
)


def what_ifs(lexicon: Lexicon, recipe: RecipeTable, seed: int, trials: range) -> list[WhatIfRate]:
    from puzzlemill.engine.sieve.generate.what_if_rates import count_what_ifs

    rows = []
    for trial in trials:
        size, level, wanted = WHAT_IF_TRIALS[trial]
        order = Order("sieve", size, level, {}, recipe)
        grids, unique, what_if = count_what_ifs(order, lexicon, seed, trial, wanted)
        rows.append(WhatIfRate(size=size, grids=grids, unique=unique, what_if=what_if))
    return rows


def recount(
    lexicon: Lexicon, recipe: RecipeTable, seed: int, trials: range, banked: Banked
) -> list[Recount]:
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
            found = banked(order, candidates) or search(order, lexicon, seed, candidates).columns
            for board, solution in zip(found["board"], found["solution"], strict=True):
                rows.append(_recounted(str(board), level, str(solution), lexicon))
    return rows


def _recounted(board: str, level: str, solution: str, lexicon: Lexicon) -> Recount:
    puzzle = Puzzle(read_board(board), lexicon)
    whole, everyday = (
        [solution_text(kept, puzzle.size) for kept in puzzle.solutions(readings)]
        for readings in (puzzle.dictionary, puzzle.everyday)
    )
    return Recount(
        size=puzzle.size,
        difficulty=level,
        board=board,
        solutions=len(whole),
        everyday_solutions=len(everyday),
        agrees=whole == everyday == [solution],
    )


def worked_boards(lexicon: Lexicon, recipe: RecipeTable, seed: int, trials: range) -> list[Struct]:
    rows = []
    for name, board in (WORKED_BOARDS[trial] for trial in trials):
        solved = solve(board, lexicon, recipe, {})
        worked = _Worked(
            name=name,
            board=solved.board,
            difficulty=solved.difficulty,
            solution=solved.solution,
            words=solved.words,
            solutions=solved.solutions,
        )
        values = asdict(worked)
        if solved.measures:
            values |= asdict(solved.measures) | asdict(_when_stuck(solved, lexicon))
        rows.append(WorkedBoard(**values))
    return rows


def _when_stuck(solved: SieveSolved, lexicon: Lexicon) -> _Stuck:
    """The lines at the first step that needs the hardest technique of the board's level."""
    puzzle = Puzzle(read_board(solved.board), lexicon)
    answer, everyday = puzzle.solutions(puzzle.dictionary)[0], puzzle.everyday
    steps = list(puzzle.steps(everyday, everyday, answer))
    hardest = {"easy": "only-word", "medium": "agreed", "hard": "what-if"}[str(solved.difficulty)]
    decided = next(step.decided for step in steps if step.technique == hardest)
    marks = Marks(answer & decided, decided)
    lines = [line for line, cells in enumerate(puzzle.lines) if cells & ~decided]
    offers = [n for n in lines if puzzle.view(everyday, n, marks)[1]]
    return _Stuck(open_lines=len(lines), agreeing_lines=len(offers))


STUDIES = (
    Study("sieve-what-ifs", WhatIfRate, len(WHAT_IF_TRIALS), 15, what_ifs),
    Study(
        "sieve-recount", Recount, RECOUNTS_PER_PRESET * len(PRESETS), 100, recount, searches=True
    ),
    Study("sieve-worked-boards", WorkedBoard, len(WORKED_BOARDS), 2, worked_boards),
)
