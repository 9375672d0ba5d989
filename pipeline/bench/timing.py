"""Timing the games' fixed work, with a checksum of the answers beside each timing."""

import time
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from statistics import quantiles
from typing import NamedTuple

from puzzlemill.engine.game import Game
from puzzlemill.engine.measurements import Work
from puzzlemill.pipeline.banks.search import run_candidates
from puzzlemill.pipeline.runtime.workers import Workers
from puzzlemill.wordlists.lexicon import Lexicon

ROUNDS = 3
_ENOUGH_SECONDS = 1.0
_TASKS_A_WORKER = 8


class Timing(NamedTuple):
    name: str
    seconds: float
    work: Work
    baseline: "Timing | None" = None

    @property
    def rates(self) -> dict[str, float]:
        return {unit: count / self.seconds for unit, count in self.work.counts.items() if count}

    @property
    def ratio(self) -> float | None:
        """This rate over the baseline's, in the first unit."""
        unit = next(iter(self.rates))
        return self.rates[unit] / self.baseline.rates[unit] if self.baseline else None

    @property
    def percentiles(self) -> dict[str, float]:
        """The seconds that one item takes, if the work timed each."""
        if not self.work.seconds_each:
            return {}
        cuts = quantiles(self.work.seconds_each, n=100, method="inclusive")
        return {"median": cuts[49], "p99": cuts[98]}

    @property
    def disagrees(self) -> bool:
        """Whether it gave other answers than its baseline to the same work."""
        theirs = self.baseline.work if self.baseline else self.work
        return theirs.counts == self.work.counts and theirs.checksum != self.work.checksum


def time_game(game: Game, lexicon: Lexicon) -> Iterator[Timing]:
    timings: dict[str | None, Timing] = {}
    for benchmark in game.benchmarks():
        seconds, work = _best_of_rounds(benchmark.prepare(lexicon))
        timings[benchmark.name] = Timing(
            benchmark.name, seconds, work, timings.get(benchmark.baseline)
        )
        yield timings[benchmark.name]


def time_workers(game: Game, lexicon: Lexicon, jobs: int) -> Iterator[Timing]:
    """The same candidates of the game's hardest daily order, on one worker and on several."""
    order = game.generator.daily_orders[-1]
    size = game.generator.plan(order, lexicon).batch_size
    tasks = [
        (order, lexicon, 0, game.generator.version, range(task * size, (task + 1) * size), None)
        for task in range(_TASKS_A_WORKER * jobs)
    ]

    def search(workers: Workers) -> Work:
        finds = workers.map(run_candidates, tasks)
        ids = [board_id for found in finds for board_id in found.table["id"].to_pylist()]
        return Work({"boards": len(ids)}, zlib.crc32("".join(ids).encode()))

    alone = None
    for workers in Workers(1), Workers(jobs):
        list(workers.map(run_candidates, tasks[: 2 * workers.jobs]))  # starts and warms them
        name = f"{game.name} search, --jobs {workers.jobs}"
        alone = Timing(name, *_best_of_rounds(partial(search, workers)), alone)
        yield alone


def _best_of_rounds(call: Callable[[], Work]) -> tuple[float, Work]:
    """Short work is repeated, since noise only ever adds time."""
    times: list[float] = []
    while len(times) < ROUNDS and sum(times) < _ENOUGH_SECONDS:
        started = time.perf_counter()
        work = call()
        times.append(time.perf_counter() - started)
    return min(times), work
