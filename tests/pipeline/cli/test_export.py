import csv
import io
import json

import pytest

from tests.banks import grid_bank, rewrite, rows_of
from tests.cli import run

AWKWARD = ["constructor", "nan", "null", "true"]


@pytest.fixture
def bank(tmp_path):
    return grid_bank(tmp_path / "bank.parquet", 12)


def csv_rows(bank):
    return list(csv.DictReader(io.StringIO(run("export", bank.path, "--format", "csv").out)))


def test_json_lines_hold_the_rows_exactly(bank, tmp_path):
    assert run("export", bank.path, "--output", tmp_path / "bank.jsonl").code == 0
    lines = (tmp_path / "bank.jsonl").read_text().splitlines()
    rows = [json.loads(line) for line in lines]
    unshown = [row.pop("unshown") for row in rows]
    assert rows == rows_of(bank)
    assert unshown == [[w for w in row["words"] if w in bank.metadata["unshown"]] for row in rows]
    assert any(unshown)


@pytest.mark.core
def test_csv_holds_every_row_with_its_words(bank):
    exported = [(row["id"], row["words"].split(";"), int(row["points"])) for row in csv_rows(bank)]
    assert exported == [(row["id"], row["words"], row["points"]) for row in rows_of(bank)]


def test_words_that_look_like_values_survive_from_a_list_to_each_format(tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(AWKWARD))
    (tmp_path / "loose.toml").write_text("[grid.5x5]\nmin_everyday = 0\nmin_longest = 0\n")
    lists = "--words", tmp_path / "words.txt", "--recipe", tmp_path / "loose.toml"
    themes = [argument for word in AWKWARD for argument in ("--include", word)]
    path = tmp_path / "bank.parquet"
    assert run("generate", "grid", "--size", 5, *lists, *themes, "--output", path).code == 0
    assert json.loads(run("export", path, "--format", "jsonl").out)["words"] == AWKWARD
    assert ";".join(AWKWARD) in run("export", path).out


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1"])
def test_a_spreadsheet_takes_no_text_for_a_formula(bank, text):
    rewrite(bank.path, lambda rows: rows[0].update(board=text, words=[text], points=-1))
    row = csv_rows(bank)[0]
    assert (row["board"], row["words"], row["points"]) == (f"'{text}", f"'{text}", "-1")


def test_the_spreadsheet_format_keeps_text_that_looks_like_a_value(bank):
    texts = ["12e4567890123456", "0012345678901234", "true", "=1+1", '1"&A1&"', "12ab", "café"]
    rewrite(bank.path, lambda rows: [r.update(id=t) for r, t in zip(rows, texts, strict=False)])
    assert run("export", bank.path).out.startswith("id,")
    printed = run("export", bank.path, "--format", "spreadsheet").out
    rows = list(csv.DictReader(io.StringIO(printed)))
    formulas = [f'="{text}"' for text in texts[:3]]
    assert [row["\ufeffid"] for row in rows[:7]] == [*formulas, "'=1+1", *texts[4:]]
    assert rows[0]["size"] == "4"
    solved = run("solve", "grid", "--file", "-", "--json", stdin=printed).out.splitlines()
    assert [json.loads(line)["board"] for line in solved] == [row["board"] for row in rows]


def test_a_bank_is_never_exported_over(bank):
    before = bank.path.read_bytes()
    assert run("export", bank.path, "--output", bank.path).code == 2
    assert bank.path.read_bytes() == before


def test_a_bank_under_any_name_is_not_exported_over(bank):
    path = bank.path.rename(bank.path.with_suffix(".dat"))
    before = path.read_bytes()
    assert run("export", path, "--output", path).code == 2
    assert path.read_bytes() == before


def test_csv_is_not_passed_off_as_a_workbook(bank, tmp_path):
    code, _, message = run("export", bank.path, "--output", tmp_path / "bank.xlsx")
    assert (code, ".csv" in message) == (2, True)
