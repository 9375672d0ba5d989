"""`sweep`, as an analyst would run it."""

from statistics import mean

import pytest

from tests.banks import rows_of
from tests.browser import make_bank
from tests.cli import run
from tests.pipeline.report.workspaces import SIEVE, read_csv

MEDIUM = "sieve", "--size", 5, "--difficulty", "medium"


def sweep(root, *arguments):
    output = root / "swept"
    result = run("sweep", *arguments, "--count", 20, "--jobs", 1, "--output", output, "--dir", root)
    return result, read_csv(output / "measures.csv") if result.code == 0 else []


def test_a_grid_of_settings_is_measured_once_and_reuses_a_standard_bank(tmp_path):
    standard = rows_of(make_bank(tmp_path, SIEVE.order(5, "medium"), 30))[:20]
    grid = "--vary", "medium.clues.5x5=[3,3],[3, 4]", "--vary", "medium.word_tries=20,40"
    first, rows = sweep(tmp_path, *MEDIUM, *grid)
    filler = {(row["value"], row["value2"]): row for row in rows if row["measure"] == "Filler"}
    assert len(filler) == 4
    assert float(filler["[3,3]", "20"]["mean"]) == 40
    usual = filler["[3, 4]", "40"]
    assert float(usual["mean"]) == pytest.approx(100 * mean(row["filler"] for row in standard))
    assert float(usual["low"]) < float(usual["mean"]) < float(usual["high"])
    assert (usual["key"], usual["n"], usual["published"]) == ("medium.clues.5x5", "20", "32.0")
    assert "the published 32.0%" in (tmp_path / "swept" / "index.html").read_text(encoding="utf-8")
    again, same = sweep(tmp_path, *MEDIUM, *grid)
    assert [result.err.count("already there") for result in (first, again)] == [1, 4]
    assert same == rows
    assert len(list((tmp_path / "out" / "banks").iterdir())) == 1


@pytest.mark.parametrize(
    ("varied", "message"),
    [
        (["medium.word_tries=40,0"], "from 1 to 1,000, not 0"),
        (["medium.word_tries=40,5"], "With medium.word_tries=5"),
        (["medium.word_trys=40"], "Did you mean `word_tries`?"),
        (["medium.filler=decoy,none"], "one of frequency, decoy"),
        (["medium.word_tries"], "KEY=VALUE,VALUE"),
        (["everyday=missing.txt"], "Cannot read missing.txt"),
        (["a=1", "b=1", "c=1"], "one key, or two"),
    ],
)
def test_a_bad_value_is_refused_before_any_work(tmp_path, varied, message):
    result, _ = sweep(tmp_path, *MEDIUM, *(f"--vary={text}" for text in varied))
    assert (result.code, message in result.err) == (2, True), result.err
    assert not list(tmp_path.iterdir())


def test_a_value_with_no_boards_is_reported_and_the_rest_go_on(tmp_path):
    result, rows = sweep(
        tmp_path, "grid", "--size", 4, "--vary", "4x4.max_repeats=1,3,4", "--min-words", 250
    )
    assert "4x4.max_repeats=1: Found 0 of 20 boards" in result.err
    assert [(row["mean"], row["note"]) for row in rows if row["value"] == "1"] == [
        ("", "no boards found")
    ]
    assert all(row["mean"] for row in rows if row["value"] != "1")
    assert "none found" in (tmp_path / "swept" / "index.html").read_text(encoding="utf-8")


@pytest.mark.usefixtures("blank_charts")
def test_a_theme_gives_the_boards_that_generate_would(tmp_path):
    order = "grid", "--size", 4, "--include", "zorb"
    assert run("generate", *order, "--count", 20, "--jobs", 1, "--dir", tmp_path).code == 0
    result, _ = sweep(tmp_path, *order, "--vary", "4x4.min_longest=6")
    assert "20 boards, already there" in result.err
