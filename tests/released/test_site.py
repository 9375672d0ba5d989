"""The addresses of the site and of the desk, and the fields at each."""

import json
import subprocess
from contextlib import closing, contextmanager
from functools import partial

import httpx2
import pytest

from puzzlemill.pipeline.desk.app import desk_app
from puzzlemill.pipeline.runtime.workspace import Workspace
from tests.browser import served_app, serving
from tests.cli import COMMAND
from tests.released.pins import (
    BANKS,
    RECORDS,
    assert_kept,
    copy_released_files,
    fields,
    printed,
    records,
)

pytestmark = pytest.mark.core

SLOW = pytest.mark.slow
MANIFEST = ".puzzlemill-site.json"
PLACE = {
    "date": "2027-04-01",
    "slot": "sieve",
    "board": "usled/saray/emore/hhwas/eelmu:43433:34334",
}


@contextmanager
def running(command, folder):
    """Start `serve` or `desk`, and give the address that it prints."""
    line = [*COMMAND, *command.split(), "--port", "0", "--dir", folder]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


def client(url):
    return httpx2.Client(base_url=url, trust_env=False, timeout=300)


@pytest.fixture(scope="module")
def served_url(tmp_path_factory):
    with serving(served_app(copy_released_files(tmp_path_factory.mktemp("served")))) as url:
        yield url


@pytest.fixture(scope="module")
def serve_command_url(tmp_path_factory):
    with running("serve", copy_released_files(tmp_path_factory.mktemp("served"))) as url:
        yield url


@pytest.fixture(
    scope="module",
    params=["served_url", "published_url", pytest.param("serve_command_url", marks=SLOW)],
)
def player(request):
    with client(request.getfixturevalue(request.param)) as player:
        yield player


@contextmanager
def desk_in_this_process(folder):
    app = desk_app(Workspace(folder), 1)
    with closing(app.state.jobs), serving(app) as url:
        yield url


@pytest.fixture(
    scope="module",
    params=[desk_in_this_process, pytest.param(partial(running, "desk --jobs 1"), marks=SLOW)],
    ids=["app", "command"],
)
def desk(request, tmp_path_factory):
    folder = copy_released_files(tmp_path_factory.mktemp("desk"))
    with request.param(folder) as url, client(url) as desk:
        yield desk


def get(host, path, **query):
    return host.get(path, params=query).raise_for_status()


def board_path(game, board):
    """Named by the 64-bit FNV-1a hash of the board's text."""
    key = 0xCBF29CE484222325
    for byte in board.encode():
        key = (key ^ byte) * 0x100000001B3 % 2**64
    return f"data/boards/{game}/{key:016x}.json"


def ungraded(record):
    """The one exception to the pins: a Hexwords puzzle has a difficulty, and the release gave null.

    The grade must be there. It is then put back to null, and every other field is held as it was.
    """
    assert record["difficulty"] in ("easy", "medium", "hard")
    return {**record, "difficulty": None}


def test_the_page_and_the_notices(player):
    assert get(player, "index.html").text == get(player, "").text
    assert get(player, "").headers["content-type"].startswith("text/html")
    assert "SCOWL" in get(player, "notices.txt").text


@pytest.mark.parametrize(
    "path",
    ["data/site.json", "data/days/2027-03-15.json", *(f"data/shelves/{b}/0.json" for b in BANKS)],
)
def test_listings(player, path):
    listing = get(player, path).json()
    if path.startswith("data/days/"):
        listing = [ungraded(each) if each["game"] == "hex" else each for each in listing]
    assert_kept("site-listings", path, listing)


def test_a_day_to_come_is_not_found(player):
    assert player.get("data/days/2027-04-01.json").status_code == 404


@pytest.mark.parametrize("slot", ["grid", "sieve", "hex"])
def test_a_daily_board(player, slot):
    day = get(player, "data/days/2027-03-15.json").json()
    board = next(entry["board"] for entry in day if entry["slot"] == slot)
    data = get(player, board_path(slot, board), board=board).json()
    assert_kept("site-boards", f"daily {slot}", fields(ungraded(data) if slot == "hex" else data))


@pytest.mark.parametrize("bank", ["grid-4x4", "sieve-5x5-hard", "hex-9x9", "hex-9x9-win2"])
def test_a_practice_board(player, bank):
    board = get(player, f"data/shelves/{bank}/0.json").json()[0]
    data = get(player, board_path(bank.split("-")[0], board), board=board).json()
    assert_kept("site-boards", bank, fields(ungraded(data) if bank == "hex-9x9-win2" else data))


def test_links_to_practice_boards_open_under_the_default_house_rules(tmp_path):
    app = served_app(copy_released_files(tmp_path, house=""))
    with serving(app) as url, client(url) as player:
        for bank in BANKS:
            for board in records("site-listings")[f"data/shelves/{bank}/0.json"]:
                path = board_path(bank.split("-")[0], board)
                assert get(player, path, board=board).json()["board"] == board


def test_publishing_over_a_released_site(folder):
    site, manifest = folder / "site", (RECORDS / "site-manifest.json").read_text()
    released = json.loads(manifest)["files"]
    for name in [*released, "CNAME"]:
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text("old")
    (site / MANIFEST).write_text(manifest)

    printed("publish", site, "--practice", 0, "--dir", folder)

    left = {name for name in released if (site / name).exists()}
    assert {"index.html", "data/site.json", "data/days/2027-03-15.json"} <= left
    assert [name for name in left if name.startswith("data/shelves/")] == []
    not_scripts = [name for name in left if name.startswith(("data/", "index.", "notices."))]
    assert [name for name in not_scripts if (site / name).read_text() == "old"] == []
    assert (site / "CNAME").read_text() == "old"


@pytest.mark.parametrize(
    ("path", "query"),
    [
        ("desk/progress", {}),
        ("desk/views/month", {"days": "2027-03"}),
        ("desk/views/flags", {"days": "2027-03"}),
        ("desk/views/board", PLACE),
        ("desk/views/bans", {}),
        ("player/static/data/site.json", {}),
        (f"player/static/{board_path('sieve', PLACE['board'])}", {"board": PLACE["board"]}),
    ],
)
def test_the_desks_views(desk, path, query):
    assert_kept("desk", path, fields(get(desk, path, **query).json()))


def test_the_desk_command_prints_an_address_that_answers(tmp_path):
    with running("desk", tmp_path) as url, client(url) as desk:
        assert get(desk, "").headers["content-type"].startswith("text/html")


def test_the_desks_pages(desk):
    for path, kind in ("", "text/html"), ("player/static/", "text/html"), ("desk/picture", "image"):
        assert get(desk, path, **PLACE).headers["content-type"].startswith(kind)


def test_the_desks_actions(desk):
    def act(name, **form):
        answer = desk.post(f"desk/actions/{name}", json=form)
        assert_kept("desk", f"desk/actions/{name}", fields(answer.raise_for_status().json()))

    def place(date):
        places = get(desk, "desk/views/month", days=date).json()["places"]
        entry = next(each["entry"] for each in places if each["slot"] == "mini")
        return {"date": date, "slot": "mini", "board": entry["board"] if entry else ""}

    act("pin", **place("2027-05-03"), theme="cat")
    act("fill", **place("2027-05-04"), days="2027-05-04")
    for name in "approve", "unapprove", "note", "replace", "reject":
        act(name, **place("2027-05-04"), note="Too plain")
    act("preview", words="stolid", tier="never-shown")
    act("ban", words="zebra", tier="never-shown", reason="A test")
    refused = desk.post("desk/actions/approve", json={})
    assert (refused.status_code, type(refused.json()["error"])) == (400, str)
