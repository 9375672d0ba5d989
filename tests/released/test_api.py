"""`puzzlemill.pipeline.api`: its names, its signatures, and the plain values that it gives."""

import inspect
import json

import polars as pl
import pytest

from puzzlemill.pipeline import api
from tests.released.pins import (
    BANKS,
    RELEASED_LISTS,
    assert_kept,
    assert_order_kept,
    fields,
    records,
)
from tests.released.test_site import ungraded
from tests.released.test_solve import GRID, HEX_PUZZLE, SIEVE, SMALL_GRID

FUNCTIONS = ["generate", "grade", "open_bank", "solve"]


def test_names():
    assert {*FUNCTIONS, "Bank", "Grade", "InputError", "ShortfallError"} <= set(api.__all__)
    assert all(hasattr(api, name) for name in api.__all__)
    assert issubclass(api.InputError, ValueError)
    assert issubclass(api.ShortfallError, RuntimeError)


@pytest.mark.parametrize("name", [*FUNCTIONS, "Bank", "Grade"])
def test_signatures(name):
    found = {}
    for place, each in enumerate(inspect.signature(getattr(api, name)).parameters.values(), 1):
        given = f"argument {place}" if each.kind is each.POSITIONAL_OR_KEYWORD else each.kind.name
        required = each.default is each.empty
        found[each.name] = f"{given}, {'no default' if required else f'default {each.default!r}'}"
    assert_kept("api", name, found)
    added = found.keys() - records("api")[name].keys()
    assert [key for key in added if found[key].endswith("no default")] == []


@pytest.mark.parametrize(
    ("case", "board", "options"),
    [
        ("grid classic", SMALL_GRID, {"scoring": "classic"}),
        ("grid paths", SMALL_GRID, {"paths": True}),
        ("sieve medium explained", SIEVE, {"explain": True}),
        ("hex puzzle explained", HEX_PUZZLE, {"explain": True}),
    ],
)
def test_solve_gives_the_commands_line_as_a_plain_dict(case, board, options):
    solved = api.solve(case.split()[0], board, **options, **RELEASED_LISTS)
    assert_kept("solve-answers", case, json.loads(json.dumps(solved)))
    assert_kept("api", f"solve {case}", fields(solved))


@pytest.mark.parametrize(
    ("game", "board", "difficulty"),
    [("grid", GRID, "easy"), ("sieve", SIEVE, "medium"), ("hex", HEX_PUZZLE, "medium")],
)
def test_grade_gives_plain_measures(game, board, difficulty):
    grade = api.grade(game, board, **RELEASED_LISTS)
    assert (grade.difficulty, grade.reason) == (difficulty, None)
    measures = ungraded(grade.measures) if game == "hex" else grade.measures
    assert_kept("api", f"grade {game}", fields(measures))


def test_an_unfit_board_has_a_reason_and_no_measures():
    grade = api.grade("sieve", "ttea/ttan/herk/enud:3333:3333", **RELEASED_LISTS)
    assert (grade.difficulty, type(grade.reason), grade.measures) == (None, str, {})


def test_generate_gives_the_commands_rows():
    bank = api.generate("grid", 4, "hard", count=2, **RELEASED_LISTS)
    rows = records("seeds")["grid --size 4 --count 2 --difficulty hard"]["rows"]
    assert bank.frame.collect()["board"].to_list() == [row["board"] for row in rows]


@pytest.mark.parametrize("name", BANKS)
def test_open_bank(folder, name):
    bank = api.open_bank(name, folder=folder)
    assert isinstance(bank, api.Bank)
    assert isinstance(bank.frame, pl.LazyFrame)
    assert (type(bank.metadata), bank.metadata["seed"]) == (dict, "9007199254740993")
    assert_order_kept("columns", f"{name}.jsonl", bank.frame.collect().columns)


def test_bad_input_raises_input_error():
    with pytest.raises(api.InputError):
        api.solve("grid", "abc/de")
