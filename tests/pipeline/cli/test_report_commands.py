"""`report` and `compare`, as an analyst would run them."""

import re

import pyarrow.parquet as pq
import pytest

from tests.banks import grid_bank
from tests.browser import make_bank
from tests.cli import run
from tests.pipeline.report.workspaces import GRID, SIEVE, changed, figures, read_csv

WRONG_RECIPE = "[sieve.medium]\nclues.5x5 = [3, 3]\n"


@pytest.fixture(scope="module")
def experiment(tmp_path_factory):
    """A folder with a standard bank, and one called `wrong` from a wrong recipe."""
    root = tmp_path_factory.mktemp("experiment")
    recipe, wrong = root / "wrong.toml", root / "out" / "banks" / "wrong.parquet"
    recipe.write_text(WRONG_RECIPE)
    generate = "generate", "sieve", "--size", 5, "--difficulty", "medium", "--count", 60
    for extra in (), ("--recipe", recipe, "--output", wrong):
        result = run(*generate, *extra, "--jobs", 1, "--dir", root)
        assert result.code == 0, result.err
    return root


@pytest.mark.usefixtures("blank_charts")
def test_a_wrong_recipe_misses_the_tables_and_fails_the_check(experiment):
    result = run("report", "wrong", "--check", "--dir", experiment)
    assert result.code == 1
    assert "Missed. Word Sieve: Filler, 5×5 Medium: 40.0%, published 32.0%" in result.out
    assert "wrong is an experiment (changed recipe)" in result.err
    folder = experiment / "reports" / "banks" / "wrong"
    for figure in "Filler", "Readings per line", "Could spell a different word":
        assert figures(folder)["sieve", figure, "5x5 medium"]["verdict"] == "missed"
    text = (folder / "README.md").read_text(encoding="utf-8")
    assert "This is an experiment" in text
    # Even a report on one bank leads with what could have failed, and not with the rules.
    assert re.search(r"Scoreboard\s+Of the \d+ published statistics that were not calibrated", text)
    assert re.search(r"We miss \d+ figures", text)
    assert r"`medium.clues.5x5` is \[3, 3\], not \[3, 4\]" in text


@pytest.mark.usefixtures("blank_charts")
def test_the_standard_recipe_passes_beside_an_experiment(experiment, tmp_path):
    result = run("report", "--check", "--output", tmp_path, "--dir", experiment)
    assert result.code == 0, result.out
    assert "Not held against the published figures: wrong (changed recipe" in result.err
    assert figures(tmp_path)["sieve", "Filler", "5x5 medium"]["measured"] != "40.0"
    assert figures(tmp_path)["sieve", "Filler", "8x8 hard"]["verdict"] == "not measured"
    assert "Described only: changed recipe" in (tmp_path / "index.html").read_text(encoding="utf-8")


@pytest.mark.usefixtures("blank_charts")
def test_a_named_bank_leaves_the_default_report_alone_and_fails_only_if_asked(tmp_path):
    bank = make_bank(tmp_path, changed(GRID.order(4), "4x4", min_everyday=90), 30)
    assert run("report", "--dir", tmp_path).code == 0
    before = (tmp_path / "reports" / "figures.csv").read_bytes()
    result = run("report", bank.path, "--dir", tmp_path)
    assert (result.code, "Missed. Word Grid" in result.out) == (0, True)
    assert (tmp_path / "reports" / "figures.csv").read_bytes() == before


@pytest.mark.usefixtures("blank_charts")
def test_a_tiny_bank_gives_no_figure(tmp_path):
    make_bank(tmp_path, SIEVE.order(4, "easy"), 5)
    result = run("report", "--check", "--dir", tmp_path)
    assert result.code == 0
    assert "sieve-4x4-easy (under 30 boards)" in result.err
    rows = figures(tmp_path / "reports").values()
    assert {(r["verdict"], r["measured"], r["n"]) for r in rows} == {("not measured", "", "")}


@pytest.mark.usefixtures("blank_charts")
def test_a_filtered_bank_is_described_alone(tmp_path):
    bank = make_bank(tmp_path, GRID.order(4, min_words=120), 30)
    result = run("report", bank.name, "--check", "--output", tmp_path / "to", "--dir", tmp_path)
    assert (result.code, result.out) == (0, "No published figure is about these banks.\n")
    text = (tmp_path / "to" / "README.md").read_text(encoding="utf-8")
    assert "made with `--min-words 120`" in text
    assert "What the grids are like" in text


