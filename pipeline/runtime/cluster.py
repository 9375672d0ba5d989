"""The same workers' interface, on a Dask cluster."""

import logging
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

from puzzlemill.engine.game import Game
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.workers import Result, Task, Workers
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

try:
    import distributed
except ImportError:
    raise InputError(
        '--cluster needs Dask. In the puzzlemill folder, run: pip install ".[cluster]"'
    ) from None

_CONNECT_SECONDS = 8
_WORKER_WAIT_SECONDS = 30
_POLL_SECONDS = 1
_ADVICE = "Install the same puzzlemill on every machine."


class ClusterWorkers(Workers):
    """Tasks go only to workers that have been checked. One that joins waits for the next window.

    Tasks name the lexicon, which is sent to each worker once, and again if they all die.
    """

    is_remote = True
    lost_worker_errors = (CancelledError, distributed.KilledWorker)

    def __init__(self, client: Any, game: Game, lexicon: Lexicon) -> None:
        self._client, self._game, self._lexicon = client, game, lexicon
        self._scattered: Any = None
        self._checked: set[str] = set()
        self._admit_workers()

    def _admit_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_WORKER_WAIT_SECONDS)
        except TimeoutError:
            raise ShortfallError(
                f"The cluster has had no worker for {_WORKER_WAIT_SECONDS} s. "
                "Start one, and the same command will carry on."
            ) from None
        threads = self._client.nthreads()
        self._checked &= threads.keys()
        if threads.keys() - self._checked:
            self._checked = _checked_workers(self._client, self._game)
        self.jobs = max(1, sum(threads.get(worker, 0) for worker in self._checked))

    def _run(self, function: Callable[..., Result], waiting: deque[Task]) -> Generator[Result]:
        self._admit_workers()
        self._require_a_worker()
        workers = sorted(self._checked)
        if self._scattered is None or self._scattered.status != "finished":
            [self._scattered] = self._client.scatter(
                [self._lexicon], workers, broadcast=True, hash=False
            )
        tasks = ([self._scattered if a is self._lexicon else a for a in task] for task in waiting)
        futures = deque(
            self._client.submit(function, *task, workers=workers, pure=False) for task in tasks
        )
        try:
            while futures:
                result = self._result(futures[0])
                futures.popleft()
                waiting.popleft()
                yield result
        finally:
            futures.clear()  # Dask drops a task that nothing refers to

    def _result(self, future: Any) -> Any:
        while not future.done():
            with suppress(TimeoutError):
                return future.result(_POLL_SECONDS)
            self._require_a_worker()
        return future.result()

    def _require_a_worker(self) -> None:
        """Dask would wait for ever for a worker that a task is tied to."""
        if self._checked.isdisjoint(self._client.nthreads()):
            raise CancelledError


@contextmanager
def cluster_workers(address: str, game: Game, lexicon: Lexicon) -> Iterator[ClusterWorkers]:
    """Connect to a scheduler, and refuse workers that would make other boards."""
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it retries what it logs
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address}. Give the address that it printed as it "
            "started, such as tcp://HOST:8786."
        ) from error
    try:
        yield ClusterWorkers(client, game, lexicon)
    except (distributed.comm.CommClosedError, distributed.client.ClosedClientError) as error:
        raise ShortfallError(
            f"The scheduler at {address} has gone. The same command will carry on."
        ) from error
    finally:
        client.close()


def _python_in(software: Any) -> str:
    return ".".join(software["host"]["python"].split(".")[:2])


def _checked_workers(client: Any, game: Game) -> set[str]:
    """The workers that answer. Raises if any of them has the wrong software."""
    software = client.get_versions()  # asking for this sends no code
    ours, workers = _python_in(software["client"]), list(software["workers"])
    for worker in workers:
        if (theirs := _python_in(software["workers"][worker])) != ours:
            raise InputError(  # the function below would crash it
                f"The worker at {worker} runs Python {theirs}, and this command runs Python "
                f"{ours}. Use the same Python on every machine."
            )
    name = game.name

    def generator_version() -> int | None:  # a closure is sent whole, so it needs no puzzlemill
        try:
            from puzzlemill.engine.registry import game_named
        except ImportError:
            return None
        return game_named(name).generator.version

    answers = client.run(generator_version, workers=workers, on_error="return") if workers else {}
    versions = {w: answer for w, answer in answers.items() if not isinstance(answer, OSError)}
    for worker, version in versions.items():
        if version is None:
            raise InputError(f"The worker at {worker} does not have puzzlemill installed.")
        if isinstance(version, Exception):
            raise InputError(f"The worker at {worker} cannot load {name}: {version!r}. {_ADVICE}")
        if version != game.generator.version:
            raise InputError(
                f"The worker at {worker} has generator version {version}, not "
                f"{game.generator.version}. {_ADVICE}"
            )
    return set(versions)
