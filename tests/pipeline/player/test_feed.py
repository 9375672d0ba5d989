"""A published site and the exports, as another program would read them."""

import json

import pytest
from jsonschema import Draft202012Validator

from puzzlemill.engine.registry import GAME_NAMES
from tests.released.pins import copy_released_files, json_lines, printed


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = copy_released_files(tmp_path_factory.mktemp("feed"))
    days = "--through", "2027-03-16"
    printed("publish", root / "site", "--practice", 1, *days, "--dir", root)
    return root


def read(path):
    return json.loads(path.read_bytes())


def strict_validator(root, name):
    """A feed may gain fields, but this site must have none that its own schemas leave out."""
    schema = read(root / f"site/data/schemas/{name}.json")
    Draft202012Validator.check_schema(schema)
    tops = {part.get("$ref", "").rpartition("/")[2] for part in schema["allOf"]}
    for title, record in schema["$defs"].items():
        if record.get("type") == "object" and title not in tops:
            record["additionalProperties"] = False
    return Draft202012Validator({**schema, "unevaluatedProperties": False})


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("site", "site.json"),
        ("day", "days/*"),
        ("shelf", "shelves/*/*"),
        *((f"board-{game}", f"boards/{game}/*") for game in GAME_NAMES),
    ],
)
def test_every_file_meets_its_schema(root, name, pattern):
    validator = strict_validator(root, name)
    files = [read(path) for path in (root / "site/data").glob(pattern)]
    assert files
    for data in files:
        validator.validate(data)
    assert not validator.is_valid({})
    assert not validator.is_valid([{}])


def test_a_day_names_its_boards_files(root):
    for entry in read(root / "site/data/days/2027-03-15.json"):
        assert read(root / "site" / entry["file"])["board"] == entry["board"]


def test_the_calendars_export_has_the_answers_that_players_meet(root):
    rows = json_lines("export", "calendar", "--format", "jsonl", "--dir", root)
    exported = {row["slot"]: row for row in rows if row["date"] == "2027-03-15"}
    day = read(root / "site/data/days/2027-03-15.json")
    played = {entry["slot"]: read(root / "site" / entry["file"]) for entry in day}
    for slot in "grid", "sieve":
        assert exported[slot]["answers"] == played[slot]["words"]
    assert exported["hex"]["answers"][0] in played["hex"]["everyday"]
    assert exported["hex"]["unshown"] == played["hex"]["unshown"]


def test_a_bank_with_no_words_column_says_what_is_never_shown(root):
    [text] = read(root / "site/data/shelves/hex-9x9/0.json")
    boards = map(read, (root / "site/data/boards/hex").iterdir())
    [played] = [board for board in boards if board["board"] == text]
    rows = json_lines("export", "hex-9x9", "--format", "jsonl", "--dir", root)
    assert [row["unshown"] for row in rows if row["board"] == text] == [played["unshown"]]
    assert played["unshown"]
