"""What `bench` times: each preset, directed search, themes, and the solver beside the checker."""

from collections.abc import Callable, Iterable
from functools import partial
from importlib.resources import files
from itertools import islice
from time import process_time
from typing import Any
from zlib import crc32

from puzzlemill.engine.batches import Columns
from puzzlemill.engine.measurements import Benchmark, Work
from puzzlemill.engine.order import DIFFICULTIES, Order, standard_order, standard_recipe
from puzzlemill.engine.sieve.board import read_board
from puzzlemill.engine.sieve.checker.rows import true_values
from puzzlemill.engine.sieve.checker.rules import Puzzle
from puzzlemill.engine.sieve.generate.presets import DIRECTED_PACES, PRESETS
from puzzlemill.engine.sieve.solve.solver import solve
from puzzlemill.wordlists.lexicon import Lexicon

SEED = 1
SOLVED_PER_PRESET = 20
THEME_WORDS = {6: 3, 7: 4, 8: 5}
"""By size."""
THEME_CANDIDATES = range(5)
"""Fewer than `generate` tries, so that a theme which does not fit takes little time."""

_Graded = tuple[str | None, str | None, float | None]
"""A board's solution, difficulty and effort."""


def benchmarks() -> list[Benchmark]:
    listed = []
    for (size, level), pace in PRESETS.items():
        name, order = f"sieve {size}x{size} {level}", standard_order("sieve", size, level)
        listed.append(Benchmark(name, partial(_searching, order, pace.boards)))
        if level == "hard":
            order = standard_order("sieve", size, level, search="directed")
            prepare = partial(_searching, order, DIRECTED_PACES[size].boards)
            listed.append(Benchmark(f"{name}, directed", prepare, baseline=name))
    listed += [
        Benchmark(f"sieve {size}x{size} {level}, themes", partial(_fitting, size, level))
        for size in THEME_WORDS
        for level in DIFFICULTIES
    ]
    plain = Benchmark("sieve plain checker", _checking)
    return [*listed, plain, Benchmark("sieve solver", _solving, plain.name)]


def _checksum(texts: Iterable[object]) -> int:
    return crc32(" ".join(map(str, texts)).encode())


def _found(order: Order, count: int, lexicon: Lexicon) -> Columns:
    from puzzlemill.engine.sieve.generate.search import search

    return search(order, lexicon, SEED, range(count)).columns


def _searching(order: Order, count: int, lexicon: Lexicon) -> Callable[[], Work]:
    def run() -> Work:
        columns: Any = _found(order, count, lexicon)
        counts = {"boards": len(columns["board"]), "grids": int(columns["attempts"].sum())}
        return Work(counts, _checksum(columns["board"]))

    _found(order, 0, lexicon)
    return run


def themes() -> list[list[str]]:
    text = (files("puzzlemill.engine.sieve") / "themes.txt").read_text(encoding="utf-8")
    return [line.split() for line in text.splitlines() if not line.startswith("#")]


def _fitting(size: int, level: str, lexicon: Lexicon) -> Callable[[], Work]:
    """Each theme's search for one board."""
    from puzzlemill.engine.sieve.generate.themed import search

    chosen = [sorted(theme[: THEME_WORDS[size]]) for theme in themes()]
    lexicon = lexicon.with_everyday({word for theme in chosen for word in theme})
    orders = [standard_order("sieve", size, level, include=theme) for theme in chosen]

    def run() -> Work:
        boards: list[object] = []
        seconds = []
        for order in orders:
            started = process_time()
            tries = (search(order, lexicon, SEED, range(n, n + 1), None) for n in THEME_CANDIDATES)
            boards += islice((board for batch in tries for board in batch.columns["board"]), 1)
            seconds.append(process_time() - started)
        return Work({"themes": len(orders), "boards": len(boards)}, _checksum(boards), seconds)

    search(orders[0], lexicon, SEED, range(0), None)
    return run


def _sample(lexicon: Lexicon) -> list[str]:
    """As many boards of each preset."""
    orders = (standard_order("sieve", *preset) for preset in PRESETS)
    return [str(b) for order in orders for b in _found(order, SOLVED_PER_PRESET, lexicon)["board"]]


def _grading(boards: list[str], grade: Callable[[str], _Graded]) -> Callable[[], Work]:
    grade(boards[0])
    return lambda: Work({"boards": len(boards)}, _checksum(map(grade, boards)))


def _solving(lexicon: Lexicon) -> Callable[[], Work]:
    recipe = standard_recipe("sieve")

    def grade(text: str) -> _Graded:
        solved = solve(text, lexicon, recipe, {})
        return solved.solution, solved.difficulty, solved.effort

    return _grading(_sample(lexicon), grade)


def _checking(lexicon: Lexicon) -> Callable[[], Work]:
    def grade(text: str) -> _Graded:
        puzzle = Puzzle(read_board(text), lexicon)
        true = true_values(puzzle, puzzle.solutions(puzzle.dictionary)[0])
        return true.solution, true.difficulty, true.measures.effort if true.measures else None

    return _grading(_sample(lexicon), grade)
