"""The fields that the other commands print, from the released banks and editor's files."""

import csv
import io
import json
import shlex
import sys

import pytest

from tests.cli import run
from tests.released.pins import BANKS, assert_kept, assert_order_kept, fields, json_lines, printed


@pytest.mark.parametrize(
    "line",
    [
        "list",
        *(f"list {bank}" for bank in BANKS),
        "show e75f9bc403c9dcbd --bank grid-4x4",
        "show 8cb103cb9fe7d2e6 --explain",
        "show 6a91d9d7bc9b62e2",
        "show 8277bf2af5b83baf --explain",
        "schedule show 2027-03",
        "schedule show 2027-04-01 sieve",
        "schedule notes",
    ],
)
def test_json_fields(folder, line):
    assert_kept("outputs", line, fields(*json_lines(*line.split(), "--json", "--dir", folder)))


def test_schedule_status_fields(folder):
    result = run("schedule", "status", "--json", "--dir", folder)
    assert_kept("outputs", "schedule status", fields(json.loads(result.out)))


def test_bench_fields(tmp_path):
    """A race is the one quick benchmark. On a list of one long word, every board scores 0."""
    (tmp_path / "words.txt").write_text("jazzily\n")
    program = "import sys, time\nfor board in sys.stdin: time.sleep(0.01); print(board.strip(), 0)"
    peer = shlex.join([sys.executable, "-S", "-c", program])
    race = "--peer", peer, "--boards", 25, "--words", tmp_path / "words.txt"
    assert_kept("outputs", "bench", fields(*json_lines("bench", *race, "--json")))


@pytest.mark.parametrize("source", [*BANKS, "calendar"])
def test_exports(folder, source):
    export = "export", source, "--dir", folder, "--format"
    rows = json_lines(*export, "jsonl")
    header = next(csv.reader(io.StringIO(printed(*export, "csv").removeprefix("\ufeff"))))
    assert_kept("outputs", f"export {source}", fields(*rows))
    assert_order_kept("columns", f"{source}.jsonl", list(rows[0]))
    assert_order_kept("columns", f"{source}.csv", header)
