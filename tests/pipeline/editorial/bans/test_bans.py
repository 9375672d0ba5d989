import pytest

from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.banks.bank import find_bank
from puzzlemill.pipeline.cli import bans as ban_command
from puzzlemill.pipeline.editorial.bans import bank_impact
from puzzlemill.pipeline.editorial.editing import mark_published
from puzzlemill.pipeline.editorial.files.calendar import Place
from puzzlemill.pipeline.editorial.scheduling import scheduler
from tests.banks import rows_of
from tests.editors_folder import NO_HEX, day
from tests.lexicons import builtin_lexicon

# It hides EAR and SAY. With EEW it has two solutions; with VSE it is no longer Easy.
MINI = "ears/vica/sray/eewe:3333:3333"
CAT_GRID = "cats/ereo/nild/gtes"


def tiers(office):
    return {ruling.word: ruling.tier for ruling in office.decisions.rulings}


def bank_holding(office, word):
    """Make a bank of grids, and give the ids of those with the word."""
    office.ok("generate", "grid", "--size", 4, "--count", 400, "--jobs", 1)
    rows = rows_of(find_bank(office.workspace, "grid-4x4"))
    return {row["id"] for row in rows if word in row["words"]}


def test_a_ban_on_cat_offers_cats_and_leaves_cattle(office):
    offer = office.ok("ban", "Cat", "--yes").out
    assert "CATS" in offer
    assert "CATTLE" not in offer
    assert tiers(office) == {"cat": "never-on-a-board"}
    office.ok("ban", "cat", "--inflections", "--reason", "Dog people", "--yes")
    assert {(r.tier, r.reason) for r in office.decisions.rulings} == {
        ("never-on-a-board", "Dog people")
    }
    words = office.decisions.ruleset("grid").lexicon.word_set
    assert ("cat" in words, "cats" in words, "cattle" in words) == (False, False, True)


def test_without_a_terminal_or_a_yes_it_only_previews(office):
    office.ok("schedule", "pin", "+1", "grid", CAT_GRID)
    for more, code in ([], 2), (["--dry-run", "--yes"], 0):
        result = office.run("ban", "cat", *more)
        assert (result.code, f"{day(1)}" in result.out) == (code, True)
        assert not tiers(office)


@pytest.mark.parametrize(("answers", "banned"), [("y\nn\n", 0), ("n\ny\n", 1), ("\ny\n", 4)])
def test_at_a_terminal_it_asks(office, monkeypatch, answers, banned):
    monkeypatch.setattr(ban_command._Manner, "may_ask", True)
    assert office.run("ban", "cat", stdin=answers).code == (0 if banned else 1)
    assert len(tiers(office)) == banned


def test_a_ban_replaces_the_future_days_that_hold_the_word_and_no_others(office):
    office.fill(40)
    for offset in 0, 1:
        office.ok("schedule", "pin", day(offset), "grid", "--theme", "tea", "--force")
    office.ok("schedule", "approve", "today..+39")
    mark_published(office.workspace, [office.entry(1)])
    before = office.decisions
    holding = {e.place for e in before.entries() if "tea" in before.recheck(e).row.words}
    locked = {Place(day(0), "grid"), Place(day(1), "grid")}
    assert holding > locked

    result = office.ok("ban", "tea", "--yes", "--jobs", 1)
    after = office.decisions
    assert office.changed_since(before.calendar) == holding - locked
    assert {e.place for e in after.entries() if not e.approved} == holding - locked
    assert {e.place for e in after.entries() if after.recheck(e).fault} == locked
    assert f"schedule replace {day(1)} grid --force" in result.err
    assert f"{day(1)} grid cannot run. It holds TEA" in office.run("schedule", "status").err
    assert office.run("schedule", "approve", "+1").code == 1


def test_a_mild_ban_refreshes_a_boards_words_and_keeps_it(office):
    office.ok("schedule", "pin", "+1", "grid", CAT_GRID)
    before = office.decisions.calendar
    assert "kept, words refreshed" in office.ok("ban", "cat", "--tier", "not-accepted", "-y").out
    assert not office.changed_since(before)
    words = office.decisions.recheck(office.entry(1)).row.words
    assert ("cat" in words, "cats" in words) == (False, True)


def test_a_ban_that_changes_a_generated_boards_grade_replaces_it(office):
    office.ok("schedule", "+1")
    easy = office.entry(1)
    everyday = office.decisions.recheck(easy).row.everyday_words
    excess = len(everyday) - game_named("grid").recipe["4x4"]["easy_from"] + 1
    result = office.ok("ban", *sorted(everyday, key=len)[:excess], "--tier", "never-shown", "--yes")
    assert "a changed grade" in result.out
    assert "easy to medium" in result.out
    assert (office.entry(1).difficulty, office.entry(1).id != easy.id) == ("easy", True)


@pytest.mark.parametrize(
    ("command", "effect"),
    [
        ("allow eew", "a second solution (EEW)"),
        ("allow vse", "a changed grade (VSE)"),
        ("ban ear --tier never-shown", "a hidden word (EAR)"),
        ("ban eew", "a word that a line can spell (EEW)"),
        ("ban vica", "a word that a line can spell (VICA)"),
    ],
)
def test_a_word_that_spoils_a_sieve_is_found(office, command, effect):
    office.write("puzzlemill.toml", f"{NO_HEX}[slots.sieve]\nsize = 4")
    office.ok("schedule", "pin", "+1", "sieve", MINI)
    office.ok("schedule", "pin", "+2", "sieve", "usled/saray/emore/hhwas/eelmu:43433:34334")
    before = office.decisions.calendar
    assert effect in office.ok(*command.split(), "--yes").out
    assert office.changed_since(before) == {Place(day(1), "sieve")}
    assert effect in office.decisions.notes[-1].note
    assert office.run("schedule", "pin", "+3", "sieve", MINI).code == 1


