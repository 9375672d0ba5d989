"""Hexwords behind the game interface."""

import json
from collections.abc import Sequence

from puzzlemill.engine.batches import Batch, Meter, Plan
from puzzlemill.engine.game import Game
from puzzlemill.engine.hex.board import read_position
from puzzlemill.engine.hex.generate.orders import read_order
from puzzlemill.engine.hex.recipe import read_bot, read_recipe
from puzzlemill.engine.hex.records import COLUMNS, REJECTIONS
from puzzlemill.engine.hex.studies import STUDIES
from puzzlemill.engine.measurements import Benchmark
from puzzlemill.engine.order import Option, Order
from puzzlemill.engine.records import Json, Row
from puzzlemill.wordlists.lexicon import Lexicon


class Hexwords(Game):
    name = "hex"
    title = "Hexwords"
    generator_version = 1
    columns = COLUMNS
    headline_columns = ("win_in", "moves", "margin", "draws")
    rejections = REJECTIONS
    search_options = (
        Option("win_in", "number", "Make puzzles that are won in 2 or 3 words.", tag="win{}"),
    )
    solve_options = (Option("explain", "flag", "Give the solution in words."),)
    studies = STUDIES

    def standard_banks(self) -> Sequence[tuple[Order, int]]:
        return (self.order(9), 12), (self.order(11), 4), (self.order(9, win_in=2), 40)

    def daily_orders(self) -> Sequence[Order]:
        return self.order(7, win_in=2), self.order(9, win_in=2), self.order(9, win_in=3)

    def parse(self, typed: str) -> str:
        return read_position(typed).text

    def canonical(self, board: str) -> str:
        position = read_position(board)
        return min(position.text, position.half_turn().text)

    def plan(self, order: Order, lexicon: Lexicon) -> Plan:
        return read_order(order).plan()

    def search(
        self, order: Order, lexicon: Lexicon, seed: int, candidates: range, meter: Meter = None
    ) -> Batch:
        from puzzlemill.engine.hex.generate.search import search

        return search(read_order(order), lexicon, seed, candidates, meter)

    def solve(self, board: str, lexicon: Lexicon, recipe: Json, options: Json) -> Json:
        from puzzlemill.engine.hex.solve.solver import solve

        bot = read_bot(recipe, "hard")
        return solve(read_position(board), lexicon, bot, bool(options.get("explain")))

    def measure(self, board: str, lexicon: Lexicon, recipe: Json) -> tuple[Order, Row]:
        from puzzlemill.engine.hex.generate.search import measure

        position = read_position(board)
        row = measure(position, lexicon)
        options = {"win_in": row["win_in"]} if row["win_in"] else {}
        return Order(self.name, position.size, None, options, recipe), row

    def check(self, row: Row, order: Order, lexicon: Lexicon) -> list[str]:
        from puzzlemill.engine.hex.checker.rows import row_faults

        return row_faults(row, order, lexicon)

    def words_on(self, board: str, lexicon: Lexicon) -> Sequence[str]:
        from puzzlemill.engine.hex.solve.compiled.tracing import dictionary_of, trace_words

        position = read_position(board)
        traces = trace_words(position.size, position.letters, dictionary_of(lexicon))
        numbers = sorted(set(traces.word.tolist()))
        return [lexicon.words[number] for number in numbers if number < len(lexicon.words)]

    def featured_words(self, row: Row) -> Sequence[str]:
        if row["line"]:
            return list(dict.fromkeys(row["line"][::2]))
        return [row["longest_word"]] if row["longest_word"] else []

    def play(self, board: str, lexicon: Lexicon, recipe: Json) -> Json:
        position, words, puzzle = read_position(board), self.words_on(board, lexicon), None
        if not position.is_opening:
            _, row = self.measure(board, lexicon, recipe)
            puzzle = {"win_in": row["win_in"], "tree": json.loads(row["tree"])}
        return {
            "board": position.text,
            "size": position.size,
            "words": words,
            "everyday": [word for word in words if word in lexicon.everyday_set],
            "unshown": [word for word in words if word in lexicon.unshown_set],
            "puzzle": puzzle,
        }

    def benchmarks(self) -> Sequence[Benchmark]:
        from puzzlemill.engine.hex.benchmarks import benchmarks

        return benchmarks(read_recipe(self.recipe))


GAME = Hexwords()
