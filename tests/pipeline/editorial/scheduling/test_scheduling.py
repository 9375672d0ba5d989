import json
import shutil
from itertools import combinations

import pytest

from puzzlemill.pipeline.banks.bank import find_bank
from puzzlemill.pipeline.editorial.editing import mark_published
from puzzlemill.pipeline.editorial.files.calendar import Place
from puzzlemill.pipeline.editorial.scheduling import actions, scheduler
from puzzlemill.pipeline.editorial.scheduling.scheduler import Scheduler
from tests.banks import rows_of
from tests.editors_folder import GRID_ONLY, NO_HEX, EditorsFolder, day


def turned(board):
    return "/".join("".join(row) for row in zip(*board.split("/")[::-1], strict=True))


def make_bank(office, count, *more):
    path = office.workspace.banks / "own.parquet"
    office.ok(
        "generate", "grid", "--size", 4, "--count", count, "--jobs", 1, "--output", path, *more
    )
    return rows_of(find_bank(office.workspace, "own"))


def test_a_week_runs_from_gentle_to_hard_in_every_slot(office):
    office.write("puzzlemill.toml", f'{NO_HEX}[slots.mini]\ngame = "sieve"\nsize = 4\n')
    office.fill(7)
    week = ["easy", "easy", "medium", "medium", "medium", "hard", "hard"]
    grades = {
        s: [office.entry(n, s).difficulty for n in range(7)] for s in ("grid", "sieve", "mini")
    }
    assert grades == {"grid": week, "sieve": week, "mini": [*week[:5], "medium", "medium"]}
    assert office.entry(0, "mini").board.count("/") == 3
    assert not any(entry.approved for entry in office.decisions.entries())
    assert "21 boards: no faults" in office.ok("schedule", "check").out


def test_a_slot_has_its_own_days_and_options(office):
    week = '["off", "off", "off", "off", "off", "gentle", "off"]'
    office.write(
        "puzzlemill.toml", f"{GRID_ONLY}[slots.grid]\nweek = {week}\nsize = 5\nmin_longest = 8"
    )
    office.fill(14)
    entries = office.decisions.entries()
    assert [entry.date for entry in entries] == [day(5), day(12)]
    assert all(len(e.board) == 29 and len(e.featured[0]) >= 8 for e in entries)


@pytest.mark.parametrize(
    "arguments",
    [
        ["--from", "2027-04-01", "--to", "2027-04-03"],
        ["2027-04-01", "2027-04-03"],
        ["2027-04-01..+19"],
        ["--days", "3", "2027-04-01"],
    ],
)
def test_ways_to_name_a_range(office, arguments):
    office.ok("schedule", *arguments)
    assert [entry.date for entry in office.decisions.entries()] == [day(17), day(18), day(19)]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--from", "+3", "--to", "+1"], "before it starts"),
        (["--from", "03/04/2027"], "ambiguous"),
        (["--to", "+3", "--days", "3"], "either --to or --days"),
        (["--to", "2099-01-01"], "limit of 3,660 days"),
        (["--slot", "maxi"], "no slot called 'maxi'"),
        (["--bank", "nowhere"], "no bank called nowhere"),
        (["show"], "The calendar is empty"),
    ],
)
def test_bad_usage_is_one_line_and_makes_nothing(office, arguments, said):
    result = office.run("schedule", *arguments)
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert said in result.err
    assert not office.decisions.calendar


def test_boards_come_from_a_private_seed_and_not_from_the_banks(office, tmp_path_factory):
    banked = {row["id"] for row in make_bank(office, 50)}
    other = EditorsFolder(tmp_path_factory.mktemp("other"))
    other.write("puzzlemill.toml", GRID_ONLY)
    ids = []
    for each in office, other:
        each.fill(5)
        ids.append({entry.id for entry in each.decisions.entries()})
    assert len(ids[0] | ids[1] | banked) == 60
    assert (other.workspace.editor / "seed.txt").stat().st_mode & 0o077 == 0


