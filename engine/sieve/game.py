"""Word Sieve, as the pipeline sees it."""

from collections.abc import Sequence

from puzzlemill.engine.batches import Batch, Meter, Plan
from puzzlemill.engine.game import Game
from puzzlemill.engine.order import Option, Options, Order, RecipeTable, standard_order
from puzzlemill.engine.roles import Checker, Generator, Presenter, Solver
from puzzlemill.engine.sieve.benchmarks import benchmarks
from puzzlemill.engine.sieve.board import canonical, parse
from puzzlemill.engine.sieve.checker.rows import check
from puzzlemill.engine.sieve.generate.orders import OPTIONS, REJECTIONS, is_themed
from puzzlemill.engine.sieve.generate.planning import fill_order, plan
from puzzlemill.engine.sieve.generate.presets import PRESETS
from puzzlemill.engine.sieve.recipe import Recipe
from puzzlemill.engine.sieve.records import SievePlay, SieveRow, SieveSolved
from puzzlemill.engine.sieve.solve.grade import grade
from puzzlemill.engine.sieve.solve.play import play
from puzzlemill.engine.sieve.solve.sentences import PHRASES
from puzzlemill.engine.sieve.solve.solver import solve, words_on
from puzzlemill.engine.sieve.studies import STUDIES
from puzzlemill.engine.sieve.word_lists import LISTS
from puzzlemill.wordlists.lexicon import Lexicon

_THEMED_VERSION = 2
"""Version 1 only drew masks at random, which seldom suit three words."""


class _Generator(Generator):
    version = 1
    options = OPTIONS
    rejections = REJECTIONS
    standard_banks = tuple((standard_order("sieve", *preset), 300) for preset in PRESETS)
    daily_orders = (
        standard_order("sieve", 5, "easy"),
        standard_order("sieve", 6, "medium"),
        standard_order("sieve", 7, "hard"),
    )
    fills = True

    def version_for(self, order: Order) -> int:
        return _THEMED_VERSION if is_themed(order) else self.version

    def plan(self, order: Order, lexicon: Lexicon) -> Plan:
        return plan(order, lexicon)

    def search(
        self, order: Order, lexicon: Lexicon, seed: int, candidates: range, meter: Meter = None
    ) -> Batch:
        from puzzlemill.engine.sieve.generate import search, themed

        run = themed.search if is_themed(order) else search.search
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
        from puzzlemill.engine.sieve.generate.themed import advice

        return advice(order, lexicon) if is_themed(order) and not found else ""


class _Solver(Solver):
    options = (Option("explain", "flag", "Give the solve step by step, as a person would."),)

    def solve(
        self, board: str, lexicon: Lexicon, recipe: RecipeTable, options: Options
    ) -> SieveSolved:
        return solve(board, lexicon, recipe, options)

    def grade(self, board: str, lexicon: Lexicon, recipe: RecipeTable) -> tuple[Order, SieveRow]:
        return grade(board, lexicon, recipe)

    def words_on(self, board: str, lexicon: Lexicon) -> Sequence[str]:
        return words_on(board, lexicon)


class _Checker(Checker[SieveRow]):
    def check(self, row: SieveRow, order: Order, lexicon: Lexicon) -> list[str]:
        return check(row, order, lexicon)


class _Presenter(Presenter[SieveRow]):
    headline_columns = ("difficulty", "effort", "only_word_lines", "agreed_steps")
    hides_words = True
    shared_files = (PHRASES,)

    def featured_words(self, row: SieveRow) -> Sequence[str]:
        return row.words

    def answers(self, row: SieveRow) -> Sequence[str]:
        return row.words

    def effort(self, row: SieveRow) -> float | None:
        return row.effort

    def play(self, board: str, lexicon: Lexicon, recipe: RecipeTable) -> SievePlay:
        return play(board, lexicon, recipe)


GAME = Game(
    name="sieve",
    title="Word Sieve",
    lists=LISTS,
    recipe_type=Recipe,
    row_type=SieveRow,
    parse=parse,
    canonical=canonical,
    generator=_Generator(),
    solver=_Solver(),
    checker=_Checker(),
    presenter=_Presenter(),
    studies=STUDIES,
    benchmarks=benchmarks,
)
