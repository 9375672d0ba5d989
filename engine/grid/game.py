"""Word Grid behind the interface that every game has."""

from collections import Counter
from collections.abc import Sequence

from puzzlemill.engine.batches import Batch, Meter, Plan
from puzzlemill.engine.errors import UnfitBoardError
from puzzlemill.engine.game import Game
from puzzlemill.engine.grid import board as board_text
from puzzlemill.engine.grid.checker import rows as checker
from puzzlemill.engine.grid.generate.orders import (
    REJECTIONS,
    SEARCH_OPTIONS,
    refuse_contradictions,
    theme_of,
)
from puzzlemill.engine.grid.recipe import LEVELS, PLAYED_SIZES, level_for, rules_for
from puzzlemill.engine.grid.scoring import SCORINGS
from puzzlemill.engine.grid.studies import STUDIES
from puzzlemill.engine.measurements import Benchmark
from puzzlemill.engine.order import DIFFICULTIES, Option, Order
from puzzlemill.engine.records import Column, Json, Row
from puzzlemill.wordlists.lexicon import Lexicon

BANK_COUNT = 2_000
FEATURED_WORDS = 3
MEAN_SHAKES = {4: 2.25, 5: 1.85}


class WordGrid(Game):
    name = "grid"
    title = "Word Grid"
    generator_version = 1
    columns = (
        Column("words", "text list", "Every word that scores, sorted"),
        Column("everyday_words", "text list", "The everyday words among them"),
        Column("points", "int", "The points for all the words"),
        Column("word_count", "int", "The number of words"),
        Column("everyday_count", "int", "The number of everyday words"),
        Column("longest", "int", "Letters in the longest everyday word"),
        Column("longest_any", "int", "Letters in the longest word, everyday or rare"),
        Column("dead_tiles", "int", "Tiles that are in no everyday word"),
        Column("repeats", "int", "The most tiles that show one letter"),
        Column("shaken", "bool", "Whether the board came from the cubes; a themed one did not"),
    )
    headline_columns = ("difficulty", "word_count", "everyday_count", "points")
    rejections = REJECTIONS
    search_options = SEARCH_OPTIONS
    solve_options = (
        Option("scoring", "choice", "The points table: Word Grid's, or Boggle's.", SCORINGS),
        Option("paths", "flag", "Show a path for each word."),
        Option("computer", "flag", "Show what each computer level finds, and when."),
        Option("computer_seed", "number", "Have the computer play another round on the board."),
    )
    studies = STUDIES

    def standard_banks(self) -> Sequence[tuple[Order, int]]:
        return [(self.order(size), BANK_COUNT) for size in PLAYED_SIZES]

    def daily_orders(self) -> Sequence[Order]:
        return [self.order(4, difficulty) for difficulty in DIFFICULTIES]

    def parse(self, typed: str) -> str:
        return board_text.parse(typed)

    def canonical(self, board: str) -> str:
        return board_text.canonical(board)

    def plan(self, order: Order, lexicon: Lexicon) -> Plan:
        refuse_contradictions(order)
        theme_of(order, lexicon)
        for size in PLAYED_SIZES:
            rules_for(order.recipe, size)
        for level in LEVELS:
            level_for(order.recipe, level)
        shakes = MEAN_SHAKES[order.size] * (len(DIFFICULTIES) if order.difficulty else 1)
        if "include" in order.options:
            return Plan(batch_size=128, patience=2_048, mean_attempts=shakes)
        return Plan(
            batch_size=512 if order.options else 4_096, patience=8_192, mean_attempts=shakes
        )

    def search(
        self, order: Order, lexicon: Lexicon, seed: int, candidates: range, meter: Meter = None
    ) -> Batch:
        from puzzlemill.engine.grid.generate.search import search

        return search(order, lexicon, seed, candidates, meter)

    def solve(self, board: str, lexicon: Lexicon, recipe: Json, options: Json) -> Json:
        from puzzlemill.engine.grid.solve.solver import solve

        solved = solve(board, lexicon, recipe, options)
        if options.get("computer") or options.get("computer_seed"):
            seed = options.get("computer_seed") or 0
            solved["computer"] = _computer(board, solved["words"], lexicon, recipe, seed)
        return solved

    def measure(self, board: str, lexicon: Lexicon, recipe: Json) -> tuple[Order, Row]:
        solved = self.solve(board, lexicon, recipe, {})
        if solved["valid"] is None:
            raise UnfitBoardError("Word Grid is played at 4x4 and 5x5 only.")
        if not solved["valid"]:
            raise UnfitBoardError(". ".join(solved["reasons"]) + ".")
        row = {
            **{
                name: solved[name] for name in ("board", "difficulty", "words", "points", "longest")
            },
            "everyday_words": solved["everyday"],
            "word_count": len(solved["words"]),
            "everyday_count": len(solved["everyday"]),
            "longest_any": max(map(len, solved["words"]), default=0),
            "dead_tiles": len(solved["dead_tiles"]),
            "repeats": max(Counter(board_text.tiles_of(board)).values()),
            "shaken": None,
        }
        return Order(self.name, solved["size"], solved["difficulty"], {}, recipe), row

    def check(self, row: Row, order: Order, lexicon: Lexicon) -> list[str]:
        return checker.check(row, order, lexicon)

    def words_on(self, board: str, lexicon: Lexicon) -> Sequence[str]:
        from puzzlemill.engine.grid.solve.solver import contents_of

        return contents_of(board, lexicon).words

    def featured_words(self, row: Row) -> Sequence[str]:
        """The longest few everyday words."""
        return sorted(row["everyday_words"], key=len, reverse=True)[:FEATURED_WORDS]

    def play(self, board: str, lexicon: Lexicon, recipe: Json) -> Json:
        solved = self.solve(board, lexicon, recipe, {"computer": True})
        return {
            **{name: solved[name] for name in ("board", "size", "words", "everyday", "computer")},
            "seconds": rules_for(recipe, solved["size"]).seconds,
        }

    def benchmarks(self) -> Sequence[Benchmark]:
        from puzzlemill.engine.grid.benchmarks import benchmarks

        return benchmarks(self)


def _computer(board: str, words: Sequence[str], lexicon: Lexicon, recipe: Json, seed: int) -> Json:
    from puzzlemill.engine.grid.bots.players import computer_rounds

    rounds = computer_rounds(board, words, lexicon, recipe, seed)
    return {level: [list(find) for find in finds] for level, finds in rounds.items()}


GAME = WordGrid()
