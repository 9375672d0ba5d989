"""A bank's count and digest of its rows."""

import json
import shutil
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.pipeline.banks.bank import open_bank, write_bank
from puzzlemill.pipeline.banks.digest import RowsDigest
from tests.banks import grid_bank, rewrite, rows_of
from tests.cli import run

pytestmark = pytest.mark.core

RELEASED = Path(__file__).parents[2] / "fixtures/format-1/banks"
TEXT = st.text("aé", max_size=2)
COLUMNS = {
    "flag": (pa.bool_(), st.booleans()),
    "number": (pa.int64(), st.integers(-1, 1)),
    "share": (pa.float64(), st.sampled_from([0.0, 0.1])),
    "text": (pa.string(), TEXT),
    "words": (pa.list_(pa.string()), st.lists(TEXT, max_size=2)),
    "cells": (pa.list_(pa.int64()), st.lists(st.integers(0, 1), max_size=2)),
}
SCHEMA = pa.schema({name: kind for name, (kind, _) in COLUMNS.items()})
ROW = st.fixed_dictionaries({name: st.none() | values for name, (_, values) in COLUMNS.items()})


def record_of(*tables):
    digest = RowsDigest(tables[0].column_names)
    list(digest.reading(tables))
    return digest.record


def table_of(rows):
    return pa.Table.from_pylist(rows, SCHEMA)


@pytest.fixture
def bank(tmp_path):
    return grid_bank(tmp_path / "out/banks/grid-4x4.parquet", 9)


def extend(folder, *more):
    return run("generate", "grid", "--size", 4, "--count", 12, "--jobs", 1, "--dir", folder, *more)


@given(st.lists(ROW, max_size=6), st.integers(0, 6))
def test_neither_a_cut_nor_an_empty_column_changes_it(rows, cut):
    whole = table_of(rows)
    assert record_of(whole[:cut], whole[cut:]) == record_of(whole)
    assert record_of(table_of(rows[:cut]), table_of(rows[cut:])) == record_of(whole)
    later = whole.append_column("later", pa.nulls(len(rows), pa.float64()))
    assert record_of(later) == record_of(whole)


@given(st.lists(ROW, min_size=2, max_size=2), st.sampled_from(list(COLUMNS)))
def test_a_value_in_another_row_changes_it(rows, name):
    first, second = rows
    swapped = [first | {name: second[name]}, second | {name: first[name]}]
    assert (record_of(table_of(swapped)) == record_of(table_of(rows))) == (swapped == rows)


def test_a_letter_in_another_word_changes_it():
    one, other = ([{"words": words}] for words in (["ab", "c"], ["a", "bc"]))
    assert record_of(table_of(one)) != record_of(table_of(other))


def test_the_digest_of_these_rows_never_changes():
    """Banks on users' disks hold it."""
    row = {"flag": True, "number": 7, "share": 0.5, "text": "é", "words": ["a"], "cells": [1]}
    pinned = "3f42c4868b78d9a196ff4cdda2db02c109f678b9e70f18ef84151216d68180d8"
    assert record_of(table_of([row, {}])).sha256 == pinned


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda rows: rows.pop(4), "written with 9 rows, and has 8"),
        (lambda rows: rows.pop(), "written with 9 rows, and has 8"),
        (lambda rows: rows[4].update(attempts=999), "do not match its digest"),
    ],
)
def test_damage_that_no_checker_sees_is_named_and_never_extended(bank, tmp_path, change, named):
    rewrite(bank.path, change)
    damaged = bank.path.read_bytes()
    code, printed, _ = run("verify", bank.path, "--sample", 1, "--jobs", 1)
    assert (code, named in printed) == (1, True)
    code, _, message = extend(tmp_path)
    assert (code, named in message, bank.path.read_bytes()) == (2, True, damaged)
    assert extend(tmp_path, "--force").code == 0
    assert bank.path.read_bytes() == grid_bank(tmp_path / "fresh.parquet", 12).path.read_bytes()


@pytest.mark.parametrize("library", ["polars", "pandas"])
@pytest.mark.parametrize("name", ["grid-4x4", "sieve-5x5-hard", "hex-9x9", "hex-9x9-win2"])
def test_it_holds_when_another_library_saves_the_bank(tmp_path, name, library):
    old, path = open_bank(RELEASED / f"{name}.parquet"), tmp_path / "bank.parquet"
    record = {"candidates": old.candidates, "rejections": old.rejections}
    bank = write_bank(path, old.origin, old.tables(), lambda: record)
    metadata = {"puzzlemill": json.dumps(bank.metadata)}
    if library == "polars":
        pl.read_parquet(path).write_parquet(path, metadata=metadata, row_group_size=2)
    else:
        table = pa.Table.from_pandas(pd.read_parquet(path))
        pq.write_table(table.replace_schema_metadata(metadata), path)
    saved = open_bank(path)
    assert (saved.recorded.count, saved.change_since_written()) == (old.count, None)


def test_a_released_bank_gains_one_when_it_is_extended(tmp_path):
    old = open_bank(Path(shutil.copy(RELEASED / "grid-4x4.parquet", tmp_path)))
    assert (old.recorded, old.change_since_written()) == (None, None)
    count, seed = old.count + 2, old.origin.seed
    line = "generate", "grid", "--size", 4, "--count", count, "--seed", seed, "--edition", 1
    before = rows_of(old)
    assert run(*line, "--jobs", 1, "--output", old.path).code == 0
    extended = open_bank(old.path)
    assert (extended.recorded.count, rows_of(extended, 0, old.count)) == (count, before)
    assert run("verify", old.path, "--jobs", 1).code == 0
