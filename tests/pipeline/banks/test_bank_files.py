import json

import duckdb
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest

from puzzlemill.pipeline.banks import parquet
from puzzlemill.pipeline.banks.bank import open_bank
from tests.banks import grid_bank, rewrite, rows_of
from tests.cli import run
from tests.lexicons import builtin_lexicon

BIG_SEED = 9007199254740993


@pytest.fixture
def bank(tmp_path):
    return grid_bank(tmp_path / "bank.parquet", 30)


def test_polars_pandas_and_duckdb_read_the_same_rows(bank):
    rows = rows_of(bank)
    assert pl.read_parquet(bank.path).to_dicts() == rows
    assert [list(words) for words in pd.read_parquet(bank.path).words] == [r["words"] for r in rows]
    by_sql = duckdb.execute("select id, words from read_parquet(?)", [str(bank.path)]).fetchall()
    assert by_sql == [(row["id"], row["words"]) for row in rows]


def test_the_metadata_says_how_the_bank_was_made(bank):
    stored = json.loads(pq.read_metadata(bank.path).metadata[b"puzzlemill"])
    assert stored["format_version"] == 1
    assert stored["generator_version"] == bank.game.generator.version
    assert stored["settings"]["recipe"] == bank.game.recipe
    assert stored["word_lists"]["sha256"] == builtin_lexicon("grid").digests
    assert sum(stored["rejections"].values()) == sum(row["attempts"] - 1 for row in rows_of(bank))


def test_a_seed_past_double_precision_stays_exact(tmp_path):
    run("generate", "grid", "--size", 4, "--count", 2, "--seed", BIG_SEED, "--dir", tmp_path)
    bank = open_bank(tmp_path / "out/banks/grid-4x4.parquet")
    rounded = grid_bank(tmp_path / "rounded.parquet", 2, BIG_SEED - 1)
    assert bank.metadata["seed"] == str(BIG_SEED)
    assert json.loads(run("list", "--json", "--dir", tmp_path).out)["seed"] == str(BIG_SEED)
    assert rows_of(bank) != rows_of(rounded)


def test_any_range_of_rows_is_read_across_row_groups(tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "ROWS_A_GROUP", 7)
    bank = grid_bank(tmp_path / "bank.parquet", 30)
    rows = pl.read_parquet(bank.path).to_dicts()
    assert pq.read_metadata(bank.path).num_row_groups == 5
    for start, stop in (0, 30), (6, 8), (7, 14), (13, 29), (29, 99), (5, 5):
        assert rows_of(bank, start, stop) == rows[start:stop]


def truncate(path):
    path.write_bytes(path.read_bytes()[:-200])


def flip_a_byte(path):
    data = bytearray(path.read_bytes())
    data[200] ^= 0xFF
    path.write_bytes(data)


@pytest.mark.parametrize("command", ["verify", "list", "export", "report"])
@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (truncate, "truncated or damaged"),
        (lambda path: path.write_text("id,board\n"), "not a Parquet file"),
        (lambda path: path.write_bytes(b""), "not a Parquet file"),
        (lambda path: pl.DataFrame({"id": [1]}).write_parquet(path), "not a puzzlemill bank"),
        (lambda path: rewrite(path, format_version=2), "format version 2"),
        (lambda path: rewrite(path, settings=None), "damaged metadata"),
        (lambda path: pq.write_table(pq.read_table(path).drop(["words"]), path), "lacks columns"),
    ],
)
def test_a_file_that_is_no_sound_bank_is_named_as_such(bank, tmp_path, command, spoil, named):
    spoil(bank.path)
    code, _, message = run(command, bank.path, "--dir", tmp_path)
    assert code == 2
    assert named in message
    assert str(bank.path) in message
    assert len(message.splitlines()) == 1


@pytest.mark.parametrize("command", ["verify", "export"])
def test_damage_behind_a_sound_footer_is_noticed(bank, command):
    flip_a_byte(bank.path)
    code, _, message = run(command, bank.path)
    assert (code, "damaged" in message) == (2, True)


def test_force_remakes_a_bank_that_is_damaged_inside(bank):
    sound = bank.path.read_bytes()
    flip_a_byte(bank.path)
    assert grid_bank(bank.path, 30, force=True).path.read_bytes() == sound


def test_a_bank_carries_its_custom_lists(tmp_path):
    words = tmp_path / "words.txt"
    everyday = builtin_lexicon("grid").everyday
    words.write_text("\n".join(word for word in everyday if "b" not in word and len(word) < 7))
    made = run("generate", "grid", "--size", 4, "--count", 5, "--words", words, "--dir", tmp_path)
    assert made.code == 0
    words.unlink()
    [path] = (tmp_path / "out/banks").iterdir()
    assert path.name.startswith("grid-4x4-custom-")
    assert "able" not in open_bank(path).lexicon.word_set
    assert run("verify", path, "--jobs", 1).code == 0
