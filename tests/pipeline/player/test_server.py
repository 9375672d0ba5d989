import json
import signal
import socket
import subprocess
from dataclasses import replace

import httpx2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from starlette.testclient import TestClient

from puzzlemill.pipeline.banks.bank import Bank, find_bank
from puzzlemill.pipeline.editorial.editing import editing
from puzzlemill.pipeline.editorial.files.calendar import Entry
from puzzlemill.pipeline.player.current import CurrentCatalogue
from puzzlemill.pipeline.player.pages import release
from puzzlemill.pipeline.player.routes import board_address
from puzzlemill.pipeline.player.server import player_app, playtest_app
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon
from tests.banks import rows_of
from tests.browser import make_bank, served_app
from tests.cli import COMMAND, run
from tests.lexicons import builtin_lexicon
from tests.pipeline.player.editor import GRID, TODAY, mirrored


@pytest.fixture
def client(editor):
    return TestClient(served_app(editor.root))


def get_board(client, text, game="grid"):
    return client.get(board_address(game, text).path, params={"board": text})


def practice(client, shelf="grid-4x4"):
    pages = (client.get(f"data/shelves/{shelf}/{page}.json").json() for page in (0, 1))
    return [board for page in pages for board in page]


def test_the_command_listens_on_loopback_and_stops_cleanly(editor):
    command = [*COMMAND, "serve", "--port", "0", "--dir", editor.root]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as server:
        try:
            url = server.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            assert "<title>Puzzlemill</title>" in httpx2.get(url, trust_env=False, timeout=60).text
            server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=60)[1]
            assert server.returncode == 0
        finally:
            server.kill()


def test_with_no_banks_it_says_how_to_make_them(tmp_path):
    result = run("serve", "--dir", tmp_path)
    assert result.code == 2
    assert "puzzlemill build" in result.err


def test_a_port_in_use_is_a_clear_error(editor):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", taken.getsockname()[1], "--dir", editor.root)
    assert result.code == 2
    assert "is in use" in result.err


def test_starting_reads_no_rows(editor, monkeypatch):
    monkeypatch.delattr(Bank, "tables")
    index = TestClient(served_app(editor.root)).get("data/site.json").json()
    assert index["shelves"] == [
        {"name": "grid-4x4", "game": "grid", "size": 4, "kind": "", "pages": 2}
    ]


def test_any_banked_board_has_a_link_by_text_by_mirror_image_and_by_id(editor, client):
    row = editor.rows[-1]
    for text in row["board"], mirrored(row["board"]), row["board"].upper(), row["id"]:
        data = get_board(client, text).json()
        assert (data["id"], data["board"], data["words"]) == (row["id"], row["board"], row["words"])
    assert get_board(client, row["board"], game="sieve").status_code == 404


def test_practice_sets_are_named_and_ordered_for_players(editor, client):
    for difficulty in "hard", "easy":
        make_bank(editor.root, GRID.order(4, difficulty), 1)
    editor.bank.path.with_stem("my_picks").write_bytes(editor.bank.path.read_bytes())
    kinds = [shelf["kind"] for shelf in client.get("data/site.json").json()["shelves"]]
    assert kinds == ["", "easy", "hard", "my picks"]


def test_a_bank_is_played_by_its_own_words_and_recipe(tmp_path):
    usual = builtin_lexicon("grid")
    lexicon = Lexicon.of([w for w in usual.words if len(w) != 3], usual.everyday)
    recipe = json.loads(json.dumps(GRID.recipe).replace('"seconds": 120', '"seconds": 90'))
    bank = make_bank(tmp_path, replace(GRID.order(4), recipe=recipe), 1, lexicon)
    [row] = rows_of(bank)
    data = get_board(TestClient(served_app(tmp_path)), row["board"]).json()
    assert (data["words"], data["seconds"]) == (row["words"], 90)


def test_a_later_day_is_given_away_by_no_route(editor, client):
    editor.schedule({-1: 0, 0: 1, 1: 2})
    tomorrow = editor.rows[2]
    assert list(client.get("data/site.json").json()["days"]) == ["2027-03-14", "2027-03-15"]
    assert client.get("data/days/2027-03-16.json").status_code == 404
    assert practice(client) == editor.boards[3:]
    for text in tomorrow["board"], mirrored(tomorrow["board"]), tomorrow["id"]:
        assert get_board(client, text).status_code == 404
    assert get_board(client, editor.boards[1]).status_code == 200


@pytest.mark.parametrize(
    ("zone", "before", "after"),
    [
        (
            "America/New_York",
            "2027-03-15T03:59Z",
            "2027-03-15T04:30Z",
        ),  # clocks changed on the 14th
        ("America/Chicago", "2027-03-15T04:00Z", "2027-03-15T05:00Z"),
    ],
)
def test_it_moves_to_the_next_day_without_a_restart(editor, monkeypatch, zone, before, after):
    editor.set_zone(zone)
    editor.schedule({-1: 0, 0: 1})
    monkeypatch.setenv("PUZZLEMILL_NOW", before)
    client = TestClient(served_app(editor.root))
    assert client.get("data/days/2027-03-15.json").status_code == 404
    monkeypatch.setenv("PUZZLEMILL_NOW", after)
    [entry] = client.get("data/days/2027-03-15.json").json()
    assert (entry["title"], entry["board"]) == ("Word Grid", editor.boards[1])


