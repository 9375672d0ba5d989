"""What `bench` times: each preset's search, directed search, and the solver beside the checker."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any
from zlib import crc32

from puzzlemill.engine.game import Game
from puzzlemill.engine.measurements import Benchmark, Work
from puzzlemill.engine.order import Order
from puzzlemill.engine.sieve.board import parse
from puzzlemill.engine.sieve.checker.rows import true_values
from puzzlemill.engine.sieve.checker.rules import Puzzle
from puzzlemill.engine.sieve.generate.orders import DIRECTED_PACES, PRESETS
from puzzlemill.wordlists.lexicon import Lexicon

SEED = 1
SOLVED_PER_PRESET = 20


def benchmarks(game: Game) -> list[Benchmark]:
    listed = []
    for (size, level), pace in PRESETS.items():
        name, order = f"sieve {size}x{size} {level}", game.order(size, level)
        listed.append(Benchmark(name, partial(_searching, game, order, pace.boards)))
        if level == "hard":
            order = game.order(size, level, search="directed")
            prepare = partial(_searching, game, order, DIRECTED_PACES[size].boards)
            listed.append(Benchmark(f"{name}, directed", prepare, baseline=name))
    plain = Benchmark("sieve plain checker", partial(_checking, game))
    return [*listed, plain, Benchmark("sieve solver", partial(_solving, game), plain.name)]


def _checksum(texts: Iterable[object]) -> int:
    return crc32(" ".join(map(str, texts)).encode())


def _searching(game: Game, order: Order, count: int, lexicon: Lexicon) -> Callable[[], Work]:
    def run() -> Work:
        columns: Any = game.generator.search(order, lexicon, SEED, range(count)).columns
        counts = {"boards": len(columns["board"]), "grids": int(columns["attempts"].sum())}
        return Work(counts, _checksum(columns["board"]))

    game.generator.search(order, lexicon, SEED, range(0))
    return run


def _sample(game: Game, lexicon: Lexicon) -> list[str]:
    """As many boards of each preset."""
    candidates = range(SOLVED_PER_PRESET)
    batches: list[Any] = [
        game.generator.search(order, lexicon, SEED, candidates)
        for order, _ in game.generator.standard_banks
    ]
    return [board for batch in batches for board in batch.columns["board"]]


def _grading(boards: list[str], grade: Callable[[str], dict[str, Any]]) -> Callable[[], Work]:
    def run() -> Work:
        answers = [(g["solution"], g["difficulty"], g["effort"]) for g in map(grade, boards)]
        return Work({"boards": len(boards)}, _checksum(answers))

    grade(boards[0])
    return run


def _solving(game: Game, lexicon: Lexicon) -> Callable[[], Work]:
    return _grading(
        _sample(game, lexicon), lambda text: game.solver.solve(text, lexicon, game.recipe, {})
    )


def _checking(game: Game, lexicon: Lexicon) -> Callable[[], Work]:
    def grade(text: str) -> dict[str, Any]:
        puzzle = Puzzle(parse(text), lexicon)
        return true_values(puzzle, puzzle.solutions(puzzle.dictionary)[0])

    return _grading(_sample(game, lexicon), grade)
