"""Fixed work to time: the solver on dice boards, beside the plain checker, and the whole search."""

from collections.abc import Callable, Sequence
from functools import partial
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.grid.board import SIZES, board_of, tiles_of
from puzzlemill.engine.grid.checker.rules import traced_words
from puzzlemill.engine.grid.generate import directed
from puzzlemill.engine.grid.generate.search import search, shaken_boards
from puzzlemill.engine.grid.recipe import FACES, PLAYED_SIZES, read_recipe
from puzzlemill.engine.grid.scoring import total_points
from puzzlemill.engine.grid.solve.paths import TooManyPathsError
from puzzlemill.engine.grid.solve.tables import (
    FORBIDDEN,
    Tiles,
    decode,
    encode,
    points_by_length,
    tables_for,
    touching_masks,
)
from puzzlemill.engine.grid.solve.tracer import HIT_NODE, HIT_UNUSED, TOO_MANY_PATHS, scratch, trace
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import Ints
from puzzlemill.engine.kernels.streams import stream_key
from puzzlemill.engine.measurements import Benchmark, Race, Scorer, Work
from puzzlemill.engine.order import Order, standard_order, standard_recipe
from puzzlemill.wordlists.alphabet import ENGLISH
from puzzlemill.wordlists.lexicon import Lexicon

SOLVED_BOARDS = 2_000
SEARCHED_CANDIDATES = 20_000
CLIMBED_CANDIDATES = 20
_CLIMBS: dict[str, tuple[int, dict[str, Any]]] = {
    "with 300 everyday": (4, {"min_everyday": 300}),
    "with 600 everyday": (5, {"min_everyday": 600}),
    "sparse, 12 letters": (4, {"min_longest": 12, "max_everyday": 45, "no_dead_tiles": True}),
    "most points": (4, {"maximise": "points", "scoring": "classic"}),
}


def dice_boards(size: int, count: int, seed: int = 0) -> list[str]:
    """Shakes of the standard cubes, valid or not, each as one flat string."""
    cubes = encode(read_recipe(standard_recipe("grid")).rules(size).cubes, FACES, ENGLISH)
    boards = shaken_boards(cubes, stream_key(seed, "grid dice", size), count)
    return [tiles_of(board) for board in decode(boards, size, ENGLISH)]


def classic_scorer(lexicon: Lexicon) -> Scorer:
    """A compiled function that gives Boggle's score for each of some flat boards of one size."""
    tables = tables_for(lexicon)
    points = points_by_length("classic")[tables.letters] * (tables.kinds != FORBIDDEN)
    points_at = np.append(points, 0).astype(np.uint8)[tables.word_at]

    def score(boards: Sequence[str]) -> list[int]:
        size = isqrt(len(boards[0])) if boards else SIZES[0]
        tiles = encode(boards, size * size, lexicon.alphabet)
        scores = np.empty(len(boards), np.int64)
        _score(tiles, touching_masks(size), tables.nodes, scratch(), points_at.copy(), scores)
        if scores.min(initial=0) == TOO_MANY_PATHS:
            raise TooManyPathsError(board_of(boards[int(scores.argmin())]))
        return list(scores.tolist())

    score([])
    return score


def benchmarks() -> list[Benchmark]:
    listed = []
    for size in PLAYED_SIZES:
        name = f"grid {size}x{size}"
        plain = f"{name} plain checker"
        listed += [
            Benchmark(plain, partial(_solving, _plain_scorer, size)),
            Benchmark(f"{name} solver", partial(_solving, classic_scorer, size), baseline=plain),
            Benchmark(f"{name} search", partial(_searching, size)),
        ]
    for name, (size, options) in _CLIMBS.items():
        order = standard_order("grid", size, search="directed", **options)
        listed.append(Benchmark(f"grid {size}x{size} {name}", partial(_climbing, order)))
    return listed


def races(lexicon: Lexicon, count: int) -> list[Race]:
    """Dice boards of each size, to be scored as in Boggle."""
    score = classic_scorer(lexicon)
    return [Race(f"grid {size}x{size}", dice_boards(size, count), score) for size in PLAYED_SIZES]


def _plain_scorer(lexicon: Lexicon) -> Scorer:
    def score(tiles: str) -> int:
        return total_points(traced_words(tiles, isqrt(len(tiles)), lexicon).words, "classic")

    score("a" * 9)  # builds the checker's tree
    return lambda boards: [score(tiles) for tiles in boards]


def _solving(
    scorer: Callable[[Lexicon], Scorer], size: int, lexicon: Lexicon
) -> Callable[[], Work]:
    boards, score = dice_boards(size, SOLVED_BOARDS), scorer(lexicon)
    return lambda: Work({"boards": len(boards)}, sum(score(boards)))


def _searching(size: int, lexicon: Lexicon) -> Callable[[], Work]:
    order = standard_order("grid", size)

    def run() -> Work:
        columns, _ = search(order, lexicon, 0, range(SEARCHED_CANDIDATES), None)
        shakes, points = np.asarray(columns["attempts"]), np.asarray(columns["points"])
        return Work({"boards": len(points), "shakes": int(shakes.sum())}, int(points.sum()))

    search(order, lexicon, 0, range(0), None)
    return run


def _climbing(order: Order, lexicon: Lexicon) -> Callable[[], Work]:
    """Maximising runs one candidate, so its checksum is that board's points."""
    candidates = range(1 if "maximise" in order.options else CLIMBED_CANDIDATES)

    def run() -> Work:
        meter = np.zeros(1, np.int64)
        points = np.asarray(directed.search(order, lexicon, 1, candidates, meter).columns["points"])
        return Work({"boards": len(points), "steps": int(meter[0])}, int(points.sum()))

    directed.search(order, lexicon, 1, range(0), None)
    return run


@kernel(allocates=False)
def _score(
    boards: Tiles,
    touching: NDArray[np.uint32],
    nodes: NDArray[np.uint64],
    work: Ints,
    points_at: NDArray[np.uint8],
    scores: NDArray[np.int64],
) -> None:
    """Score each board. A node's points are taken out as its word scores, and put back after."""
    hits, taken = work[HIT_NODE:], work[HIT_UNUSED:]
    for board in range(len(boards)):
        paths, total = trace(boards[board], touching, nodes, work), 0
        for path in range(paths):
            node = np.uint32(hits[path])
            points = points_at[node]
            total += points
            taken[path], points_at[node] = points, 0
        for path in range(paths):
            points_at[np.uint32(hits[path])] |= taken[path]
        scores[board] = TOO_MANY_PATHS if paths == TOO_MANY_PATHS else total
