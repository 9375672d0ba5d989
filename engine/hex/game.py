"""Hexwords behind the interface that every game has."""

from collections.abc import Sequence

from puzzlemill.engine.batches import Batch, Meter, Plan
from puzzlemill.engine.game import Game
from puzzlemill.engine.hex.board import COLOURS, canonical, parse
from puzzlemill.engine.hex.checker.rows import check
from puzzlemill.engine.hex.generate.fitting import letter_weights
from puzzlemill.engine.hex.generate.orders import OPTIONS, REJECTIONS, plan
from puzzlemill.engine.hex.recipe import Recipe
from puzzlemill.engine.hex.records import HexPlay, HexRow, HexSolved
from puzzlemill.engine.hex.solve.play import featured_words, play
from puzzlemill.engine.hex.studies import STUDIES
from puzzlemill.engine.hex.word_lists import LISTS
from puzzlemill.engine.measurements import Benchmark
from puzzlemill.engine.order import Option, Options, Order, RecipeTable, standard_order
from puzzlemill.engine.roles import Checker, Generator, Judge, Presenter, Referee, Solver
from puzzlemill.wordlists.lexicon import Lexicon


class _Generator(Generator):
    version = 2
    options = OPTIONS
    rejections = REJECTIONS
    standard_banks = (
        (standard_order("hex", 9), 12),
        (standard_order("hex", 11), 4),
        (standard_order("hex", 9, win_in=2), 40),
    )
    daily_orders = (
        standard_order("hex", 7, win_in=1, min_letters=3),
        standard_order("hex", 9, win_in=2, min_letters=3),
        standard_order("hex", 9, win_in=3, min_letters=3),
    )

    def fitted_tables(self, lexicon: Lexicon) -> RecipeTable:
        return {"letters": letter_weights(lexicon)}

    def plan(self, order: Order, lexicon: Lexicon) -> Plan:
        return plan(order, lexicon)

    def search(
        self, order: Order, lexicon: Lexicon, seed: int, candidates: range, meter: Meter = None
    ) -> Batch:
        from puzzlemill.engine.hex.generate.search import search

        return search(order, lexicon, seed, candidates, meter)


class _Solver(Solver):
    options = (Option("explain", "flag", "Give the solution in words."),)

    def solve(
        self, board: str, lexicon: Lexicon, recipe: RecipeTable, options: Options
    ) -> HexSolved:
        from puzzlemill.engine.hex.solve.solver import solve

        return solve(board, lexicon, recipe, options)

    def grade(self, board: str, lexicon: Lexicon, recipe: RecipeTable) -> tuple[Order, HexRow]:
        from puzzlemill.engine.hex.solve.grade import grade

        return grade(board, lexicon, recipe)

    def words_on(self, board: str, lexicon: Lexicon) -> Sequence[str]:
        from puzzlemill.engine.hex.solve.solver import words_on

        return words_on(board, lexicon)


class _Checker(Checker[HexRow]):
    def check(self, row: HexRow, order: Order, lexicon: Lexicon) -> list[str]:
        return check(row, order, lexicon)


class _Presenter(Presenter[HexRow]):
    headline_columns = ("win_in", "moves", "margin", "draws")
    letters_option = "min_letters"

    def featured_words(self, row: HexRow) -> Sequence[str]:
        return featured_words(row)

    def answers(self, row: HexRow) -> Sequence[str]:
        return row.line or ()

    def effort(self, row: HexRow) -> float | None:
        return row.effort

    def play(self, board: str, lexicon: Lexicon, recipe: RecipeTable) -> HexPlay:
        return play(board, lexicon, recipe)


class _Referee(Referee):
    sides = COLOURS

    def is_fair(self, order: Order) -> bool:
        return order.options.get("win_in") is None

    def judge(self, play: bytes) -> Judge:
        from puzzlemill.engine.hex.solve.judge import BoardJudge

        return BoardJudge(play).standing


def _benchmarks() -> Sequence[Benchmark]:
    from puzzlemill.engine.hex.benchmarks import benchmarks

    return benchmarks()


GAME = Game(
    name="hex",
    title="Hexwords",
    lists=LISTS,
    recipe_type=Recipe,
    row_type=HexRow,
    parse=parse,
    canonical=canonical,
    generator=_Generator(),
    solver=_Solver(),
    checker=_Checker(),
    presenter=_Presenter(),
    referee=_Referee(),
    studies=STUDIES,
    benchmarks=_benchmarks,
)
