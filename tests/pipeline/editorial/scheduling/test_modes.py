"""A slot's `mode`: the boards of Find them all can be finished, wherever they come from."""

import json

import pytest

from puzzlemill.pipeline.banks.bank import find_bank
from puzzlemill.pipeline.desk.views import month_view
from tests.editors_folder import GRID_ONLY, day

FIND_ALL = (
    f'repeat_days = 0\n[house]\nscreen = "standard"\n{GRID_ONLY}[slots.grid]\nmode = "Find all"\n'
)


def rows(office):
    decisions = office.decisions
    return [decisions.recheck(entry).row for entry in decisions.entries()]


def shown(office):
    return [json.loads(line) for line in office.ok("schedule", "show", "--json").out.splitlines()]


def test_a_week_has_no_dead_tile_and_more_words_each_day(office):
    office.write("puzzlemill.toml", FIND_ALL)
    office.ok("schedule", "--from", "2027-03-22", "--days", 7, "--jobs", 1)
    counts = [row.everyday_count for row in rows(office)]
    assert [row.dead_tiles for row in rows(office)] == [0] * 7
    assert [(count - 32) // 8 for count in counts] == [0, 0, 1, 1, 1, 2, 2]
    assert [each["effort"] for each in shown(office)] == counts == sorted(counts)
    # By the grades of timed play, this week would run from hard to medium.
    listing = office.ok("schedule", "show", "2027-03").out
    assert (listing.count("find them all"), "hard" in listing.split()) == (7, False)
    month = month_view(office.decisions, day(7), day(13))
    assert {place.entry.difficulty for place in month.places} == {"find them all"}


def test_an_unsuitable_board_is_passed_over_in_a_bank_and_flagged_if_pinned(office):
    office.write("puzzlemill.toml", FIND_ALL)
    path = office.workspace.banks / "own.parquet"
    office.ok("generate", "grid", "--size", 4, "--count", 40, "--jobs", 1, "--output", path)
    result = office.run("schedule", "--days", 20, "--bank", "own", "--jobs", 1)
    assert "does not suit find-all" in " ".join(result.err.split())
    assert {(row.dead_tiles, row.everyday_count <= 55) for row in rows(office)} == {(0, True)}

    solved = (
        office.ok("solve", "grid", row.board, "--json")
        for row in find_bank(office.workspace, "own").boards()
    )
    dead = next(each for result in solved if (each := json.loads(result.out))["dead_tiles"])
    assert (
        "a tile in no everyday word"
        in office.ok("schedule", "pin", "+25", "grid", dead["board"]).err
    )


@pytest.mark.parametrize(
    ("game", "advice"), [("grid", "Choose from timed, find-all."), ("sieve", "sieve has no modes.")]
)
def test_an_unknown_mode_is_refused_with_its_line(office, game, advice):
    office.write("puzzlemill.toml", f'[slots.{game}]\nmode = "slow"\n')
    error = " ".join(office.run("schedule", "show").err.split())
    assert "line 2" in error
    assert advice in error
