import json
import shlex
import sys

import pytest

from puzzlemill.engine.measurements import Benchmark, Work
from tests.cli import run

# Knows one word, and is slow enough to be told from its own start.
PEER = """
import sys, time
for board in sys.stdin.read().split():
    size = int(len(board) ** 0.5)
    def near(cell, letter):
        return any(
            board[other] == letter and max(abs(cell // size - other // size), abs(cell % size - other % size)) == 1
            for other in range(len(board))
        )
    time.sleep(0.01)
    found = any(tile == "e" and near(cell, "t") and near(cell, "a") for cell, tile in enumerate(board))
    print(board, found * POINTS)
"""  # noqa: E501


def race(tmp_path, program):
    (tmp_path / "words.txt").write_text("tea\n")
    peer = shlex.join([sys.executable, "-S", "-c", program])
    return run("bench", "--peer", peer, "--words", tmp_path / "words.txt", "--boards", 25, "--json")


def test_a_peer_that_agrees_is_timed_beside_the_solver(tmp_path):
    code, printed, _ = race(tmp_path, PEER.replace("POINTS", "1"))
    peer, ours, *larger = map(json.loads, printed.splitlines())
    assert (code, len(larger)) == (0, 2)
    assert ours["checksum"] == peer["checksum"] > 0
    assert ours["ratio"] == pytest.approx(peer["seconds"] / ours["seconds"])


@pytest.mark.parametrize(
    ("program", "status", "named"),
    [
        (PEER.replace("POINTS", "2"), 1, "2, not 1"),
        ("print('hello')", 2, "one line for each board"),
        ("raise SystemExit('no list')", 2, "no list"),
    ],
    ids=["disagrees", "babbles", "fails"],
)
def test_a_bad_peer_gets_no_timing(tmp_path, program, status, named):
    code, printed, message = race(tmp_path, program)
    assert (code, printed, named in message) == (status, "", True)


def test_a_benchmark_that_disagrees_with_its_baseline_fails(monkeypatch):
    def answering(checksum):
        return lambda _lexicon: lambda: Work({"boards": 1}, checksum)

    pair = [Benchmark("plain", answering(7)), Benchmark("kernel", answering(8), "plain")]
    monkeypatch.setattr("puzzlemill.engine.grid.benchmarks.benchmarks", lambda: pair)
    code, _, message = run("bench", "grid")
    assert (code, message) == (1, "kernel and plain gave other answers.\n")