def test_no_banks_measure_nothing_and_replace_no_report(tmp_path):
    first = run("report", "--dir", tmp_path)
    assert (first.code, "could be measured" in first.out) == (0, True)
    again = run("report", "--dir", tmp_path)
    assert (again.code, "is left as it is" in again.err) == (2, True)


def test_one_damaged_byte_is_an_error_and_not_a_figure(tmp_path):
    bank = make_bank(tmp_path, GRID.order(4), 30)
    group = pq.read_metadata(bank.path).row_group(0)
    chunks = (group.column(n) for n in range(group.num_columns))
    chunk = next(each for each in chunks if each.path_in_schema == "word_count")
    data = bytearray(bank.path.read_bytes())
    data[chunk.dictionary_page_offset + chunk.total_compressed_size - 3] ^= 1
    bank.path.write_bytes(data)
    for command in ("report",), ("compare", bank.name, bank.name):
        result = run(*command, "--dir", tmp_path)
        assert (result.code, "damaged" in result.err) == (2, True)
    assert not (tmp_path / "reports").exists()


def test_bad_requests_get_one_line(experiment, tmp_path):
    grid = make_bank(tmp_path, GRID.order(4), 1).path
    for arguments, message in [
        (("report", "wrnog"), "Did you mean wrong?"),
        (("report", "--output", experiment / "wrong.toml"), "is a file"),
        (("compare", "wrong"), "Missing argument"),
        (("compare", "wrong", grid), "Compare two banks of one game."),
    ]:
        result = run(*arguments, "--dir", experiment)
        assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
        assert message in result.err


def test_compare_shows_the_settings_and_measures_that_differ(experiment):
    result = run("compare", "sieve-5x5-medium", "wrong", "--dir", experiment)
    assert result.code == 0
    assert re.search(r"medium\.clues\.5x5 +\[3, 4\] +\[3, 3\]", result.out)
    assert "word_tries" not in result.out
    folder = experiment / "reports" / "compare" / "sieve-5x5-medium-vs-wrong"
    rows = {row["measure"]: row for row in read_csv(folder / "measures.csv")}
    filler = rows["Filler"]
    assert (filler["b"], filler["b_n"], filler["verdict"]) == ("40.00", "60", "higher")
    assert float(filler["difference"]) == pytest.approx(40 - float(filler["a"]), abs=0.011)
    assert 0 < float(filler["difference_low"]) < float(filler["difference_high"])
    assert rows["What-ifs"]["verdict"] == "no clear change"
    assert (folder / "charts" / "filler.svg").read_text() in (folder / "index.html").read_text()


@pytest.mark.usefixtures("blank_charts")
def test_compare_plays_the_computer_levels_that_changed(tmp_path):
    quick = changed(GRID.order(4), "computer.easy", pace_ms=5000)
    a, b = (make_bank(tmp_path, order, 30).path for order in (GRID.order(4), quick))
    result = run("compare", a, b, "--output", tmp_path / "to")
    assert "The banks share 30 boards" in " ".join(result.out.split())
    rows = read_csv(tmp_path / "to" / "measures.csv")
    moved = {row["measure"]: row["verdict"] for row in rows if row["verdict"] != "no clear change"}
    assert moved == {"Easy computer's words": "higher", "Easy computer's points": "higher"}


@pytest.mark.usefixtures("blank_charts")
def test_compare_measures_nothing_on_tiny_banks(tmp_path):
    bank = make_bank(tmp_path, GRID.order(4), 3).path
    result = run("compare", bank, bank, "--output", tmp_path / "to")
    assert "Their settings are the same." in result.out
    rows = read_csv(tmp_path / "to" / "measures.csv")
    assert {(row["verdict"], row["a"]) for row in rows} == {("not measured", "")}


@pytest.mark.usefixtures("blank_charts")
def test_a_game_with_no_chapter_is_compared_by_its_numeric_columns(tmp_path, monkeypatch):
    monkeypatch.setattr("puzzlemill.pipeline.report.games.chapters.find_spec", lambda _: None)
    a, b = (make_bank(tmp_path, GRID.order(size), 10).path for size in (4, 5))
    assert run("compare", a, b, "--output", tmp_path / "to").code == 0
    rows = {row["measure"]: row for row in read_csv(tmp_path / "to" / "measures.csv")}
    assert rows["word_count"]["verdict"] == "higher"


@pytest.mark.usefixtures("blank_charts")
def test_a_seed_past_double_precision_is_exact_on_the_page(tmp_path):
    bank = grid_bank(tmp_path / "bank.parquet", 2, seed=9007199254740993)
    assert run("report", bank.path, "--output", tmp_path).code == 0
    assert ">9007199254740993<" in (tmp_path / "index.html").read_text()
