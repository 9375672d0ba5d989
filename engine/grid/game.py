"""Word Grid behind the interface that every game has."""

from collections.abc import Sequence

from puzzlemill.engine.batches import Batch, Meter, Plan
from puzzlemill.engine.game import Game
from puzzlemill.engine.grid import rectangles
from puzzlemill.engine.grid.board import canonical, parse
from puzzlemill.engine.grid.find_all import FindAll
from puzzlemill.engine.grid.generate.orders import (
    OPTIONS,
    REJECTIONS,
    advice,
    fill_order,
    is_directed,
    plan,
)
from puzzlemill.engine.grid.recipe import PLAYED_SIZES, Recipe
from puzzlemill.engine.grid.records import GridPlay, GridRow, GridSolved
from puzzlemill.engine.grid.scoring import SCORINGS
from puzzlemill.engine.grid.solve.play import featured_words, play
from puzzlemill.engine.grid.studies import STUDIES
from puzzlemill.engine.grid.word_lists import LISTS
from puzzlemill.engine.measurements import Benchmark, Race
from puzzlemill.engine.order import (
    DIFFICULTIES,
    Option,
    Options,
    Order,
    RecipeTable,
    standard_order,
)
from puzzlemill.engine.roles import Checker, Generator, Presenter, Solver
from puzzlemill.wordlists.lexicon import Lexicon


class _Generator(Generator):
    version = 1
    options = OPTIONS
    rejections = REJECTIONS
    standard_banks = tuple((standard_order("grid", size), 2_000) for size in PLAYED_SIZES)
    daily_orders = tuple(standard_order("grid", 4, difficulty) for difficulty in DIFFICULTIES)
    fills = True

    def fitted_tables(self, lexicon: Lexicon) -> RecipeTable:
        from puzzlemill.engine.grid.generate.fitting import fitted_tables

        return fitted_tables(lexicon)

    def plan(self, order: Order, lexicon: Lexicon) -> Plan:
        return plan(order, lexicon)

    def search(
        self, order: Order, lexicon: Lexicon, seed: int, candidates: range, meter: Meter = None
    ) -> Batch:
        from puzzlemill.engine.grid.generate import directed, search

        run = directed.search if is_directed(order) else search.search
        return run(order, lexicon, seed, candidates, meter)

    def fill_order(
        self,
        pattern: str,
        difficulty: str | None,
        options: Options,
        recipe: RecipeTable,
        lexicon: Lexicon,
    ) -> Order:
        return fill_order(pattern, difficulty, options, recipe, lexicon)

    def advice(self, order: Order, lexicon: Lexicon, found: int) -> str:
        return advice(order)


class _Solver(Solver):
    options = (
        Option("scoring", "choice", "The points table: Word Grid's, or Boggle's.", SCORINGS),
        Option("paths", "flag", "Show a path for each word."),
        Option("computer", "flag", "Show what each computer level finds, and when."),
        Option("computer_seed", "number", "Have the computer play another round on the board."),
    )

    def solve(
        self, board: str, lexicon: Lexicon, recipe: RecipeTable, options: Options
    ) -> GridSolved:
        from puzzlemill.engine.grid.solve.solver import solve

        return solve(board, lexicon, recipe, options)

    def grade(self, board: str, lexicon: Lexicon, recipe: RecipeTable) -> tuple[Order, GridRow]:
        from puzzlemill.engine.grid.solve.grade import grade

        return grade(board, lexicon, recipe)

    def words_on(self, board: str, lexicon: Lexicon) -> Sequence[str]:
        from puzzlemill.engine.grid.solve.solver import words_on

        return words_on(board, lexicon)

    def words_held(self, board: str, sought: Lexicon) -> Sequence[str]:
        """A word that is too short to score can still be forbidden."""
        from puzzlemill.engine.grid.solve.solver import contents_of

        return sorted(contents_of(board, sought.as_forbidden).forbidden)


class _Checker(Checker[GridRow]):
    def check(self, row: GridRow, order: Order, lexicon: Lexicon) -> list[str]:
        from puzzlemill.engine.grid.checker.rows import check

        return check(row, order, lexicon)


class _Presenter(Presenter[GridRow]):
    headline_columns = ("difficulty", "word_count", "everyday_count", "points")

    def featured_words(self, row: GridRow) -> Sequence[str]:
        return featured_words(row)

    def answers(self, row: GridRow) -> Sequence[str]:
        return row.words

    def effort(self, row: GridRow) -> float | None:
        return row.effort

    def play(self, board: str, lexicon: Lexicon, recipe: RecipeTable) -> GridPlay:
        return play(board, lexicon, recipe)


def _benchmarks() -> Sequence[Benchmark]:
    from puzzlemill.engine.grid.benchmarks import benchmarks

    return benchmarks()


def _races(lexicon: Lexicon, count: int) -> Sequence[Race]:
    from puzzlemill.engine.grid.benchmarks import races

    return races(lexicon, count)


GAME = Game(
    name="grid",
    title="Word Grid",
    lists=LISTS,
    recipe_type=Recipe,
    row_type=GridRow,
    parse=parse,
    parse_unplayed=rectangles.parse,
    canonical=canonical,
    generator=_Generator(),
    solver=_Solver(),
    checker=_Checker(),
    presenter=_Presenter(),
    studies=STUDIES,
    benchmarks=_benchmarks,
    races=_races,
    modes={"timed": None, "find-all": FindAll()},
)
