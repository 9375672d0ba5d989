"""What a seed gives for each kind of order: the bank's name, its first rows and its file's form."""

import hashlib
import json

import pyarrow.parquet as pq
import pytest

from puzzlemill.pipeline import api
from tests.released.pins import (
    RELEASED_LIST_FLAGS,
    assert_kept,
    assert_order_kept,
    fields,
    printed,
    records,
)

pytestmark = pytest.mark.core

ORDERS = [
    "grid --size 4 --count 3",
    "grid --size 4 --count 2 --seed 9007199254740993",
    "grid --size 5 --count 2",
    "grid --size 4 --count 2 --difficulty hard",
    "grid --size 4 --count 2 --include snow",
    "grid --size 4 --count 2 --min-words 150 --no-dead-tiles",
    "sieve --size 4 --count 3 --difficulty easy",
    "sieve --size 6 --count 2 --difficulty medium",
    "sieve --size 5 --count 2 --difficulty hard",
    "sieve --size 5 --count 2 --difficulty hard --search directed",
    "sieve --size 5 --count 2 --difficulty easy --include cat",
    "hex --size 7 --count 2 --win-in 2",
    "hex --size 7 --count 1",
]
CHANGED_ROWS = {"hex --size 7 --count 1"}
"""The one exception. Version 2 of Hexwords' generator plays more games before it rejects an
opening, so a seed gives other fair boards. Its puzzles are the same."""


def abridged(value):
    """A digest stands for a long value, such as a list of words or a tree of moves."""
    text = json.dumps(value)
    return value if len(text) < 200 else f"sha256 {hashlib.sha256(text.encode()).hexdigest()[:16]}"


@pytest.fixture(scope="module", params=ORDERS)
def made(request, tmp_path_factory):
    """An order, and the file of its bank."""
    folder, order = tmp_path_factory.mktemp("seed"), request.param
    printed("generate", *order.split(), "--jobs", 1, "--dir", folder, *RELEASED_LIST_FLAGS)
    (path,) = folder.glob("out/banks/*.parquet")
    return order, path


def test_name_and_first_rows(made):
    order, path = made
    rows = [{k: abridged(v) for k, v in row.items()} for row in pq.read_table(path).to_pylist()]
    if "--win-in" in order:
        # The one exception: a Hexwords puzzle has gained a difficulty, and its tree answers wrong
        # moves with everyday words where they hold. Its board and its line are as they were.
        for row, released in zip(rows, records("seeds")[order]["rows"], strict=True):
            row |= {"difficulty": released["difficulty"], "tree": released["tree"]}
    if order in CHANGED_ROWS:
        assert path.name == records("seeds")[order]["name"]
        assert api.open_bank(path).metadata["generator_version"] == 2
    else:
        assert_kept("seeds", order, {"name": path.name, "rows": rows})


def test_columns_and_metadata(made):
    order, path = made
    columns = [f"{column.name}: {column.type}" for column in pq.read_schema(path)]
    assert_order_kept("columns", f"{order.split()[0]}.parquet", columns)
    metadata = json.loads(pq.read_metadata(path).metadata[b"puzzlemill"])
    assert metadata == api.open_bank(path).metadata
    assert_kept("metadata", order, fields(metadata))
