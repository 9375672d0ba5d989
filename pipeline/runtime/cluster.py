"""The same workers' interface, on a Dask cluster."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

import joblib
from joblib._dask import DaskDistributedBackend

from puzzlemill.engine.game import Game
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.workers import Task, Workers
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


class _DaskBackend(DaskDistributedBackend):  # type: ignore[misc]
    """joblib's Dask backend, mended in two places."""

    def effective_n_jobs(self, n_jobs: int) -> int:
        return max(n_jobs, 2)  # or a cluster of one thread is passed over for this process

    def submit(self, func: Any, callback: Any = None) -> Any:
        def report_error(future: Any) -> None:  # or joblib waits for ever on a task that Dask lost
            if future.exception():
                callback(future.exception())

        future = super().submit(func, callback)
        future.add_done_callback(report_error)
        return future


class ClusterWorkers(Workers):
    """Tasks name the lexicon, which is sent to each worker once, and again if they all die."""

    is_remote = True
    lost_worker_errors = (CancelledError, distributed.KilledWorker)

    def __init__(self, client: Any, lexicon: Lexicon) -> None:
        self._client, self._lexicon = client, lexicon
        self._scattered: Any = None
        super().__init__(self._threads())

    def _threads(self) -> int:
        try:
            self._client.wait_for_workers(1, timeout=_WORKER_WAIT_SECONDS)
        except TimeoutError:
            raise ShortfallError(
                f"The cluster has had no worker for {_WORKER_WAIT_SECONDS} s. "
                "Start one, and the same command will carry on."
            ) from None
        return int(sum(self._client.nthreads().values()))

    def _backend(self) -> Any:
        self.jobs = self._threads()
        if self._scattered is None or self._scattered.status != "finished":
            [self._scattered] = self._client.scatter([self._lexicon], broadcast=True, hash=False)
        return _DaskBackend(client=self._client)

    def _send(self, function: Callable[..., Any], task: Task) -> Any:
        return joblib.delayed(function)(
            *(self._scattered if a is self._lexicon else a for a in task)
        )

    def _receive(self, sent: Any) -> Any:
        return sent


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
        workers = ClusterWorkers(client, lexicon)
        _check_versions(client, game)
        yield workers
    except (distributed.comm.CommClosedError, distributed.client.ClosedClientError) as error:
        raise ShortfallError(
            f"The scheduler at {address} has gone. The same command will carry on."
        ) from error
    finally:
        client.close()


def _check_versions(client: Any, game: Game) -> None:
    name = game.name

    def generator_version() -> int | None:  # a closure is sent whole, so it needs no puzzlemill
        try:
            from puzzlemill.engine.registry import game_named
        except ImportError:
            return None
        return game_named(name).generator.version

    for worker, version in client.run(generator_version).items():
        if version is None:
            raise InputError(f"The worker at {worker} does not have puzzlemill installed.")
        if version != game.generator.version:
            raise InputError(
                f"The worker at {worker} has generator version {version}, not "
                f"{game.generator.version}. Install the same puzzlemill on every machine."
            )