def test_banked_sieves_that_gain_a_solution_are_all_found(office):
    office.ok("generate", "sieve", "--size", 4, "--difficulty", "easy", "--count", 30, "--jobs", 1)
    sieve, rows = game_named("sieve"), rows_of(find_bank(office.workspace, "sieve-4x4-easy"))
    words = {
        row["board"][start : start + 3] for row in rows for start in (0, 1, 5, 6, 10, 11, 15, 16)
    }
    words |= {
        line[n::5][i : i + 3]
        for line in (r["board"][:19] for r in rows)
        for n in range(4)
        for i in (0, 1)
    }
    lines = office.ok("allow", *words, "--yes", "--all-boards").out.splitlines()
    lexicon = office.decisions.ruleset("sieve").lexicon
    solutions = {
        r["id"]: sieve.solver.solve(r["board"], lexicon, sieve.recipe, {}).solutions for r in rows
    }
    named = {line.split()[0] for line in lines if "  a second solution (" in line}
    assert named == {board_id for board_id, count in solutions.items() if count == 2} != set()


@pytest.mark.parametrize("word", ["tea", "quit"])
def test_the_preview_names_banked_boards_and_the_banks_stay_as_they_were(office, word):
    holding = bank_holding(office, word)
    path = office.workspace.banks / "grid-4x4.parquet"
    saved = path.read_bytes()
    shown = office.ok("ban", word, "--all-boards", "--yes").out
    assert {line.split()[0] for line in shown.splitlines() if line.startswith("    ")} == holding
    assert f"grid-4x4: {len(holding)} with a traceable word, of 400" in shown
    assert path.read_bytes() == saved
    assert word in builtin_lexicon("grid").word_set
    office.ok("schedule", "--days", 20, "--bank", "grid-4x4", "--jobs", 1)
    assert not holding & {entry.id for entry in office.decisions.entries()}


def test_a_large_bank_is_sampled_and_a_damaged_one_named(office, monkeypatch):
    bank_holding(office, "tea")
    office.write("out/banks/broken.parquet", "not a bank")
    monkeypatch.setattr(bank_impact, "BOARDS_MEASURED", 10)
    shown = office.ok("ban", "tea", "--yes").out
    assert "10 with a traceable word, of the first" in shown
    assert "broken: not examined" in shown


def test_rulings_are_listed_overruled_and_lifted(office):
    office.ok("ban", "cat", "dog", "--inflections", "--yes")
    office.ok("allow", "dog", "zorb", "zq", "--reason", "Fine", "--yes")
    assert "dog" in office.decisions.ruleset("grid").lexicon.everyday_set
    assert {"zorb", "zq"} & office.decisions.ruleset("sieve").lexicon.word_set == {"zorb"}
    assert "zorb" in office.ok("ban", "--list").out
    assert "already so" in office.ok("allow", "zorb").out
    office.ok("ban", "--lift", "cat", "dog", "zorb", "zq", "--inflections", "--yes")
    assert not tiers(office)
    assert office.run("ban", "--lift", "cat", "--yes").code == 2


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbfNULL\r\n\r\n  True \r\n# pets\r\ncaf\xc3\xa9\r\n",
        'null\n"TRUE"\nCafé\n'.encode("utf-16"),
        "word;score\nnull;50\ntrue;25\ncafé;50\n".encode("cp1252"),
        "My bans\nWord\tTier\tReason\nnull\t\tx\ntrue\tNot accepted\t\ncafé\n".encode(),
        "tier,word\nnot-accepted,null\n,true\n,café\n".encode(),
        "null,not-accepted\ntrue\ncafé\n".encode(),
    ],
)
def test_a_ban_file_applies_whole_however_it_was_saved(office, saved):
    office.ok("ban", "--file", office.write("mine.txt", saved), "--tier", "not-accepted", "--yes")
    assert tiers(office) == dict.fromkeys(["null", "true", "cafe"], "not-accepted")


def test_a_ban_files_skipped_lines_are_named(office):
    result = office.ok("ban", "--file", office.write("mine.txt", "cat\nr2d2\ndog\n"), "--yes")
    assert "mine.txt, line 2" in result.err
    assert set(tiers(office)) == {"cat", "dog"}


def test_a_ban_typed_into_the_file_is_caught_by_check(office):
    office.fill(3)
    word = office.entry(2).featured[0]
    office.write("editor/bans.csv", f"{word.upper()};50\n")
    assert office.run("schedule", "check").code == 1
    office.ok("schedule", "check", "--replace")
    assert word not in office.decisions.recheck(office.entry(2)).row.words


def test_an_interrupted_ban_is_saved_and_the_same_command_finishes_it(office, monkeypatch):
    def interrupt(_task):
        raise KeyboardInterrupt

    office.ok("schedule", "pin", "+1", "grid", CAT_GRID)
    with monkeypatch.context() as patched:
        patched.setattr(scheduler, "find_boards", interrupt)
        assert office.run("ban", "cat", "--yes").code != 0
    assert office.decisions.recheck(office.entry(1)).fault
    assert "1 board still to replace" in office.ok("ban", "cat", "--yes").out
    assert not office.decisions.recheck(office.entry(1)).fault
