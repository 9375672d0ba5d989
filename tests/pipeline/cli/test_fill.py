import json
import re

import pytest

from puzzlemill.engine.registry import game_named
from tests.cli import run


def fill(game, pattern, *flags):
    result = run("fill", game, pattern, "--json", "--jobs", 1, *flags)
    return result, [json.loads(line) for line in result.out.splitlines()]


def follows(board, pattern):
    return re.match(pattern.replace("?", "."), board)


@pytest.mark.parametrize(
    ("game", "pattern", "level"),
    [
        ("grid", "snow/????/????/????", "easy"),
        ("grid", "q???x/?????/??z??/?????/j???k", "hard"),
        ("sieve", "snow?/?????/?????/?????/?????", "easy"),
        ("sieve", "??????/?x????/??????/??????/??????/?????k:5?????:???3??", "medium"),
        ("sieve", "?????/?????/?????/?????/?????", "hard"),
    ],
)
def test_it_prints_distinct_boards_as_solve_would(game, pattern, level):
    result, boards = fill(game, pattern, "--difficulty", level, "--count", 4)
    assert result.code == 0
    assert len({game_named(game).canonical(solved["board"]) for solved in boards}) == 4
    for solved in boards:
        assert follows(solved["board"], pattern)
        assert solved["difficulty"] == level
        assert solved == json.loads(run("solve", game, solved["board"], "--json").out)


@pytest.mark.parametrize(
    ("game", "pattern"), [("grid", "snow/????/????/????"), ("sieve", "c???/????/????/???t")]
)
def test_the_seed_decides_the_boards(game, pattern):
    three = fill(game, pattern, "--count", 3)[1]
    assert fill(game, pattern.upper().replace("/", " "), "--count", 2)[1] == three[:2]
    assert fill(game, pattern, "--seed", 2)[1] != three[:1]


def test_it_takes_the_options_of_generate():
    flags = "--include", "frost", "--min-everyday", 150
    (solved,) = fill("grid", "snow/????/????/????", *flags)[1]
    assert solved["board"].startswith("snow")
    assert "frost" in solved["words"]
    assert len(solved["everyday"]) >= 150


def test_too_few_boards_are_printed_before_it_gives_up():
    result, boards = fill("grid", "snow/iule/styi/hpco", "--count", 2)
    assert (result.code, [solved["board"] for solved in boards]) == (1, ["snow/iule/styi/hpco"])
    assert "Found 1 of 2" in result.err


@pytest.mark.parametrize(
    ("game", "pattern", "message"),
    [
        ("grid", "snow/???/????/????", "row 2"),
        ("grid", "sn*w/????/????/????", "'*'"),
        ("grid", "???/???/???", "4x4 and 5x5"),
        ("grid", "eeee/????/????/????", "E on 4 tiles"),
        ("sieve", "????/????/????/???", "Row 4"),
        ("sieve", "????/????/????/????:333:????", "4 row clues"),
        ("sieve", "????/????/????/????:3334:????", "row 4 is 4"),
        ("sieve", "?????/?????/?????/?????/?????:44444:3????", "keep 20 letters"),
        ("hex", "?????", "not hex"),
    ],
)
def test_a_bad_pattern_is_refused_with_the_reason(game, pattern, message):
    result, boards = fill(game, pattern)
    assert (result.code, boards) == (2, [])
    assert message in " ".join(result.err.split())