def test_no_puzzle_twice_and_no_long_word_again_too_soon(office):
    office.write("puzzlemill.toml", f"repeat_days = 90\n{GRID_ONLY}")
    office.fill(120)
    read = office.decisions
    words = {e: set(read.recheck(e).featured) for e in read.entries()}
    assert len({entry.id for entry in words}) == 120
    for one, other in combinations(words, 2):
        if (other.date - one.date).days <= 90:
            assert not [word for word in words[one] & words[other] if len(word) >= 5]


def test_workers_change_nothing(office, tmp_path_factory, monkeypatch):
    other = EditorsFolder.opened(tmp_path_factory.mktemp("other"), monkeypatch)
    office.fill(12)
    other.ok("schedule", "--days", 12, "--jobs", 2)
    assert other.read("editor/calendar.csv") == office.read("editor/calendar.csv")


def test_replacing_extending_and_losing_the_banks_move_no_other_day(office):
    make_bank(office, 200)
    office.fill(30, "--bank", "own")
    before = office.decisions.calendar
    office.ok("schedule", "replace", day(9))
    assert office.changed_since(before) == {Place(day(9), "grid")}
    before = office.decisions.calendar
    make_bank(office, 10, "--seed", 5, "--force")
    shutil.rmtree(office.workspace.out)
    office.fill(32)
    assert office.changed_since(before) == {Place(day(30), "grid"), Place(day(31), "grid")}
    office.ok("schedule", "check")


def test_a_bank_gives_each_days_grade_and_never_wraps_round(office):
    office.write("puzzlemill.toml", f'repeat_days = 0\n[house]\nscreen = "standard"\n{GRID_ONLY}')
    banked = {row["id"]: row["difficulty"] for row in make_bank(office, 12)}
    result = office.run("schedule", "--days", 60, "--bank", "own", "--jobs", 1)
    assert (result.code, "The bank own has run out" in result.err) == (1, True)
    entries = office.decisions.entries()
    assert sorted(entry.id for entry in entries) == sorted(banked)
    assert all(banked[e.id] == "easy" for e in entries if e.date.weekday() == 0)
    assert {entry.source for entry in entries} == {"own"}


def test_a_rejected_board_never_comes_back(office):
    [row] = make_bank(office, 1)
    office.ok("schedule", "pin", "+1", "grid", row["id"][:8])
    office.ok("schedule", "reject", "+1", "grid", "--note", "Dull")
    assert office.entry(1).id != row["id"]
    assert office.run("schedule", "+2", "--bank", "own").code == 1
    assert (
        "rejected"
        in office.run("schedule", "pin", "+3", "grid", turned(row["board"]), "--force").err
    )
    [note] = map(json.loads, office.ok("schedule", "notes", "--json").out.splitlines())
    assert (note["action"], note["note"], note["id"]) == ("rejected", "Dull", row["id"])


def test_a_turned_or_mirrored_board_is_the_same_puzzle(office):
    office.fill(2)
    board = office.entry(1).board
    for copy in turned(board), "/".join(row[::-1] for row in board.split("/")):
        result = office.run("schedule", "pin", "+40", "grid", copy)
        assert (result.code, f"already on the calendar: {day(1)}" in result.err) == (2, True)
    typed_in = f"{day(40)},grid,,,,,,,{turned(board)}\n"
    office.write("editor/calendar.csv", office.read("editor/calendar.csv") + typed_in)
    result = office.run("schedule", "check")
    faults, _audit = result.out.split("\n\n")
    assert (result.code, faults) == (1, f"{day(40)} grid: The same puzzle runs on {day(1)} grid.")
    office.ok("schedule", "check", "--replace")
    assert office.entry(1).board == board
    assert office.entry(40).id != office.entry(1).id


@pytest.mark.parametrize(
    ("slot", "board", "code"),
    [
        ("sieve", "ttea/ttan/herk/enud:3333:3333", 1),
        ("grid", "xxxx/xxxx/xxxx/xxxx", 1),
        ("grid", "abc/d", 2),
        ("grid", "0123abcd", 2),
    ],
)
def test_a_board_is_verified_before_it_is_pinned(office, slot, board, code):
    assert office.run("schedule", "pin", "+1", slot, board).code == code
    assert not office.decisions.calendar


