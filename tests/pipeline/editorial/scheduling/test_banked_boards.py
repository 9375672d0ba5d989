"""A board from a bank answers to the same rules as one that is made for its day."""

import json

import pytest

from puzzlemill.pipeline.banks.bank import find_bank
from tests.editors_folder import GRID_ONLY, NO_HEX, day
from tests.lexicons import builtin_lexicon

HEX_ONLY = '[house]\nscreen = "standard"\n[slots.grid]\nweek = "off"\n[slots.sieve]\nweek = "off"\n'
LOOSE = f'repeat_days = 0\n[house]\nscreen = "standard"\n{GRID_ONLY}'


def generate(office, game, size, count, *more):
    path = office.workspace.banks / "own.parquet"
    office.ok(
        "generate", game, "--size", size, "--count", count, "--jobs", 1, "--output", path, *more
    )
    return list(find_bank(office.workspace, "own").boards())


def fill_from_bank(office, days):
    return office.run("schedule", "--days", days, "--bank", "own", "--jobs", 1)


def flags(office):
    lines = office.ok("schedule", "show", "--json").out.splitlines()
    return [flag for line in lines for flag in json.loads(line)["flags"]]


def own_words(office):
    return office.write("words.txt", "\n".join(builtin_lexicon("grid").words[1:]))


def test_a_puzzle_that_leans_on_a_short_word_is_passed_over_and_flagged_if_pinned(office):
    office.write("puzzlemill.toml", f"repeat_days = 0\n{HEX_ONLY}")
    banked = generate(office, "hex", 7, 8, "--win-in", 2)
    assert "lean on a word of under 3 letters" in fill_from_bank(office, 8).err
    entries = office.decisions.entries()
    assert min(len(word) for entry in entries for word in entry.featured) >= 3
    assert flags(office) == []

    left = min({row.id for row in banked} - {entry.id for entry in entries})
    assert "asks for 3 letters or more" in office.ok("schedule", "pin", "+9", "hex", left).err
    assert office.ok("schedule", "show", "+9").out.split()[-1] == "short"

    office.write("puzzlemill.toml", f"repeat_days = 0\n{HEX_ONLY}[slots.hex]\nmin_letters = 0\n")
    assert flags(office) == []
    fill_from_bank(office, 9)
    assert len(office.decisions.entries()) == len(banked)


def test_a_day_takes_its_grade_under_the_houses_words(office):
    office.write("puzzlemill.toml", f'repeat_days = 0\n[house]\nvocabulary = "young"\n{GRID_ONLY}')
    generate(office, "grid", 4, 300)
    assert fill_from_bank(office, 21).code == 0
    week = ["easy"] * 2 + ["medium"] * 3 + ["hard"] * 2
    assert [entry.difficulty for entry in office.decisions.entries()] == week * 3


def test_no_house_rule_is_blamed_for_a_bank_that_the_same_command_used_up(office):
    office.write("puzzlemill.toml", f"repeat_days = 0\n{GRID_ONLY}")
    generate(office, "grid", 4, 3, "--screen", "strict", "--difficulty", "easy")
    refusal = fill_from_bank(office, 7).err
    assert "Every board of that kind has been used." in refusal
    assert "house rule" not in refusal


def test_the_house_rule_that_bars_the_rest_of_a_bank_is_named(office):
    generate(office, "grid", 4, 3, "--include", "grape")
    refusal = " ".join(fill_from_bank(office, 1).err.split())
    assert 'The house rule that binds is screen = "strict"' in refusal


def test_practice_is_named_when_it_has_used_a_bank_up(office):
    office.write("puzzlemill.toml", LOOSE)
    generate(office, "grid", 4, 4)
    office.ok("publish", office.root / "site")
    assert "4 boards for practice" in " ".join(fill_from_bank(office, 1).err.split())


@pytest.mark.parametrize("command", ["pin", "fill"])
def test_a_research_bank_reaches_no_day(office, command):
    [row] = generate(office, "grid", 4, 1, "--words", own_words(office), "--screen", "none")
    if command == "pin":
        refusal = office.run("schedule", "pin", "+1", "grid", row.id)
    else:
        refusal = fill_from_bank(office, 1)
    assert (refusal.code, "only for research" in refusal.err) == (2, True)
    assert office.decisions.entries() == []


def test_a_bank_of_the_editors_own_words_is_not_flagged_for_its_vocabulary(office):
    office.write("puzzlemill.toml", f'[house]\nvocabulary = "young"\n{GRID_ONLY}')
    generate(office, "grid", 4, 1, "--words", own_words(office), "--screen", "strict")
    assert fill_from_bank(office, 1).code == 0
    assert flags(office) == []


def test_a_british_board_is_not_flagged_where_any_spelling_will_do(office):
    slots = f'{NO_HEX}[slots.grid]\nweek = "off"\n'
    office.write("puzzlemill.toml", f'[house]\nspelling = "british"\n{slots}')
    office.ok("schedule", "pin", day(1), "sieve", "--theme", "tyre")
    office.write("puzzlemill.toml", slots)
    assert flags(office) == []
