import json

import polars as pl
import pytest

from puzzlemill.pipeline import api
from tests.cli import run

MEDIUM = "usled/saray/emore/hhwas/eelmu:43433:34334"


def test_generate_gives_the_commands_rows_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = api.generate("grid", 4, "easy", count=6, seed=3)
    assert not list(tmp_path.iterdir())
    run("generate", "grid", "--size", 4, "--difficulty", "easy", "--count", 6, "--seed", 3)
    opened = api.open_bank("grid-4x4-easy")
    assert isinstance(opened.frame, pl.LazyFrame)
    assert opened.frame.collect().equals(made.frame.collect())
    assert opened.metadata == made.metadata


def test_generate_takes_a_games_own_options(tmp_path):
    api.generate("grid", 4, count=3, include="snow", output=tmp_path / "snow.parquet")
    frame = api.open_bank(tmp_path / "snow.parquet").frame.collect()
    assert frame["words"].list.contains("snow").to_list() == [True] * 3


def test_solve_gives_the_commands_json():
    printed = run("solve", "sieve", MEDIUM, "--explain", "--json").out
    assert api.solve("sieve", MEDIUM.upper(), explain=True) == json.loads(printed)


def test_grade_gives_measures_or_a_reason():
    fit, unfit = api.grade("sieve", MEDIUM), api.grade("sieve", "ttea/ttan/herk/enud:3333:3333")
    assert (fit.difficulty, fit.reason, fit.measures["cells_before_stuck"]) == ("medium", None, 16)
    assert (unfit.difficulty, unfit.measures, bool(unfit.reason)) == (None, {}, True)


@pytest.mark.parametrize(
    "wrong", [{"count": 0}, {"seed": 1.5}, {"jobs": 0}, {"min_wrods": 3}, {"difficulty": "brutal"}]
)
def test_bad_arguments_raise_input_error(wrong):
    with pytest.raises(api.InputError):
        api.generate("grid", 4, **wrong)


def test_a_banks_stored_seed_makes_the_bank_again():
    made = api.generate("grid", 4, seed=2**53 + 1)
    again = api.generate("grid", 4, seed=made.metadata["seed"])
    assert again.frame.collect().equals(made.frame.collect())


def test_a_board_that_is_not_text_is_bad_input():
    with pytest.raises(api.InputError, match="one string"):
        api.solve("grid", ["abc", "def", "ghi"])
