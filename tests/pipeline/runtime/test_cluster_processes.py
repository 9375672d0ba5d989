"""A real scheduler and real worker processes, all on loopback."""

import json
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
    held_run,
    release,
    started,
    wait_until,
)

distributed = pytest.importorskip("distributed")

pytestmark = pytest.mark.slow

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
