import json

import pytest

from puzzlemill.pipeline.desk.actions import ACTIONS
from puzzlemill.pipeline.desk.refusals import MAX_REQUEST_BYTES
from tests.browser import served_app
from tests.editors_folder import day
from tests.pipeline.desk.steps import client_of, seen

JSON = {"Content-Type": "application/json"}
ODD_TEXTS = [
    "\ud83d",
    "a\udc00",
    "\0",
    "٢٠٢٧-٠٣",
    "²",
    "ß",
    "İ",
    "../..",
    "9" * 5000,
    "+9999",
    "0000",
]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://example.com"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Content-Type": "text/plain"},
        {"Host": "example.com:8001", "Origin": "http://example.com:8001"},
        {"Host": "127.0.0.1.example.com"},
    ],
)
def test_writes_from_another_origin_or_host_name_are_refused(office, desk, headers):
    fields = seen(office.entry(1))
    assert desk.post("/desk/actions/approve", json=fields, headers=headers).status_code == 403
    assert not office.entry(1).approved
    own = {"Origin": str(desk.base_url).rstrip("/")}
    assert desk.post("/desk/actions/approve", json=fields, headers=own).is_success
    assert office.entry(1).approved


def test_another_host_name_cannot_read_or_frame_the_desk(desk):
    assert desk.get("/desk/views/month", headers={"Host": "example.com"}).status_code == 403
    assert desk.get("/").headers["Content-Security-Policy"] == "frame-ancestors 'none'"


def test_serve_has_none_of_the_desks_routes(office, desk):
    fields = seen(office.entry(1))
    views = [f"views/{name}" for name in ("month", "flags", "board", "bans")]
    serve = client_of(served_app(office.root))
    for path in *views, "picture", "progress", "jobs", "static/main.js":
        assert desk.get(f"/desk/{path}", params=fields).status_code == 200
        assert serve.get(f"/desk/{path}", params=fields).status_code == 404
    for action in ACTIONS:
        assert serve.post(f"/desk/actions/{action}", json=fields).status_code in (404, 405)


def test_a_decision_never_lands_on_a_board_that_the_editor_has_not_seen(office, desk):
    stale = seen(office.entry(1))
    office.ok("schedule", "replace", "+1", "grid")
    before = office.decisions.calendar
    for action in "approve", "reject", "replace":
        assert "Someone else" in desk.post(f"/desk/actions/{action}", json=stale).json()["error"]
    assert not office.changed_since(before)


@pytest.mark.parametrize("body", ["", "[]", "{}", '{"date": 5}', '{"words": "a1", "days": "x"}'])
def test_a_bad_request_is_a_clear_error(office, desk, body):
    for action in ACTIONS.keys() - {"fill"}:
        reply = desk.post(f"/desk/actions/{action}", content=body, headers=JSON)
        assert (reply.status_code, bool(reply.json()["error"])) == (400, True)


def test_a_note_with_half_a_character_or_of_no_end_is_refused(office, desk):
    for note, why in ("Nice \ud83d", "half of a character"), ("a" * MAX_REQUEST_BYTES, "limit"):
        body = json.dumps(seen(office.entry(1)) | {"note": note})
        reply = desk.post("/desk/actions/note", content=body, headers=JSON)
        assert reply.status_code == 400
        assert why in reply.json()["error"]
    assert not office.decisions.notes


@pytest.mark.parametrize("text", ODD_TEXTS, ids=lambda text: ascii(text[:8]))
def test_no_text_in_a_request_breaks_the_desk(office, desk, text):
    read = {
        "note": ["date", "slot", "board", "note"],
        "pin": ["typed", "theme"],
        "title": ["title", "blurb"],
        "complete": ["pattern", "theme", "difficulty", "number"],
        "fill": ["days", "slot"],
        "ban": ["words", "tier", "reason", "inflections", "token"],
    }
    usual = {"days": "+1", "words": "zyzzyva", "tier": "never-shown"}
    for action, names in read.items():
        for name in names:
            body = json.dumps(seen(office.entry(1)) | usual | {name: text})
            reply = desk.post(f"/desk/actions/{action}", content=body, headers=JSON)
            assert reply.status_code < 500, (action, name)
    escaped = "".join(f"%{byte:02x}" for byte in text.encode(errors="surrogatepass"))
    for path in (
        "desk/views/month?days={}",
        "desk/views/board?date={}",
        "desk/picture?date=2027-03-16&slot={}",
        "desk/views/draft?date=2027-03-16&slot=sieve&pattern={}",
        "desk/views/{}",
        "desk/jobs?running={}",
        "desk/static/{}",
        "player/static/{}",
        "player/static/data/boards/grid/0123456789abcdef.json?board={}",
    ):
        assert desk.get(path.format(escaped)).status_code < 500, path


def test_the_desk_follows_the_files_and_names_a_broken_line(office, desk):
    word = office.entry(1).featured[0]
    office.write("editor/bans.csv", f"word,tier\n{word},\n")
    [flag] = desk.get("/desk/views/flags", params={"days": "+1"}).json()[f"{day(1)} grid"][:1]
    assert flag["kind"] == "fails"
    assert desk.post("/desk/actions/approve", json=seen(office.entry(1))).status_code == 409
    office.write("editor/bans.csv", f"word,tier\n{word},sometimes\n")
    assert "bans.csv, line 2" in desk.get("/desk/views/month").json()["error"]
