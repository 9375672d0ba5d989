"""Banks that another program has saved again."""

import json

import polars as pl
import pyarrow.parquet as pq
import pytest

from puzzlemill.pipeline.banks.bank import open_bank
from tests.banks import grid_bank, rewrite, rows_of
from tests.cli import run

pytestmark = pytest.mark.core


@pytest.fixture
def bank(tmp_path):
    return grid_bank(tmp_path / "out/banks/grid-4x4.parquet", 5)


def save_with_polars(bank, **added):
    frame = pl.read_parquet(bank.path).with_columns(**added)
    frame.write_parquet(bank.path, metadata={"puzzlemill": json.dumps(bank.metadata)})


def test_a_bank_saved_by_polars_can_be_sorted_and_extended(bank, tmp_path):
    save_with_polars(bank)
    assert run("list", bank.path, "--sort", "words").code == 0
    fresh = grid_bank(tmp_path / "fresh.parquet", 8)
    assert rows_of(grid_bank(bank.path, 8)) == rows_of(fresh)


def test_an_extension_never_drops_an_added_column(bank, tmp_path):
    save_with_polars(bank, stars=pl.lit(3))
    code, _, message = run("generate", "grid", "--size", 4, "--count", 8, "--dir", tmp_path)
    assert (code, "stars" in message) == (2, True)
    assert [row["stars"] for row in rows_of(open_bank(bank.path))] == [3] * 5


def without_column(bank, name):
    rewrite(bank.path, rows=None)
    pq.write_table(pq.read_table(bank.path).drop_columns(name), bank.path)


@pytest.mark.usefixtures("blank_charts")
def test_a_bank_made_before_an_optional_column_reads_it_as_null(bank, tmp_path):
    without_column(bank, "shaken")
    older = open_bank(bank.path)
    assert older.scan().collect()["shaken"].to_list() == [None] * 5
    assert [table.to_pydict() for table in older.tables(3, columns=["shaken"])] == [
        {"shaken": [None] * 2}
    ]
    assert run("list", bank.path, "--sort", "shaken").code == 0
    assert (
        json.loads(run("export", bank.path, "--format", "jsonl").out.split("\n")[0])["shaken"]
        is None
    )
    assert run("report", bank.name, "--dir", tmp_path).code == 0
    assert [row["shaken"] for row in rows_of(grid_bank(bank.path, 7))] == [None] * 5 + [True] * 2


@pytest.mark.parametrize("name", ["points", "candidate"])
def test_a_bank_without_a_needed_column_is_refused(bank, name):
    without_column(bank, name)
    code, _, message = run("verify", bank.path)
    assert (code, f"must have: {name}." in message) == (2, True)


@pytest.mark.parametrize("board", [None, "x1"])
def test_a_spoilt_board_is_named_and_never_reaches_a_kernel(bank, tmp_path, board):
    board_id = rows_of(bank)[0]["id"]
    rewrite(bank.path, lambda rows: rows[0].update(board=board))
    for command in ("show", board_id), ("print", "--bank", bank.name):
        code, _, message = run(*command, "--dir", tmp_path)
        assert (code, f"board {board_id}: " in message) == (2, True)


def test_metadata_of_the_wrong_type_is_damage(bank):
    settings = bank.metadata["settings"] | {"options": None}
    for change in {"candidates": "x"}, {"rejections": [1]}, {"settings": settings}:
        rewrite(bank.path, **bank.metadata | change)
        code, _, message = run("verify", bank.path)
        assert (code, "damaged metadata" in message) == (2, True)


def test_verify_notices_a_loosened_rule_under_a_standard_name(bank):
    settings = bank.metadata["settings"]
    settings["recipe"]["4x4"]["min_everyday"] = 1
    rewrite(bank.path, settings=settings)
    assert "but holds grid-4x4-custom" in run("verify", bank.path, "--jobs", 1).err


def test_a_standard_name_is_kept_free_in_any_folder_of_banks(tmp_path):
    output = tmp_path / "elsewhere/out/banks/grid-4x4.parquet"
    code, _, message = run("generate", "grid", "--size", 4, "--min-words", 90, "--output", output)
    assert (code, "name of a standard bank" in message) == (2, True)
