"""Word Sieve, as the pipeline sees it."""

from collections.abc import Sequence
from itertools import combinations

from puzzlemill.engine.batches import Batch, Meter, Plan
from puzzlemill.engine.errors import UnfitBoardError
from puzzlemill.engine.game import Game
from puzzlemill.engine.measurements import Benchmark
from puzzlemill.engine.order import Option, Order
from puzzlemill.engine.records import Json, Row
from puzzlemill.engine.sieve.benchmarks import benchmarks
from puzzlemill.engine.sieve.board import Board, canonical, parse
from puzzlemill.engine.sieve.checker import rows as checker
from puzzlemill.engine.sieve.generate import orders as target
from puzzlemill.engine.sieve.records import COLUMNS, REJECTIONS
from puzzlemill.engine.sieve.solve.explain import all_steps
from puzzlemill.engine.sieve.studies import STUDIES
from puzzlemill.wordlists.lexicon import Lexicon

STANDARD_COUNT = 300


class WordSieve(Game):
    name = "sieve"
    title = "Word Sieve"
    generator_version = 1
    columns = COLUMNS
    headline_columns = ("difficulty", "effort", "only_word_lines", "agreed_steps")
    rejections = REJECTIONS
    search_options = target.SEARCH_OPTIONS
    solve_options = (Option("explain", "flag", "Give the solve step by step, as a person would."),)
    studies = STUDIES

    def standard_banks(self) -> Sequence[tuple[Order, int]]:
        return [(self.order(size, level), STANDARD_COUNT) for size, level in target.PRESETS]

    def daily_orders(self) -> Sequence[Order]:
        return [self.order(5, "easy"), self.order(6, "medium"), self.order(7, "hard")]

    def parse(self, typed: str) -> str:
        return parse(typed).text

    def canonical(self, board: str) -> str:
        return canonical(board)

    def plan(self, order: Order, lexicon: Lexicon) -> Plan:
        return target.plan(order, lexicon, self.recipe)

    def search(
        self, order: Order, lexicon: Lexicon, seed: int, candidates: range, meter: Meter = None
    ) -> Batch:
        from puzzlemill.engine.sieve.generate.search import search

        self.plan(order, lexicon)
        return search(order, lexicon, seed, candidates, meter)

    def solve(self, board: str, lexicon: Lexicon, recipe: Json, options: Json) -> Json:
        from puzzlemill.engine.sieve.solve.solver import solve

        parsed = parse(board)
        solved = solve(parsed, lexicon)
        if options.get("explain"):
            unique = solved["solutions"] == 1
            solved["steps"] = all_steps(_play(parsed, solved, lexicon)) if unique else []
        return solved

    def measure(self, board: str, lexicon: Lexicon, recipe: Json) -> tuple[Order, Row]:
        solved = self.solve(board, lexicon, recipe, {})
        if not solved["difficulty"]:
            raise UnfitBoardError(solved["reason"])
        order = Order(self.name, solved["size"], solved["difficulty"], {}, recipe)
        row = {name: solved[name] for name in ("board", "difficulty", "solution", "words")}
        row |= {"layouts": None, "laid": None, **solved["measures"]}
        if faults := self.check(row, order, lexicon):
            raise UnfitBoardError(f"The board breaks the rules: {faults[0]}.")
        return order, row

    def check(self, row: Row, order: Order, lexicon: Lexicon) -> list[str]:
        return checker.check(row, order, lexicon)

    def words_on(self, board: str, lexicon: Lexicon) -> Sequence[str]:
        parsed = parse(board)
        spelled = {text for line in range(2 * parsed.size) for _, text in parsed.spellings(line)}
        ends = list(combinations(range(parsed.size + 1), 2))
        runs = {letters[start:stop] for letters in parsed.lines for start, stop in ends}
        return sorted((spelled | runs) & lexicon.word_set)

    def featured_words(self, row: Row) -> Sequence[str]:
        return list(row["words"])

    def play(self, board: str, lexicon: Lexicon, recipe: Json) -> Json:
        solved = self.solve(board, lexicon, recipe, {})
        if solved["solutions"] != 1:
            raise UnfitBoardError(solved["reason"])
        return _play(parse(board), solved, lexicon)

    def benchmarks(self) -> Sequence[Benchmark]:
        return benchmarks(self)


def _play(board: Board, solved: Json, lexicon: Lexicon) -> Json:
    readings = [
        [
            [
                cells,
                None if word in lexicon.unshown_set else word,
                int(word in lexicon.everyday_set),
            ]
            for cells, word in board.spellings(line)
            if word in lexicon.word_set
        ]
        for line in range(2 * board.size)
    ]
    known = {name: solved[name] for name in ("board", "size", "solution", "words")}
    return known | {"readings": readings}


GAME = WordSieve()