def test_pinning_a_theme_and_then_the_replaced_board_again(office):
    office.fill(3)
    old = office.entry(2)
    office.ok("schedule", "pin", "+2", "grid", "--theme", "Snow, ICE")
    assert {"snow", "ice"} <= set(office.decisions.recheck(office.entry(2)).row.words)
    assert office.entry(2).source == "pinned"
    office.ok("schedule", "pin", "+2", "grid", old.id)
    assert office.entry(2).board == old.board


def test_a_refused_theme_names_no_option_that_pin_lacks(office):
    result = office.run("schedule", "pin", "+2", "grid", "--theme", "iraq")
    assert (result.code, "a Q without a U" in result.err) == (2, True)
    assert "--" not in result.err


def test_a_day_is_a_draft_until_approved_and_so_is_its_replacement(office):
    office.fill(4)
    office.ok("schedule", "approve", "+1..+2")
    assert [entry.approved for entry in office.decisions.entries()] == [False, True, True, False]
    assert len(office.ok("schedule", "show", "--drafts", "--json").out.splitlines()) == 2
    office.ok("schedule", "replace", "+1", "grid")
    assert not office.entry(1).approved


@pytest.mark.parametrize("offset", [0, 2])
@pytest.mark.parametrize("command", ["replace", "reject", "remove", "pin --theme snow"])
def test_a_day_that_has_come_or_is_published_is_locked_unless_forced(office, command, offset):
    office.fill(3)
    mark_published(office.workspace, [office.entry(2)])
    before, arguments = (
        office.decisions.calendar,
        ["schedule", *command.split(), day(offset), "grid"],
    )
    result = office.run(*arguments)
    assert (result.code, "is locked" in result.err) == (2, True)
    assert not office.changed_since(before)
    assert not office.decisions.notes
    office.ok(*arguments, "--force")
    assert office.changed_since(before) == {Place(day(offset), "grid")}


def test_an_interrupted_run_keeps_its_days_and_carries_on(office, monkeypatch):
    def a_week_then_stop(task, calls=[], find=scheduler.find_boards):  # noqa: B006
        calls.append(task)
        if len(calls) > 1:
            raise KeyboardInterrupt
        return find(task)

    with monkeypatch.context() as patched:
        patched.setattr(scheduler, "find_boards", a_week_then_stop)
        result = office.run("schedule", "--days", 10, "--jobs", 1)
    assert result.code != 0
    assert "keeping the 7 new boards" in result.err
    before = office.decisions.calendar
    office.fill(10)
    assert office.changed_since(before) == {Place(day(n), "grid") for n in range(7, 10)}


def test_decisions_made_during_a_search_are_respected(office):
    office.fill(2)
    entry = office.entry(1)

    def approve_meanwhile(_settled, _total):
        actions.approve(office.workspace, [entry])

    outcome = actions.replace_boards(Scheduler(office.workspace, 1, approve_meanwhile), [entry])
    assert "Someone else" in outcome.failures[entry.place]
    assert (office.entry(1).board, office.entry(1).approved) == (entry.board, True)


def test_status_warns_at_four_days_and_is_plain_at_none(office, monkeypatch):
    assert "The calendar is empty" in office.run("schedule", "status").err
    office.fill(10)
    assert f"10 days left: {day(0)} to {day(9)}" in office.ok("schedule", "status").out
    for offset, left, said in (6, "4 days left", "running low"), (10, "0 days left", "has run out"):
        monkeypatch.setenv("PUZZLEMILL_NOW", str(day(offset)))
        result = office.run("schedule", "status")
        assert (result.code, left in result.out, said in result.err) == (1, True, True)
    assert "There is no board" in office.run("schedule", "show", "today").err


def test_status_counts_up_to_the_first_gap_and_from_a_later_start(office):
    office.ok("schedule", "+10..+29", "--jobs", 1)
    assert "20 days left" in office.ok("schedule", "status").out
    office.ok("schedule", "remove", "+13")
    assert f"{day(13)} has no grid board" in office.run("schedule", "status").err


def test_show_draws_one_board_with_its_notes(office):
    office.fill(2)
    office.ok("schedule", "note", "+1", "grid", "A good one")
    shown = office.ok("schedule", "show", "tomorrow", "GRID").out
    assert all(text in shown for text in (office.entry(1).featured[0], "Note: A good one", "draft"))
