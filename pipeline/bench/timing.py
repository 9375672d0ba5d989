"""Timing the games' fixed work, with a checksum of the answers beside each timing."""

import shlex
import subprocess
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import quantiles
from typing import NamedTuple

from puzzlemill.engine.game import Game
from puzzlemill.engine.measurements import Work
from puzzlemill.pipeline.banks.search import run_candidates
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.workers import Workers
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

_ROUNDS = 3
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


def race_peer(command: str, lexicon: Lexicon, count: int) -> Iterator[Timing]:
    """Word Grid's solver and another program, turn about, on the same dice boards.

    Neither is charged for starting: the peer's time for one board is taken off its total.
    """
    from puzzlemill.engine.grid.benchmarks import classic_scorer, dice_boards
    from puzzlemill.engine.grid.recipe import PLAYED_SIZES

    ours, theirs = classic_scorer(lexicon), partial(_peer_scores, command)
    for size in PLAYED_SIZES:
        boards = dice_boards(size, count)
        starts, peer_times, our_times = [], [], []
        for _ in range(_ROUNDS):
            starts.append(_timed_scores(theirs, boards[:1])[0])
            seconds, peer_scores = _timed_scores(theirs, boards)
            peer_times.append(seconds)
            seconds, our_scores = _timed_scores(ours, boards)
            our_times.append(seconds)
            _refuse_disagreement(boards, our_scores, peer_scores)
        if min(peer_times) < 1.2 * min(starts):
            raise InputError("The peer spent its time starting, not solving. Raise --boards.")
        work = Work({"boards": count}, sum(our_scores))
        peer = Timing(f"grid {size}x{size} peer", min(peer_times) - min(starts), work)
        yield from (peer, Timing(f"grid {size}x{size} solver", min(our_times), work, peer))


def _best_of_rounds(call: Callable[[], Work]) -> tuple[float, Work]:
    """Short work is repeated, since noise only ever adds time."""
    times: list[float] = []
    while len(times) < _ROUNDS and sum(times) < _ENOUGH_SECONDS:
        started = time.perf_counter()
        work = call()
        times.append(time.perf_counter() - started)
    return min(times), work


def _timed_scores(
    scorer: Callable[[Sequence[str]], list[int]], boards: Sequence[str]
) -> tuple[float, list[int]]:
    started = time.perf_counter()
    scores = scorer(boards)
    return time.perf_counter() - started, scores


def _peer_scores(command: str, boards: Sequence[str]) -> list[int]:
    """Give a program one board a line, and read the number that ends each line it prints."""
    try:
        done = subprocess.run(
            shlex.split(command) or [""],
            input="".join(f"{board}\n" for board in boards),
            capture_output=True,
            text=True,
            errors="replace",
        )
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot run the peer {command!r}: {error}.") from None
    if done.returncode:
        last_words = done.stderr.strip().rpartition("\n")[2]
        raise InputError(f"The peer ended with status {done.returncode}. {last_words}".strip())
    lines = done.stdout.replace(":", " ").replace(",", " ").splitlines()
    ends = [line.split()[-1] for line in lines if line.strip()]
    if len(ends) != len(boards) or not all(end.isdecimal() for end in ends):
        raise InputError("The peer must print one line for each board, ending in its score.")
    return [int(end) for end in ends]


def _refuse_disagreement(boards: Sequence[str], ours: list[int], theirs: list[int]) -> None:
    differing = [
        scores for scores in zip(boards, ours, theirs, strict=True) if scores[1] != scores[2]
    ]
    if differing:
        board, our_score, their_score = differing[0]
        raise ShortfallError(
            f"The peer disagrees on {len(differing):,} of {len(boards):,} boards: it gives {board} "
            f"{their_score}, not {our_score}. It needs the same word list, and classic scoring."
        )
