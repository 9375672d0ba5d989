"""A bank's board keeps that bank's words and recipe, wherever it is shown.

The bank's words are English spelt backwards, so any path that fell back on the built-in lists
would give other answers.
"""

import json
import shutil
import subprocess
from dataclasses import replace
from unittest import mock

import pytest
from pypdf import PdfReader
from starlette.testclient import TestClient

from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.banks.bank import find_bank
from puzzlemill.pipeline.desk.app import desk_app
from puzzlemill.pipeline.drawing.svg import board_svg
from puzzlemill.pipeline.player.routes import board_address
from puzzlemill.wordlists.lexicon import Lexicon
from tests.banks import rows_of
from tests.browser import make_bank, served_app
from tests.editors_folder import GRID_ONLY, EditorsFolder, day
from tests.lexicons import builtin_lexicon

SECONDS = 77


@pytest.fixture(scope="module")
def bank_path(tmp_path_factory):
    words = [word[::-1] for word in builtin_lexicon("grid").everyday if "q" not in word]
    grid = game_named("grid")
    recipe = {**grid.recipe, "4x4": {**grid.recipe["4x4"], "seconds": SECONDS}}
    return make_bank(
        tmp_path_factory.mktemp("bank"),
        replace(grid.order(4), recipe=recipe),
        12,
        Lexicon.of(words, words),
    ).path


@pytest.fixture
def bank(office, bank_path):
    office.write(f"out/banks/{bank_path.name}", bank_path.read_bytes())
    return find_bank(office.workspace, bank_path.stem)


def row_of(bank, board):
    return next(row for row in rows_of(bank) if row["board"] == board)


def longest(row):
    return max(row["words"], key=len)


def assert_played(data, row):
    assert (data["words"], data["seconds"]) == (row["words"], SECONDS)


def assert_printed(office, row, *wanted):
    office.ok("print", *wanted)
    answers = PdfReader(office.root / "puzzles.pdf").pages[-1].extract_text()
    assert set(row["words"]) <= set(answers.replace(",", " ").split())


def assert_on_the_site(office, row):
    path, query = board_address("grid", row["board"]).path, {"board": row["board"]}
    assert_played(TestClient(served_app(office.root)).get(path, params=query).json(), row)
    office.ok("publish", office.root / "site", "--jobs", 1)
    assert_played(json.loads(office.read(f"site/{path}")), row)


def assert_scheduled(office, row):
    """The row's board is today's."""
    assert "no faults" in office.ok("schedule", "check").out
    assert longest(row) in office.ok("schedule", "show", "today", "grid").out.lower()
    assert_printed(office, row, "today")
    assert_printed(office, row, row["id"])
    assert str(day(0)) in office.ok("ban", longest(row), "--dry-run").out
    desk = TestClient(desk_app(office.workspace), base_url="http://127.0.0.1")
    place = {"date": str(day(0)), "slot": "grid", "board": row["board"]}
    assert longest(row) in desk.get("/desk/views/board", params=place).text.lower()
    played = desk.get(f"/player/static/{board_address('grid', row['board']).path}", params=place)
    assert_played(played.json(), row)
    assert_on_the_site(office, row)


def test_in_its_bank(office, bank):
    office.write("puzzlemill.toml", '[house]\nscreen = "standard"\n')
    row = rows_of(bank)[0]
    assert json.loads(office.ok("show", row["id"], "--json").out)["words"] == row["words"]
    exported = office.ok("export", bank.name, "--format", "jsonl").out
    assert json.loads(exported.splitlines()[0])["words"] == row["words"]
    assert_printed(office, row, "--bank", bank.name, "--count", 1)
    assert_printed(office, row, row["id"])
    assert row["id"] in office.ok("ban", longest(row), "--dry-run").out
    with mock.patch("puzzlemill.pipeline.report.sections.banks.board_svg", wraps=board_svg) as draw:
        office.ok("report", bank.name)
    assert draw.call_args.args[1].words == row["words"]
    assert_on_the_site(office, row)


