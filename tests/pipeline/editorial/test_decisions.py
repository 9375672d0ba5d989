from dataclasses import replace
from datetime import date

import pytest

from puzzlemill.pipeline.editorial.editing import editing
from puzzlemill.wordlists.errors import InputError
from tests.editors_folder import GRID_ONLY

CAT_GRID = "cats/ereo/nild/gtes"
HOUSE = f'timezone = "Asia/Tokyo"\n{GRID_ONLY}[slots.big]\ngame = "grid"\nsize = 5\n'


def files(office):
    return {path.name: path.read_bytes() for path in office.workspace.editor.glob("*.csv")}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("schedule --from 2199-12-30 --days 5", "1990 to 2199"),
        (f"schedule pin 2200-01-01 grid {CAT_GRID}", "1990 to 2199"),
        (f"ban {'z' * 10_001} --no-inflections --yes", "could not be read back"),
        ("schedule note +1 grid bad\ud800", "broken character"),
        ("schedule reject +1 grid --note \udcff", "broken character"),
        ("schedule approve +1 --note \udcff", "broken character"),
        ("ban cat --reason \udcff --yes", "broken character"),
    ],
    ids=range(7),
)
def test_what_the_files_cannot_hold_is_refused(office, command, cause):
    office.fill(2)
    before, result = files(office), office.run(*command.split())
    assert (result.code, cause in result.err, files(office)) == (2, True, before)


def test_no_file_is_written_unless_all_can_be_read_back(office):
    office.fill(1)
    before, entry = files(office), office.entry(0)
    with pytest.raises(InputError, match="read back"), editing(office.workspace) as decisions:  # noqa: PT012
        decisions.add_note(entry, "noted", "Fine")
        decisions.put(replace(entry, date=date(2200, 1, 1)))
    assert files(office) == before


@pytest.mark.parametrize("name", ["calendar.csv", "bans.csv", "notes.csv", "seed.txt"])
@pytest.mark.parametrize("marker", ["<<<<<<< HEAD", '"<<<<<<< HEAD";;;'])
def test_conflict_markers_name_the_merge_and_the_command(office, name, marker):
    office.write(f"editor/{name}", f"# A comment\n{marker}\n=======\n>>>>>>> main\n")
    said = office.run("schedule", "--days", 1).err
    assert f"{name}, line 2: a Git merge is unfinished" in said
    assert "puzzlemill schedule merge" in said


def test_emptied_settings_are_noticed_until_they_are_put_right(office):
    office.write("puzzlemill.toml", HOUSE)
    office.fill(9)
    assert not office.ok("schedule", "show").err
    office.write("puzzlemill.toml", "")
    for command in "approve +1", "approve +2", "show", "status":
        result = office.run("schedule", *command.split())
        assert result.err.count("made under other settings") == 1
    assert office.read("editor/last-settings.toml") == HOUSE
    office.write("puzzlemill.toml", HOUSE)
    assert not office.ok("schedule", "status").err


def test_a_new_zone_or_a_lost_slot_is_noticed_until_the_calendar_next_changes(office):
    office.write("puzzlemill.toml", HOUSE)
    office.fill(9)
    office.write("puzzlemill.toml", GRID_ONLY)
    gone = "the slot big and the time zone Asia/Tokyo"
    assert gone in office.ok("schedule", "status").out
    assert gone in office.ok("schedule", "approve", "+1").err
    assert not office.ok("schedule", "show").err


def test_a_locked_day_keeps_its_approval_unless_forced(office):
    office.fill(2)
    office.ok("schedule", "approve", "today..+1")
    assert "is locked" in office.run("schedule", "approve", "today..+1", "--undo").err
    assert (office.entry(0).approved, office.entry(1).approved) == (True, True)
    office.ok("schedule", "approve", "+1", "--undo")
    office.ok("schedule", "approve", "today", "--undo", "--force")
    assert (office.entry(0).approved, office.entry(1).approved) == (False, False)


def test_a_pin_says_when_it_changes_the_days_level(office):
    office.ok("schedule", "+2..+3")
    medium = office.entry(2).board
    office.ok("schedule", "remove", "+2..+3")
    said = office.ok("schedule", "pin", "+5", "grid", medium).err
    assert "Saturday's grid is usually 4x4 hard, and this board is 4x4 medium" in said
    office.ok("schedule", "remove", "+5")
    assert "level" not in office.ok("schedule", "pin", "+3", "grid", medium).err
