"""A release brings a trial edition. What was made before it must carry on as it was."""

import json
import shutil
from pathlib import Path

import pytest

from puzzlemill.pipeline import api
from puzzlemill.pipeline.banks.bank import find_bank
from puzzlemill.wordlists.builtin import editions
from puzzlemill.wordlists.builtin.editions import edition_numbered, latest_edition
from tests.banks import rows_of
from tests.editors_folder import EditorsFolder
from tests.lexicons import builtin_lexicon

OLD, TRIAL = latest_edition(), latest_edition() + 1
CHANGES = """
# TEA and SET are on a fair share of all grids.
[add to blocked/not-accepted: unkind]
tea set

[add to reviewed/everyday: 4 letters]
zorb

[remove from blocked/never-shown]
bawdy
"""
GENERATE = "generate", "grid", "--size", 4, "--jobs", 1


@pytest.fixture
def office(tmp_path, monkeypatch):
    return EditorsFolder.opened(tmp_path / "office", monkeypatch)


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    def bring_the_trial_edition():
        folder = Path(shutil.copytree(str(editions._CHANGES), tmp_path / "editions"))
        (folder / f"{TRIAL}.txt").write_text(CHANGES)
        monkeypatch.setattr(editions, "_CHANGES", folder)
        latest_edition.cache_clear()

    yield bring_the_trial_edition
    latest_edition.cache_clear()


def words_in(bank):
    return {word for row in rows_of(bank) for word in row["words"]}


def test_an_edition_is_the_one_before_with_its_changes(upgrade):
    before = builtin_lexicon("grid")
    upgrade()
    after = builtin_lexicon("grid")
    assert before.word_set ^ after.word_set == {"tea", "set", "zorb"}
    assert before.unshown_set ^ after.unshown_set == {"bawdy"}
    assert edition_numbered().blocked("not-accepted")["tea"] == "unkind"
    assert builtin_lexicon("grid", edition=OLD) == before


def test_a_bank_verifies_extends_and_shows_under_its_own_edition(office, upgrade):
    office.ok(*GENERATE, "--count", 40, "--output", office.root / "whole.parquet")
    office.ok(*GENERATE, "--count", 20)
    upgrade()
    assert office.ok("verify", "--jobs", 1).err == ""
    office.ok(*GENERATE, "--count", 40)
    bank = find_bank(office.workspace, "grid-4x4")
    assert bank.origin.lists.edition == OLD
    assert rows_of(bank) == rows_of(find_bank(office.workspace, "whole.parquet"))

    row = next(row for row in rows_of(bank) if "tea" in row["words"])
    assert "tea" in json.loads(office.ok("show", row["id"], "--json").out)["words"]
    office.ok("publish", office.root / "site", "--jobs", 1)
    played = [json.loads(p.read_text()) for p in office.root.glob("site/data/boards/grid/*")]
    assert any("tea" in board["words"] for board in played)


def test_a_bank_of_custom_words_still_extends(office, upgrade):
    words = office.write("words.txt", "\n".join(builtin_lexicon("grid").everyday[::2]))
    office.ok(*GENERATE, "--count", 5, "--words", words)
    upgrade()
    assert "5 of them new" in office.ok(*GENERATE, "--count", 10, "--words", words).out


def test_a_new_bank_takes_the_latest_edition_unless_told(office, upgrade):
    upgrade()
    office.ok(*GENERATE, "--count", 40)
    office.ok(*GENERATE, "--count", 40, "--edition", OLD, "--output", office.root / "old.parquet")
    new, old = (find_bank(office.workspace, name) for name in ("grid-4x4", "old.parquet"))
    assert (new.origin.lists.edition, old.origin.lists.edition) == (TRIAL, OLD)
    assert "tea" in words_in(old) - words_in(new)
    refused = office.run(*GENERATE, "--count", 50, "--edition", OLD)
    assert refused.code == 2
    assert f"was made with edition {TRIAL} of the word lists" in refused.err


def test_build_leaves_older_banks_alone_and_says_how_to_rebuild_them(office, upgrade, monkeypatch):
    for other_step in "_lists", "_studies", "_report":
        monkeypatch.setattr(f"puzzlemill.pipeline.cli.build.{other_step}", lambda *_: None)
    build = "build", "--game", "grid", "--count", 5, "--jobs", 1
    office.ok(*build)
    path = office.workspace.banks / "grid-4x4.parquet"
    before = path.read_bytes()
    upgrade()
    advice = f"puzzlemill build --edition {TRIAL} --force"
    assert advice in office.ok(*build).err
    assert path.read_bytes() == before
    assert advice not in office.ok(*build, *advice.split()[2:]).err
    assert find_bank(office.workspace, "grid-4x4").origin.lists.edition == TRIAL


def test_a_scheduled_board_keeps_its_edition(office, upgrade):
    office.fill(20)
    before = office.decisions
    rows = {entry: before.recheck(entry).row for entry in before.entries()}
    assert any("tea" in row.words or "set" in row.words for row in rows.values())
    upgrade()
    office.fill(21)
    office.fill(22, "--edition", OLD)
    after = office.decisions
    assert {entry: after.recheck(entry).row for entry in after.entries()[:20]} == rows
    assert [office.entry(day).lists.edition for day in (19, 20, 21)] == [OLD, TRIAL, OLD]


def test_solving_and_listing_take_an_edition(office, upgrade):
    upgrade()
    board = "teax/xxxx/xxxx/xxxx"
    assert "tea" not in api.solve("grid", board)["words"]
    assert "tea" in api.solve("grid", board, edition=OLD)["words"]
    assert "zorb" in office.ok("wordlists", "export", "grid").out.split()
    assert "zorb" not in office.ok("wordlists", "export", "grid", "--edition", OLD).out.split()


def test_work_from_a_newer_release_is_refused_by_name(office):
    assert f"no edition {TRIAL}" in office.run(*GENERATE, "--edition", TRIAL).err
    office.fill(1)
    calendar, board = office.read("editor/calendar.csv"), office.entry(0).board
    office.write("editor/calendar.csv", calendar.replace(f"{board},{OLD}", f"{board},{TRIAL}"))
    refused = office.run("schedule", "show")
    assert refused.code == 2
    assert f"line 3: There is no edition {TRIAL}" in refused.err
