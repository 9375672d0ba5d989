"""A real scheduler and real worker processes, all on loopback."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from puzzlemill.pipeline.banks.bank import open_bank
from tests.cli import run
from tests.lexicons import builtin_lexicon
from tests.pipeline.banks.long_runs import (
    PATIENCE,
    arguments,
    bank_file,
    held_run,
    is_as_if_uninterrupted,
    release,
    started,
    wait_until,
)

distributed = pytest.importorskip("distributed")
cluster = pytest.importorskip("puzzlemill.pipeline.runtime.cluster")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        contact = folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", contact)
        wait_until(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
        self.address = json.loads(contact.read_text())["address"]
        self.client = stack.enter_context(distributed.Client(self.address, set_as_default=False))

    def start(self, role, *more):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK, *map(str, more)]
        return self.stack.enter_context(started(command, cwd=self.folder, **QUIET))

    def add_workers(self, count):
        before = set(self.client.nthreads())
        options = self.address, "--nthreads", 1, "--no-nanny", "--local-directory", self.folder
        workers = [self.start("worker", *options) for _ in range(count)]
        wait_until(lambda: len(set(self.client.nthreads()) - before) == count)
        return workers


@pytest.fixture
def dask(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


@pytest.mark.core
def test_the_rows_equal_a_local_runs_though_a_worker_is_killed(dask, tmp_path):
    doomed, _ = dask.add_workers(2)
    with held_run(tmp_path, "--cluster", dask.address) as process:
        doomed.kill()
        release(tmp_path)
        _, message = process.communicate(timeout=PATIENCE)
    assert process.returncode == 0, message
    assert is_as_if_uninterrupted(tmp_path)


def test_custom_lists_reach_each_worker_once_and_again_if_all_die(dask, tmp_path):
    [first] = dask.add_workers(1)
    words = tmp_path / "words.txt"
    words.write_text("\n".join(builtin_lexicon("grid").everyday))
    custom = "--words", str(words), "--output"
    with held_run(tmp_path, "--cluster", dask.address, *custom, "remote.parquet") as process:
        first.kill()
        dask.add_workers(1)
        release(tmp_path)
        _, message = process.communicate(timeout=PATIENCE)
    assert process.returncode == 0, message
    run(*arguments(tmp_path, "--jobs", "1", *custom, tmp_path / "local.parquet"))
    assert (tmp_path / "remote.parquet").read_bytes() == (tmp_path / "local.parquet").read_bytes()
    assert open_bank(tmp_path / "remote.parquet").origin.custom_lists

    def lexicons_unpacked():
        from puzzlemill.wordlists.lexicon import Lexicon

        calls = Lexicon.from_text.cache_info()
        return calls.hits + calls.misses

    assert list(dask.client.run(lexicons_unpacked).values()) == [1]


def test_a_worker_with_another_generator_version_is_refused(dask, tmp_path):
    def upgrade():
        from puzzlemill.engine.grid.game import GAME

        GAME.generator.version = 999

    dask.add_workers(1)
    dask.client.run(upgrade)
    code, _, message = run(*arguments(tmp_path, "--cluster", dask.address))
    assert code == 2
    assert "generator version 999" in message
    assert not bank_file(tmp_path).exists()


def pose_as_another_python(dask):
    """Make the one worker report Python 3.9, and die of any function that it is sent to run."""

    def pose(dask_worker):
        import os

        software = dask_worker.versions()
        software["host"]["python"] = "3.9.18.final.0"
        dask_worker.handlers["versions"] = lambda packages=None: software
        dask_worker.handlers["run"] = lambda **_: os._exit(1)

    dask.client.run(pose)


def test_a_worker_on_another_python_is_refused_before_it_is_sent_code(dask, tmp_path):
    [worker] = dask.add_workers(1)
    pose_as_another_python(dask)
    code, _, message = run(*arguments(tmp_path, "--cluster", dask.address))
    assert code == 2
    assert "Python 3.9," in message
    assert f"Python 3.{sys.version_info.minor}." in message
    assert worker.poll() is None


def test_a_worker_on_another_python_is_refused_when_it_joins_later(dask, tmp_path):
    [first] = dask.add_workers(1)
    with held_run(tmp_path, "--cluster", dask.address) as process:
        first.kill()
        wait_until(lambda: not dask.client.nthreads())
        [late] = dask.add_workers(1)
        pose_as_another_python(dask)
        release(tmp_path)
        _, message = process.communicate(timeout=PATIENCE)
    assert process.returncode == 2
    assert "Python 3.9," in message
    assert late.poll() is None
    assert not any(dask.client.has_what().values())


def test_an_unreachable_scheduler_is_one_clear_line(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, so that it is nobody else's, but never listening
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        code, _, message = run(*arguments(tmp_path, "--cluster", address))
    assert code == 2
    assert message.startswith(f"No Dask scheduler answers at {address}.")
    assert len(message.splitlines()) == 1