def test_scheduled_from_the_bank_and_cloned_without_it(office, bank, tmp_path_factory):
    office.fill(2, "--bank", bank.name)
    row, clone = (
        row_of(bank, office.entry(0).board),
        EditorsFolder(tmp_path_factory.mktemp("clone")),
    )
    git = "git", "-c", "user.name=E", "-c", "user.email=e@example.com", "-c", "core.autocrlf=true"
    for line in "init", "add editor puzzlemill.toml", "commit -m Two", f"clone . {clone.root}":
        subprocess.run([*git, *line.split()], cwd=office.root, check=True, capture_output=True)
    assert len(list(clone.root.glob("editor/rulesets/*"))) == 1
    assert_scheduled(clone, row)


@pytest.mark.parametrize("typed", ["id", "board"])
def test_pinned_and_then_moved_when_the_bank_is_gone(office, bank, typed):
    row = rows_of(bank)[3]
    office.ok("schedule", "pin", "+5", "grid", row[typed], *["--bank", bank.name] * (typed != "id"))
    shutil.rmtree(office.workspace.out)
    office.ok("schedule", "remove", "+5")
    office.ok("schedule", "pin", "today", "grid", row[typed])
    assert_scheduled(office, row)


def test_a_board_that_replaces_it_does_not_inherit_its_words(office, bank):
    office.fill(2, "--bank", bank.name)
    office.ok("schedule", "replace", "+1", "grid")
    assert (bool(office.entry(0).ruleset), office.entry(1).ruleset) == (True, "")


@pytest.mark.parametrize("spoilt", ["", '{"game": "grid"}', None, "edited"])
def test_a_lost_or_changed_copy_is_named_and_the_bank_restores_it(office, bank, spoilt):
    office.fill(1, "--bank", bank.name)
    [path] = office.root.glob("editor/rulesets/*")
    if spoilt is None:
        path.unlink()
    else:
        path.write_text(path.read_text().replace(" tac ", " ") if spoilt == "edited" else spoilt)
    code, _, message = office.run("publish", office.root / "site", "--practice", 0)
    assert (code, path.name in message) == (2, True)
    office.ok("schedule", "pin", "today", "grid", office.entry(0).id, "--bank", bank.name)
    office.ok("schedule", "check")


def test_a_standard_bank_and_a_released_line_need_no_copy(office, bank):
    standard = make_bank(office.root, game_named("grid").order(4), 12)
    board = rows_of(standard)[0]["board"]
    office.write(
        "editor/calendar.csv", f"date,slot,source,board\n{day(0)},grid,{bank.name},{board}\n"
    )
    office.fill(2, "--bank", standard.name)
    assert "ruleset" not in office.read("editor/calendar.csv")
    assert not (office.root / "editor/rulesets").exists()
    assert office.decisions.ruleset_of(office.entry(0)).lexicon == builtin_lexicon(
        "grid", edition=1
    )


@pytest.mark.parametrize(("edition", "house"), [(1, ""), (2, 'spelling = "british"')])
def test_a_board_that_is_moved_keeps_its_edition_and_lists(office, edition, house):
    office.write("puzzlemill.toml", f"{GRID_ONLY}[house]\n{house}\n")
    office.fill(2, "--edition", edition)
    moved = office.entry(1)
    office.ok("schedule", "remove", "+1")
    office.write("puzzlemill.toml", GRID_ONLY)
    office.ok("schedule", "pin", "+5", "grid", moved.id)
    assert (office.entry(5).lists, office.entry(5).featured) == (moved.lists, moved.featured)


def test_publishing_names_the_banks_that_share_a_board_under_other_words(office):
    order, everyday = game_named("grid").order(4), builtin_lexicon("grid").everyday
    standard, site = make_bank(office.root, order, 10), office.root / "site"
    assert "shares boards" not in office.ok("publish", site).err
    own = make_bank(office.root, order, 4, Lexicon.of(everyday, everyday))
    assert f"{standard.name} shares boards with {own.name}" in office.ok("publish", site).err
    shared = json.loads(office.read(f"site/data/shelves/{own.name}/0.json"))[0]
    played = json.loads(office.read(f"site/{board_address('grid', shared).path}"))
    assert played["words"] == row_of(own, shared)["words"]
