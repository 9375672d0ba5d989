"""House rules bind new boards, and only flag those that are already scheduled."""

import json
from itertools import combinations, pairwise

import pytest

from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.banks import search
from puzzlemill.pipeline.banks.bank import find_bank
from puzzlemill.wordlists.builtin.choice import ListChoice, screened_words
from puzzlemill.wordlists.inflections import regular_forms
from tests.editors_folder import GRID_ONLY, NO_HEX, day
from tests.lexicons import builtin_lexicon
from tests.wordlists.test_on_boards import SQUARE_STEPS, shows_or_reads, traces

STRICT = screened_words("strict", ListChoice().source)
SIEVE_ONLY = f'{NO_HEX}[slots.grid]\nweek = "off"\n'
FIRST_PAGE = "site/data/shelves/grid-4x4/0.json"
SEXES = "stre/xelo/pind/egst"
APP = "cseat/loapy/ontto/batpt/sppey:43433:44333"
"""It has one solution in ENABLE1, and another through APP."""


def shown(office, *arguments):
    lines = office.ok("schedule", "show", *arguments, "--json").out.splitlines()
    return [json.loads(line) for line in lines]


def released_calendar(office, *boards):
    lines = [f"{day(offset)},{slot},{board}" for offset, slot, board in boards]
    office.write("editor/calendar.csv", "\n".join(["date,slot,board", *lines]))


def repeats_within(entries, days):
    """Worked out apart from the scheduler: the same word, or a regular form of it."""
    return [
        (a.date, b.date, word)
        for a, b in combinations(entries, 2)
        for word in a.featured
        if (b.date - a.date).days <= days and {word, *regular_forms(word)} & {*b.featured}
    ]


def test_no_new_board_holds_a_screened_word(office):
    office.write("puzzlemill.toml", NO_HEX)
    office.fill(21)
    for entry in office.decisions.entries():
        if entry.game == "grid":
            assert not any(traces(word, entry.board, SQUARE_STEPS) for word in STRICT)
        else:
            assert not any(shows_or_reads(word, entry.board) for word in STRICT)


def test_a_slot_overrides_the_house(office):
    slots = '[slots.loose]\ngame = "grid"\nscreen = "standard"\n'
    office.write(
        "puzzlemill.toml", f'[house]\nscreen = "all"\nspelling = "british"\n{GRID_ONLY}{slots}'
    )
    settings = office.decisions.settings
    assert (settings.slot("grid").house.screen, settings.slot("loose").house.screen) == (
        "all",
        "standard",
    )
    assert settings.slot("loose").house.spelling == "british"
    office.fill(21, "--slot", "loose")
    boards = [entry.board for entry in office.decisions.entries()]
    assert any(traces(word, board, SQUARE_STEPS) for board in boards for word in STRICT)


def test_the_calendar_cannot_go_unscreened(office):
    office.write("puzzlemill.toml", '[house]\nscreen = "none"')
    assert (
        "line 2: `house.screen` must be one of standard, strict, all" in office.run("schedule").err
    )


def test_hidden_words_stay_fresh_however_the_days_are_filled(office):
    office.write("puzzlemill.toml", SIEVE_ONLY)
    office.fill(10, "--from", "+25")
    office.fill(45)
    office.ok("schedule", "replace", "+20")
    entries = office.decisions.entries()
    assert repeats_within(entries, 30) == []
    assert repeats_within(entries, 45)
    for entry in entries:
        assert not any(regular_forms(word) & {*entry.featured} for word in entry.featured)


@pytest.mark.parametrize("patience", [1, pytest.param(None, marks=pytest.mark.slow)])
def test_a_slot_that_runs_out_of_words_keeps_a_shorter_window_and_says_so_once(
    office, monkeypatch, patience
):
    if patience:  # nearly all the time goes on searches that find nothing
        monkeypatch.setattr(
            search, "found_boards", lambda *task, find=search.found_boards: find(*task[:3], 1)
        )
    house = '[house]\nvocabulary = "young"\n'
    office.write("puzzlemill.toml", f"{house}{SIEVE_ONLY}[slots.sieve]\nsize = 4\n")
    assert office.fill(21).err.count("too few words") == 1
    entries = office.decisions.entries()
    window = min(entry.fresh_days for entry in entries if entry.fresh_days is not None)
    assert len(entries) == 21
    assert window >= 7
    assert repeats_within(entries, window) == []
    assert (
        f"Repeated words: none; sieve kept only {window} days" in office.ok("schedule", "check").out
    )


def test_a_new_sieve_is_unique_and_hinted_under_the_grid_dictionary_too(office):
    office.write("puzzlemill.toml", SIEVE_ONLY)
    office.fill(1)
    known = office.decisions.ruleset_of(office.entry(0, "sieve")).lexicon.word_set
    assert known >= {word for word in builtin_lexicon("grid").words if len(word) <= 6}
    assert known >= builtin_lexicon("sieve").word_set


@pytest.mark.parametrize("one_day_at_a_time", [False, True])
def test_the_week_climbs(office, one_day_at_a_time):
    office.write("puzzlemill.toml", NO_HEX)
    for days in range(1, 15) if one_day_at_a_time else [14]:
        office.fill(days)
    office.ok("schedule", "replace", "+3")
    rises = [
        later["effort"] > earlier["effort"]
        for slot in ("grid", "sieve")
        for week in ("today..+6", "+7..+13")
        for earlier, later in pairwise(shown(office, week, slot))
    ]
    assert len(rises) == 24
    assert sum(rises) >= 22