def test_a_daily_board_is_labelled_by_its_grade_or_its_goal(editor, client, tiny_banks):
    editor.schedule({0: 0})
    [puzzle] = rows_of(find_bank(Workspace(tiny_banks), "hex-7x7-win2"))
    with editing(editor.workspace) as decisions:
        decisions.put(Entry(TODAY, "hex", "hex", puzzle["board"]))
    kinds = [entry["kind"] for entry in client.get(f"data/days/{TODAY}.json").json()]
    assert kinds == [editor.rows[0]["difficulty"], "win in 2"]


def test_bans_apply_at_once(editor, client):
    editor.schedule({0: 0})
    assert practice(client) == editor.boards[1:]
    editor.ban(editor.word_only_on(0))
    editor.ban(editor.word_only_on(1))
    editor.ban(refused := editor.word_only_on(2), "not-accepted")
    assert client.get("data/days/2027-03-15.json").json() == []
    assert practice(client) == editor.boards[2:]
    assert [get_board(client, text).status_code for text in editor.boards[:2]] == [404, 404]
    words = get_board(client, editor.boards[2]).json()["words"]
    assert set(editor.rows[2]["words"]) - set(words) == {refused}


def test_a_bank_is_offered_until_it_proves_to_have_no_board(editor, client):
    editor.ban_every_board()
    assert len(client.get("data/site.json").json()["shelves"]) == 1
    assert practice(client) == []
    assert client.get("data/site.json").json()["shelves"] == []


def test_a_board_that_fails_the_independent_check_is_not_served(editor, client, monkeypatch):
    editor.ban("zzzcheck")  # a lexicon of its own, so that no earlier verdict stands
    monkeypatch.setattr(GRID.checker, "check", lambda *_: ["A word is missing."])
    assert practice(client) == []


def test_a_rejected_board_does_not_come_back_as_practice(editor, client):
    editor.schedule({3: 0})
    with editing(editor.workspace) as decisions:
        decisions.add_note(decisions.calendar.popitem()[1], "rejected")
    assert practice(client) == editor.boards[1:]


def test_broken_files_are_reported_once_and_the_rest_is_still_served(editor):
    editor.schedule({0: 0, 1: 1})
    warnings = []
    client = TestClient(player_app(CurrentCatalogue(editor.workspace, warnings.append)))
    (editor.workspace.editor / "calendar.csv").write_text("date,slot,board\nsoon,grid,x\n")
    (editor.workspace.banks / "torn.parquet").write_bytes(b"PAR1")
    assert practice(client) == editor.boards[2:]
    assert client.get("data/days/2027-03-15.json").status_code == 200
    assert len(warnings) == 2
    assert "calendar.csv" in warnings[0]
    assert "torn.parquet" in warnings[1]


def test_nothing_outside_its_own_files_is_served(editor, client):
    editor.schedule({1: 0})
    for path in [
        "nowhere",
        "shell/",
        "editor/calendar.csv",
        "out/banks/grid-4x4.parquet",
        "%2e%2e/server.py",
        "shell/..%2f..%2fserver.py",
        "data/shelves/..%2fgrid-4x4/0.json",
        "data/shelves/grid-4x4/2.json",
        "a%00b",
        "x" * 5000,
    ]:
        response = client.get(path)
        assert (response.status_code, "No such page" in response.text) == (404, True), path
    assert client.post("data/site.json").status_code == 405


def test_an_unchanged_file_is_not_sent_twice(client):
    assert "immutable" in client.get(f"{release()}main.js").headers["Cache-Control"]
    for path in "data/site.json", "main.js", "views/sieve/phrases.json":
        first = client.get(path)
        assert first.headers["Cache-Control"] == "no-cache"
        assert client.get(path, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


def test_no_text_in_a_link_breaks_the_server(tiny_banks):
    catalogue = CurrentCatalogue(Workspace(tiny_banks), print).current()

    @settings(max_examples=150)
    @given(st.sampled_from(["grid", "sieve", "hex", "go"]), st.text() | st.text("abqBR.:/34"))
    def check(game, text):
        assert catalogue.board(game, text) is None

    check()


def test_playtesting_plays_whatever_it_is_given():
    def load(game, board):
        if board != "ab/cd":
            raise InputError("No.")
        return {"game": game, "board": board}

    client = TestClient(playtest_app(load))
    assert get_board(client, "ab/cd").json() == {"game": "grid", "board": "ab/cd"}
    assert get_board(client, "ab").status_code == 404
    assert client.get("data/site.json").json()["shelves"] == []


def test_a_day_keeps_the_mode_in_which_it_came_out(editor, client, monkeypatch):
    def modes():
        days = client.get("data/site.json").json()["days"]
        return [client.get(f"data/days/{day}.json").json()[0].get("mode", "") for day in days]

    editor.schedule({-1: 0, 0: 1, 1: 2})
    editor.configure('[slots.grid]\nmode = "find-all"')
    assert modes() == ["", "find-all"]
    editor.schedule({2: 3})
    monkeypatch.setenv("PUZZLEMILL_NOW", "2027-03-17")
    editor.configure()
    assert modes() == ["", "find-all", "find-all", ""]
