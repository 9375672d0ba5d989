"""A day's board can have a title and a blurb."""

import json

import pytest

from puzzlemill.pipeline.editorial.files.calendar import Entry
from puzzlemill.pipeline.editorial.scheduling.titles import giveaway
from tests.editors_folder import day

BOARD = "anna/teir/slds/pome"


def told(office, offset):
    row = json.loads(office.ok("schedule", "show", day(offset), "grid", "--json").out)
    return row["title"], row["blurb"]


def test_a_title_is_set_at_pinning_or_later_even_on_a_locked_day(office):
    office.ok("schedule", "pin", "today", "grid", BOARD, "--title", "Fens", "--blurb", "Flat.")
    office.ok("schedule", "approve", "today")
    assert told(office, 0) == ("Fens", "Flat.")
    office.ok("schedule", "title", "today", "grid", "The  fens\n")
    office.ok("schedule", "pin", "today", "grid", BOARD)
    assert told(office, 0) == ("The fens", "Flat.")
    office.ok("schedule", "title", "today", "grid", "--blurb", "")
    assert told(office, 0) == ("The fens", "")
    assert office.entry(0).approved


@pytest.mark.parametrize("title", ["=1+1", "1066", "'=x", '"Né", <b>; #1', "👩‍🚀 day"])
def test_a_title_comes_back_as_it_was_typed(office, title):
    office.ok("schedule", "pin", "+1", "grid", BOARD, f"--title={title}", f"--blurb={title}")
    assert told(office, 1) == (title, title)
    assert ",=" not in office.read("editor/calendar.csv")


@pytest.mark.parametrize(("option", "most"), [("--title", 80), ("--blurb", 500)])
def test_long_text_is_refused_before_anything_is_pinned(office, option, most):
    result = office.run("schedule", "pin", "+1", "grid", "--theme", "tea", option, "x" * (most + 1))
    assert (result.code, f"to {most} characters" in result.err) == (2, True)
    assert not office.decisions.calendar


def test_a_title_leaves_with_its_board_and_comes_back_with_it(office):
    office.ok("schedule", "pin", "+1", "grid", BOARD, "--title", "Fens")
    assert '"Fens" went with the old board' in office.ok("schedule", "replace", "+1", "grid").err
    office.ok("schedule", "pin", "+2", "grid", BOARD)
    assert (told(office, 1), told(office, 2)) == (("", ""), ("Fens", ""))


def test_a_title_that_names_a_theme_word_is_pointed_out(office):
    office.ok("schedule", "pin", "+1", "grid", BOARD, "--theme", "anna")
    assert "see ANNA before" in office.ok("schedule", "title", "+1", "grid", "Anna's day").err
    assert "see ANNA before" in office.ok("schedule", "title", "+1", "grid", "Two Annas").err


def test_a_plural_gives_away_a_theme_word_that_has_an_accent():
    assert "NIÑO" in giveaway(Entry(day(1), "sopa", "grid", BOARD, theme=("niño",), title="Niños"))


def test_a_ban_says_which_titles_it_takes_away(office):
    office.ok("schedule", "pin", "+1", "grid", BOARD, "--theme", "anna", "--title", "Fens")
    result = office.ok("ban", "anna", "--yes")
    assert "pinned, titled" in result.out
    assert '"Fens" went with the old board' in result.err
    assert "The theme ANNA went with the old board" in result.err


def test_an_editors_own_columns_stay_private(office):
    office.write(
        "editor/calendar.csv", f"date,slot,board,title,theme\n{day(1)},grid,{BOARD},Dull,No. 4!\n"
    )
    assert told(office, 1) == ("", "")
    office.ok("schedule", "approve", "+1")
    assert "Dull,No. 4!" in office.read("editor/calendar.csv")
    assert "public_title" not in office.read("editor/calendar.csv")


def test_a_retyped_header_still_names_our_columns(office):
    header = "Date,Slot,Board,Theme words,Public title,PUBLIC-BLURB\n"
    office.write("editor/calendar.csv", f"{header}{day(1)},grid,{BOARD},anna,Fens,'=Flat\n{header}")
    office.ok("schedule", "approve", "+1")
    assert (told(office, 1), office.entry(1).theme) == (("Fens", "=Flat"), ("anna",))
    assert "theme_words,public_title,public_blurb" in office.read("editor/calendar.csv")


def test_an_old_calendars_own_theme_words_stay_private_as_it_grows(office):
    office.write("editor/calendar.csv", f"date,slot,board,Theme words\n{day(1)},grid,{BOARD},4!\n")
    office.ok("schedule", "title", "+1", "grid", "Fens")
    assert (office.entry(1).theme, office.entry(1).cells["Theme words"]) == ((), "4!")
