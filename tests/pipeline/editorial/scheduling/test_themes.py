"""A theme word need not be on any list, and counts on its own board alone."""

import json

import pytest

from puzzlemill.engine.sieve.board import read_board
from puzzlemill.pipeline import api
from puzzlemill.pipeline.banks.bank import all_banks, open_bank
from puzzlemill.pipeline.editorial.recheck import recheck
from puzzlemill.pipeline.player.rechecks import play_data
from tests.editors_folder import day

ORDERS = {"grid": ("--size", 4), "sieve": ("--size", 5, "--difficulty", "easy")}
both_games = pytest.mark.parametrize("game", ORDERS)


def shown(office, offset, slot):
    return json.loads(office.ok("schedule", "show", day(offset), slot, "--json").out)


def themed_bank(office, game, *more, count=2):
    result = office.ok("generate", game, *ORDERS[game], "--count", count, "--jobs", 1, *more)
    [bank] = all_banks(office.workspace)
    return bank, result


@both_games
def test_a_name_goes_from_a_bank_to_the_calendar_and_the_player(office, game):
    bank, made = themed_bank(office, game, "--include", "Ely")
    assert "ELY is on no word list" in made.err
    assert not bank.origin.custom_lists
    assert "no faults" in office.ok("verify", "--jobs", 1).out
    assert "1 of them new" in themed_bank(office, game, "--include", "ely", count=3)[1].out

    first, second = all_banks(office.workspace)[0].boards(0, 2)
    office.ok("schedule", "pin", day(1), game, first.id)
    office.ok("schedule", "pin", day(40), game, second.board)
    bank.path.unlink()
    for offset in 1, 40:
        assert shown(office, offset, game)["theme"] == ["ely"]
        entry = office.entry(offset, game)
        ruleset = office.decisions.ruleset_of(entry)
        played = play_data(recheck(entry.board, ruleset).row, ruleset)
        assert played["theme"] == ["ely"]
        assert "ely" in played.get("everyday", played["words"])
    assert not (office.root / "editor/rulesets").exists()


@both_games
def test_a_pinned_theme_changes_no_other_day_and_moves_with_its_board(office, game):
    office.fill(2, "--slot", "grid")
    before = office.decisions.calendar
    pinned = office.ok("schedule", "pin", day(7), game, "--theme", "Ely")
    assert "ELY is on no word list" in pinned.err
    entry = office.entry(7, game)
    assert office.changed_since(before) == {entry.place}
    assert "ely" not in office.decisions.ruleset_of(office.entry(1)).lexicon.word_set

    office.ok("schedule", "remove", day(7), game)
    office.ok("schedule", "pin", day(14), game, entry.id)
    assert office.entry(14, game).theme == ("ely",)
    office.ok("schedule", "check")


def test_a_pinned_sieve_never_shows_its_theme_word_whole(office):
    for offset in range(1, 9):
        office.ok("schedule", "pin", day(offset), "sieve", "--theme", "fish", "--size", 5)
        board = read_board(office.entry(offset, "sieve").board)
        assert not any("fish" in line for line in board.lines)


def test_a_message_is_pinned_at_its_own_size_and_solved_with_its_theme(office):
    asked = "--theme", "you ely", "--in-order", "--size", 6
    assert office.run("schedule", "pin", day(7), "grid", *asked[:3]).code == 2
    office.ok("schedule", "pin", day(7), "sieve", *asked)
    board = office.entry(7, "sieve").board
    solved = json.loads(office.ok("solve", "sieve", board, "--theme", "Ely,you", "--json").out)
    assert solved["size"] == 6
    assert [word for word in solved["words"][:6] if word in ("ely", "you")] == ["you", "ely"]
    assert api.grade("sieve", board, theme=["ely", "you"]).difficulty
    assert api.grade("sieve", board).reason


def test_a_board_is_pinned_from_a_pool(office):
    words = {"rose", "fern", "ivy", "moss", "seed", "hoe", "pot", "soil"}
    pool = office.write("garden.txt", "\n".join([*sorted(words), "greenhouse"]))
    asked = "--pool", pool, "--pool-min", 2
    assert "loses GREENHOUSE" in office.ok("schedule", "pin", day(7), "sieve", *asked).err
    entry = office.entry(7, "sieve")
    assert set(entry.theme) == words.intersection(entry.featured)
    assert len(entry.theme) >= 2
    assert "cannot be made with --pool" in office.run("schedule", "pin", "+7", "grid", *asked).err


def test_a_typed_board_can_be_given_its_theme(office):
    board = "anna/teir/slds/pome"
    absent = office.run("schedule", "pin", day(1), "grid", board, "--theme", "anna, ouse")
    assert (absent.code, "does not hold OUSE" in absent.err) == (2, True)
    office.ok("schedule", "pin", day(1), "grid", board, "--theme", "anna")
    assert "anna" in office.decisions.recheck(office.entry(1)).row.everyday_words


@both_games
@pytest.mark.parametrize("tier", ["never-on-a-board", "not-accepted", "never-shown"])
def test_a_banned_word_is_no_theme(office, game, tier):
    office.write("editor/bans.csv", f"word,tier\nely,{tier}\n")
    result = office.run("schedule", "pin", day(1), game, "--theme", "ely")
    assert (result.code, "it is blocked" in result.err) == (2, True)


@both_games
@pytest.mark.parametrize("word", ["shit", "coon", "crap"])
def test_a_blocked_word_is_no_theme(office, game, word):
    result = office.run("generate", game, *ORDERS[game], "--include", word)
    assert (result.code, "it is blocked" in result.err) == (2, True)


def test_a_slip_is_pointed_out_and_a_rare_word_is_not(office):
    _, made = themed_bank(office, "grid", "--include", "hoiday", "--include", "adze")
    assert "Did you mean HOLIDAY?" in made.err
    assert "ADZE" not in made.err
    pinned = office.ok("schedule", "pin", "+1", "grid", "todi/elwi/oyal/skss", "--theme", "diwali")
    assert "Check its spelling" in pinned.err  # DIAL is too much shorter to be what was meant


@pytest.mark.parametrize(("edition", "is_everyday"), [(1, False), (2, True)])
def test_the_first_edition_leaves_a_rare_word_rare_so_that_its_banks_extend(
    office, edition, is_everyday
):
    path = office.root / "bank.parquet"
    order = "generate", "grid", "--size", 4, "--include", "adze", "--output", path, "--jobs", 1
    office.ok(*order, "--edition", edition)
    office.ok(*order, "--count", 2)
    rows = open_bank(path).scan().collect()["everyday_words"].to_list()
    assert ["adze" in words for words in rows] == [is_everyday] * 2
