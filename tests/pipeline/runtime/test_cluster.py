"""A real scheduler and real workers, as threads of this process, on loopback."""

import socket
import sys

import pytest

from puzzlemill.pipeline.banks import checkpoint, search
from puzzlemill.wordlists.lexicon import Lexicon
from tests.cli import run
from tests.lexicons import builtin_lexicon

distributed = pytest.importorskip("distributed")
cluster = pytest.importorskip("puzzlemill.pipeline.runtime.cluster")

pytestmark = pytest.mark.core

LOOPBACK = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}


class Cluster:
    def __init__(self, local, folder):
        self.local, self.folder, self.workers = local, folder, []

    def add_worker(self, **handlers):
        """`handlers` answer the scheduler's requests in place of the worker's own."""

        async def start():
            address = self.local.scheduler_address
            worker = distributed.Worker(
                address, nthreads=1, local_directory=self.folder, **LOOPBACK
            )
            worker.handlers |= handlers
            return await worker

        self.workers.append(self.local.sync(start))
        return self.workers[-1]

    def lose(self, worker):
        self.local.sync(worker.close)

    def generate(self, *more):
        """The result, and the bank's bytes if it was written."""
        return generate(
            self.folder / "remote.parquet", "--cluster", self.local.scheduler_address, *more
        )


def generate(path, *more):
    result = run("generate", "grid", "--size", 4, "--count", 60, "--output", path, *more)
    return result, path.read_bytes() if path.exists() else None


@pytest.fixture
def dask(tmp_path):
    no_pages = {"scheduler_kwargs": {"dashboard": False}}
    with distributed.LocalCluster(n_workers=0, processes=False, **LOOPBACK, **no_pages) as local:
        made = Cluster(local, tmp_path)
        yield made
        for worker in made.workers:
            made.lose(worker)


@pytest.fixture
def midway(monkeypatch):
    """A list of things to do when the search has its first board, with more tasks still to send."""
    waiting, add = [], checkpoint.Checkpoint.add

    def add_and_act(self, table):
        add(self, table)
        while waiting:
            waiting.pop(0)()

    monkeypatch.setattr(search, "_MAX_BATCH", 5)
    monkeypatch.setattr(cluster.ClusterWorkers, "window", 4)
    monkeypatch.setattr(checkpoint.Checkpoint, "add", add_and_act)
    return waiting


def test_the_rows_equal_a_local_runs_though_a_worker_is_lost(dask, midway, tmp_path):
    doomed, _ = dask.add_worker(), dask.add_worker()
    midway.append(lambda: dask.lose(doomed))
    result, bank = dask.generate()
    assert (result.code, midway) == (0, []), result.err
    assert bank == generate(tmp_path / "local.parquet", "--jobs", 1)[1]


def test_custom_lists_reach_each_worker_once_and_again_if_all_are_lost(dask, midway, tmp_path):
    def lexicons_unpacked():
        calls = Lexicon.from_text.cache_info()
        return calls.hits + calls.misses

    words = tmp_path / "words.txt"
    words.write_text("\n".join(word for word in builtin_lexicon("grid").everyday if len(word) < 7))
    first, before = dask.add_worker(), lexicons_unpacked()
    midway += lambda: dask.lose(first), dask.add_worker
    result, bank = dask.generate("--words", words)
    assert (result.code, lexicons_unpacked() - before) == (0, 2), result.err
    assert bank == generate(tmp_path / "local.parquet", "--jobs", 1, "--words", words)[1]


def test_a_worker_with_another_generator_version_is_refused(dask):
    dask.add_worker(run=lambda **_: {"status": "OK", "result": 999})
    result, bank = dask.generate()
    assert (result.code, "generator version 999" in result.err, bank) == (2, True, None)


@pytest.mark.parametrize("joins_later", [False, True])
def test_a_worker_on_another_python_is_refused_before_it_is_sent_code(dask, midway, joins_later):
    software, sent = distributed.versions.get_versions(), []
    software["host"]["python"] = "3.9.18.final.0"

    def add_stranger():
        dask.add_worker(versions=lambda **_: software, run=lambda **code: sent.append(code))

    if joins_later:
        first = dask.add_worker()
        midway += lambda: dask.lose(first), add_stranger
    else:
        add_stranger()
    result, _ = dask.generate()
    assert (result.code, "Python 3.9," in result.err) == (2, True)
    assert f"Python 3.{sys.version_info.minor}." in result.err
    stranger = dask.workers[-1]
    assert (sent, len(stranger.data), stranger.state.executed_count) == ([], 0, 0)


def test_an_unreachable_scheduler_is_one_clear_line(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, so that it is nobody else's, but never listening
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        (code, _, message), _ = generate(tmp_path / "bank.parquet", "--cluster", address)
    assert code == 2
    assert message.startswith(f"No Dask scheduler answers at {address}.")
    assert len(message.splitlines()) == 1
