import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from puzzlemill.pipeline.banks.search import Watcher
from tests.banks import grid_bank
from tests.cli import COMMAND, run
from tests.pipeline.banks.long_runs import (
    PATIENCE,
    arguments,
    bank_file,
    has_ended,
    held_run,
    is_as_if_uninterrupted,
    release,
    started,
    workers_of,
)

resource = pytest.importorskip("resource", reason="these faults are made with POSIX calls")


def carry_on(folder, *more):
    code, _, message = run(*arguments(folder, "--jobs", "1", *more))
    assert code == 0
    assert "Carrying on after board" in message
    assert is_as_if_uninterrupted(folder)
    assert list(bank_file(folder).parent.iterdir()) == [bank_file(folder)]


def test_kill_9_leaves_no_worker_and_the_old_bank_whole(tmp_path):
    old = grid_bank(bank_file(tmp_path), 10, seed=2).path.read_bytes()
    with held_run(tmp_path, "--jobs", "2", "--force") as process:
        workers = workers_of(process)
        process.kill()
        deadline = time.monotonic() + 5
        while not all(map(has_ended, workers)) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert [has_ended(worker) for worker in workers] == [True, True]
    assert bank_file(tmp_path).read_bytes() == old
    carry_on(tmp_path, "--force")


@pytest.mark.slow
def test_ctrl_c_stops_with_one_line(tmp_path):
    with held_run(tmp_path, "--jobs", "2") as process:
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does: to the workers too
        _, message = process.communicate(timeout=PATIENCE)
    assert process.returncode == 130
    assert message.splitlines()[-1] == "Interrupted. Run the same command to carry on."
    assert "Traceback" not in message
    carry_on(tmp_path)


@pytest.mark.slow
def test_a_dead_workers_tasks_are_run_again(tmp_path):
    with held_run(tmp_path, "--jobs", "2") as process:
        workers_of(process)[0].kill()
        release(tmp_path)
        _, message = process.communicate(timeout=PATIENCE)
    assert process.returncode == 0, message
    assert "Traceback" not in message
    assert is_as_if_uninterrupted(tmp_path)


def test_a_full_disk_spoils_nothing(tmp_path):
    old = grid_bank(bank_file(tmp_path), 100).path.read_bytes()
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, usual[1]))
    try:
        code, _, message = run(*arguments(tmp_path, "--jobs", "1"))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert code == 1
    assert message.splitlines()[-1].endswith("Make room, and the same command will carry on.")
    assert bank_file(tmp_path).read_bytes() == old
    carry_on(tmp_path)


@pytest.mark.core
def test_a_second_search_waits_for_the_first(tmp_path):
    is_waiting, second = Event(), []

    class Second(Watcher):
        def waiting(self):
            is_waiting.set()

        def started(self, search):
            pytest.fail("it searched again")

    class First(Watcher):
        def started(self, search):
            second.append(thread.submit(grid_bank, bank_file(tmp_path), 10, watcher=Second()))
            assert is_waiting.wait(PATIENCE)

    with ThreadPoolExecutor(1) as thread:
        assert grid_bank(bank_file(tmp_path), 10, watcher=First()) == second[0].result()


@pytest.mark.slow
def test_a_second_command_waits_for_the_first(tmp_path):
    with (
        held_run(tmp_path, "--jobs", "1") as first,
        started([*COMMAND, *arguments(tmp_path)]) as second,
    ):
        assert "Waiting for it to finish" in second.stderr.readline()
        release(tmp_path)
        assert first.wait(PATIENCE) == second.wait(PATIENCE) == 0
        assert "already there" in second.stdout.read()
    assert is_as_if_uninterrupted(tmp_path)
