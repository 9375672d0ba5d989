import json

import pytest

from puzzlemill.pipeline.banks import parquet
from tests.banks import grid_bank, rows_of
from tests.cli import run


@pytest.fixture
def rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(parquet, "ROWS_A_GROUP", 16)
    return rows_of(grid_bank(tmp_path / "out/banks/grid-4x4.parquet", 60))


def listed(*arguments):
    return [json.loads(line) for line in run("list", *arguments, "--json").out.splitlines()]


def test_list_shows_whole_ids_and_boards_and_says_what_it_left_out(rows):
    _, table, message = run("list", "grid-4x4")
    lines = [line.split() for line in table.splitlines()[1:]]
    assert [(line[0], line[-1]) for line in lines] == [(r["id"], r["board"]) for r in rows[:50]]
    assert message.startswith("50 of 60 boards")


def test_list_sorts_across_row_groups_and_lists_by_length(rows):
    best = listed("grid-4x4", "--sort", "points", "--descending", "--limit", 5)
    assert [row["id"] for row in best] == [
        row["id"] for row in sorted(rows, key=lambda row: -row["points"])[:5]
    ]
    by_words = listed("grid-4x4", "--sort", "words", "--limit", 0)
    assert [row["words"] for row in by_words] == sorted(len(row["words"]) for row in rows)


@pytest.mark.usefixtures("rows")
def test_near_misses_get_a_suggestion():
    assert "Did you mean grid-4x4?" in run("list", "grid-4").err
    assert "Did you mean points?" in run("list", "grid-4x4", "--sort", "point").err


def test_show_finds_a_board_by_the_start_of_its_id(rows):
    shown = json.loads(run("show", rows[41]["id"][:8].upper(), "--json").out)
    assert (shown["id"], shown["bank"]) == (rows[41]["id"], "grid-4x4")
    assert shown["words"] == rows[41]["words"]


@pytest.mark.usefixtures("rows")
@pytest.mark.parametrize(("wanted", "named"), [("xyz", "not an id"), ("0" * 16, "No banked board")])
def test_show_refuses_what_it_cannot_find(wanted, named):
    code, _, message = run("show", wanted)
    assert (code, named in message) == (2, True)
