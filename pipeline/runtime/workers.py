"""Running tasks on all cores, in order, with bounded memory and no process left behind."""

import gc
import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from functools import cache
from itertools import islice, takewhile
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any, TypeVar

import joblib

from puzzlemill.pipeline.runtime.cancellation import (
    Cancellation,
    CancelledError,
    cancellable,
    current_cancellation,
    stop_if_cancelled,
)
from puzzlemill.pipeline.runtime.errors import ShortfallError

Result = TypeVar("Result")
Task = Sequence[Any]
"""The arguments of one call."""

_MAX_RESTARTS = 3


class Workers:
    """Local worker processes; with one job, this process alone."""

    is_remote = False
    lost_worker_errors: tuple[type[BaseException], ...] = (BrokenProcessPool,)

    def __init__(self, jobs: int | None = None) -> None:
        self.jobs: int = jobs or joblib.cpu_count()

    @property
    def window(self) -> int:
        """Tasks sent out together. joblib has no back-pressure, so this bounds waiting results."""
        return max(48, 4 * self.jobs)

    def map(self, function: Callable[..., Result], tasks: Iterable[Task]) -> Generator[Result]:
        """Each task's result, in order. Tasks must be pure: a lost worker's are run again."""
        tasks = iter(tasks)
        while waiting := deque(islice(tasks, self.window)):
            restarts = 0
            while waiting:
                try:
                    with closing(self._run(function, waiting)) as results:
                        for result in results:
                            stop_if_cancelled()
                            yield result
                except self.lost_worker_errors as error:
                    restarts += 1
                    if restarts > _MAX_RESTARTS:
                        raise ShortfallError(
                            "Workers keep dying, perhaps for lack of memory. "
                            "The same command will carry on; try fewer --jobs."
                        ) from error

    def _run(self, function: Callable[..., Result], waiting: deque[Task]) -> Generator[Result]:
        """Yield results, taking each task off `waiting` once it is done."""
        if self.jobs == 1 or len(waiting) == 1:
            yield function(*waiting.popleft())
            return
        wanted = True
        tasks = takewhile(lambda _: wanted, list(waiting))
        folder, cancellation = _results_folder().name, current_cancellation()
        call = joblib.delayed(_run_and_save)
        parallel = joblib.Parallel(
            self.jobs,
            "loky",
            "generator",
            batch_size=1,
            pre_dispatch=self.jobs + 1,
            initializer=_follow_parent,
            initargs=(os.getpid(), folder),
        )
        with _interrupts_held(), parallel:
            pass  # this starts loky's resource tracker, which lets Ctrl-C through again
        with _interrupts_held():
            results = parallel(call(folder, function, task, cancellation) for task in tasks)
        try:
            for path in results:
                waiting.popleft()
                yield _load_result(path)
        except GeneratorExit:
            # Abandoning the results would make joblib kill workers that the next search can use.
            wanted = False
            for path in results:
                _load_result(path)
            raise


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers started in this block never see Ctrl-C, even while they are still importing."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting one would let Ctrl-C through again
    held = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, held)


@cache
def _results_folder() -> "tempfile.TemporaryDirectory[str]":
    """Results come back as files: loky hangs if a worker dies halfway through a long message."""
    return tempfile.TemporaryDirectory(prefix="puzzlemill-", ignore_cleanup_errors=True)


def _run_and_save(
    folder: str, function: Callable[..., Any], task: Task, cancellation: Cancellation | None
) -> str:
    try:
        with cancellable(cancellation):
            stop_if_cancelled()
            result = function(*task)
    except CancelledError:  # an error would make joblib kill workers that other searches share
        result = None
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
        pickle.dump(result, file, pickle.HIGHEST_PROTOCOL)
    _freeze_lasting_objects()
    return file.name


@cache
def _freeze_lasting_objects() -> None:
    """Once, after a worker's first task: loky would search its imports for cycles every second."""
    gc.collect()
    gc.freeze()


def _load_result(path: str) -> Any:
    result = pickle.loads(Path(path).read_bytes())
    Path(path).unlink()
    return result


def _follow_parent(parent: int, folder: str) -> None:
    """Leave Ctrl-C to the parent, and end with it: loky alone lingers for five minutes."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(1)

    gc.set_threshold(50_000)  # as in the command's own process, and for the same reason
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # on Windows a parent's id outlives it, and may be a launcher's
        threading.Thread(target=watch, daemon=True).start()
