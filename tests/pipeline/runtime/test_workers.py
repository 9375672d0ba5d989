import os
import subprocess
import sys
from itertools import count, islice

import pytest

from puzzlemill.pipeline.runtime.cancellation import Cancellation, CancelledError, cancellable
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.workers import Workers

DIE_WHILE_SENDING = """
import os, pathlib, signal, threading
from puzzlemill.pipeline.runtime.workers import Workers

def task(number):
    if number == 0 and not pathlib.Path("died").exists():
        pathlib.Path("died").touch()
        # With the parent stopped, a long message sticks halfway down its pipe.
        os.kill(os.getppid(), signal.SIGSTOP)
        os.system(f"(sleep 0.6; kill -CONT {os.getppid()}) &")
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGKILL)).start()
    return bytes(5_000_000)

print(sum(map(len, Workers(2).map(task, [(0,), (1,), (2,)]))))
"""


@pytest.mark.core
def test_results_come_in_order_and_tasks_are_taken_a_window_at_a_time():
    workers, numbers = Workers(2), count()
    results = workers.map(pow, ((number, 2) for number in numbers))
    assert list(islice(results, 60)) == [number**2 for number in range(60)]
    results.close()
    assert next(numbers) == 2 * workers.window


def test_a_tasks_error_reaches_the_caller():
    with pytest.raises(ValueError, match="invalid literal"):
        list(Workers(2).map(int, [("1",), ("one",)]))


def test_a_task_that_kills_every_worker_ends_in_a_message(monkeypatch):
    monkeypatch.setattr("puzzlemill.pipeline.runtime.workers._MAX_RESTARTS", 1)
    with pytest.raises(ShortfallError, match="Workers keep dying"):
        list(Workers(2).map(os._exit, [(1,), (1,)]))


@pytest.mark.skipif(os.name != "posix", reason="needs SIGSTOP")
def test_a_worker_that_dies_while_sending_does_not_hang_the_run(tmp_path):
    command = [sys.executable, "-c", DIE_WHILE_SENDING]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.stdout == "15000000\n", done.stderr


def test_a_cancellation_reaches_tasks_in_other_processes(tmp_path):
    cancellation = Cancellation(tmp_path / "cancelled")

    def endless():
        while True:
            list(Workers(1).map(cancellation.cancel, [()]))

    with cancellable(cancellation), pytest.raises(CancelledError):
        next(Workers(2).map(endless, [()] * 6))
    assert list(Workers(2).map(abs, [(-1,), (-2,)])) == [1, 2]