@pytest.mark.parametrize("vocabulary", [pytest.param("common", marks=pytest.mark.slow), "young"])
def test_only_the_houses_words_are_put_forward_but_every_word_scores(office, vocabulary):
    office.write("puzzlemill.toml", f'[house]\nvocabulary = "{vocabulary}"\n{NO_HEX}')
    office.fill(7)
    decisions, familiar = (
        office.decisions,
        builtin_lexicon("hex", vocabulary=vocabulary).everyday_set,
    )
    assert all(familiar.issuperset(entry.featured) for entry in decisions.entries())
    grid = office.entry(0)
    played = decisions.ruleset_of(grid).play(grid.board)
    assert familiar.issuperset(played.everyday)
    assert played.words == game_named("grid").solver.words_on(grid.board, builtin_lexicon("grid"))


def test_new_house_rules_move_no_day_and_flag_what_breaks_them(office):
    office.fill(3)
    before = shown(office)
    office.write("puzzlemill.toml", f'[house]\nvocabulary = "young"\n{GRID_ONLY}')
    for old, new in zip(before, shown(office), strict=True):
        assert {**new, "flags": []} == {**old, "flags": []}
        assert any("outside the house's" in flag for flag in new["flags"])


def test_a_released_board_that_breaks_a_rule_is_flagged_but_goes_out(office):
    office.write("puzzlemill.toml", NO_HEX)
    released_calendar(office, (0, "grid", SEXES), (0, "sieve", APP))
    checked = office.ok("schedule", "check", "--replace")
    assert "Screened words: on 1 board." in checked.out
    assert "SEX" in checked.err
    assert "second solution" in checked.err
    assert [line.split()[-1] for line in office.ok("schedule", "show").out.splitlines()] == [
        "flags",
        "screened",
        "ambiguous",
    ]
    office.ok("publish", office.root / "site", "--practice", 0)
    published = json.loads(office.read(f"site/data/days/{day(0)}.json"))
    assert [board["board"] for board in published] == [SEXES, APP]


def test_check_replaces_the_unlocked_boards_that_break_a_rule(office):
    released_calendar(office, (1, "grid", SEXES))
    office.ok("schedule", "title", "+1", "grid", "A special day")
    assert "Screened words: on 1 board." in office.ok("schedule", "check", "--replace").out
    office.ok("schedule", "title", "+1", "grid", "")
    assert "Add --replace" in office.ok("schedule", "check").err
    assert "Screened words: none." in office.ok("schedule", "check", "--replace").out
    assert office.entry(1).board != SEXES


@pytest.mark.parametrize(
    ("slot", "board", "warning"),
    [("grid", SEXES, "strict screen"), ("sieve", APP, "second solution")],
)
def test_pinning_a_board_that_breaks_a_rule_warns(office, slot, board, warning):
    assert warning in office.ok("schedule", "pin", "+1", slot, board).err
    assert not office.decisions.recheck(office.entry(1, slot)).fault


def test_an_allowed_word_is_not_screened(office):
    office.ok("allow", "nude", "--yes")
    decisions = office.decisions
    forbidden = decisions.house_ruleset(decisions.settings.slot("grid"), 2).lexicon.forbidden
    assert STRICT.difference(forbidden) == {"nude"}


@pytest.mark.parametrize(
    ("house", "slot", "rule"),
    [
        ("", '[slots.grid]\ninclude = "grape"', 'screen = "strict"'),
        ('vocabulary = "young"', "[slots.grid]\nmin_longest = 14", 'vocabulary = "young"'),
    ],
)
def test_an_impossible_mix_is_refused_with_the_rule_that_binds(office, house, slot, rule):
    office.write("puzzlemill.toml", f"[house]\n{house}\n{NO_HEX}{slot}")
    refused = office.run("schedule", "--days", 1)
    assert refused.code == 2
    assert f"The house rule that binds is {rule}" in refused.err


def test_a_theme_word_may_lie_outside_the_vocabulary(office):
    slot = '[slots.sieve]\ninclude = "vain"'
    office.write("puzzlemill.toml", f'[house]\nvocabulary = "young"\n{NO_HEX}{slot}')
    office.fill(1)
    assert "vain" in office.decisions.recheck(office.entry(0, "sieve")).answers


def test_practice_keeps_to_the_house_rules(office):
    office.ok("generate", "grid", "--size", 4, "--count", 40, "--jobs", 1)
    banked = [row.board for row in find_bank(office.workspace, "grid-4x4").boards()]
    clean = [b for b in banked if not any(traces(word, b, SQUARE_STEPS) for word in STRICT)]
    assert clean[:10] != banked[:10]
    office.ok("publish", office.root / "site", "--practice", 10)
    assert json.loads(office.read(FIRST_PAGE)) == clean[:10]


def test_a_practice_board_that_was_out_before_the_rules_still_opens_by_its_link(office):
    office.ok("generate", "grid", "--size", 4, "--count", 40, "--jobs", 1)
    publish = "publish", office.root / "site", "--practice", 10
    office.write("puzzlemill.toml", '[house]\nscreen = "standard"')
    office.ok(*publish)
    files, listed = {*office.root.glob("site/data/boards/grid/*")}, office.read(FIRST_PAGE)
    office.write("puzzlemill.toml", '[house]\nscreen = "strict"')
    office.ok(*publish)
    assert office.read(FIRST_PAGE) != listed
    assert files < {*office.root.glob("site/data/boards/grid/*")}


def test_words_that_are_never_shown_are_listed_apart_from_the_flags(office):
    office.fill(1)
    word = office.entry(0).featured[0]
    office.ok("ban", word, "--tier", "never-shown", "--yes")
    [row] = shown(office)
    assert word in row["unshown"]
    assert not any(word.upper() in flag for flag in row["flags"])
    assert word.upper() in office.ok("schedule", "show", "today", "grid").out.split("could find")[1]
