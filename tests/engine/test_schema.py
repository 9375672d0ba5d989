import pickle
from typing import Annotated, Literal

import pytest
from msgspec import Meta

from puzzlemill.engine.records import about
from puzzlemill.engine.schema import Schema, SchemaError, between, checked


class Range(Schema, frozen=True):
    low: Annotated[int, between(0, 1000)]
    high: int = 9

    def __post_init__(self):
        if self.high < self.low:
            raise SchemaError(("high",), "is below `low`.")


class Table(Schema, frozen=True):
    ranges: dict[Literal["easy", "hard"], Range] | None = None
    flags: Annotated[tuple[bool, ...], Meta(min_length=2, max_length=2)] = ()
    tile: Annotated[str, Meta(pattern="^[a-z]$"), about("one letter")] = "a"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            {"ranges": {"easy": {"low": -1}}},
            "`ranges.easy.low` must be a whole number from 0 to 1,000, not -1.",
        ),
        ({"ranges": {"easy": {"low": 10}}}, "`ranges.easy.high` is below `low`."),
        ({"ranges": {"hard": {}}}, "`ranges.hard.low` is missing."),
        ({"ranges": {"x": {}}}, "`ranges.x` is not a known key. Choose from easy, hard."),
        ({"ranges": 3}, "`ranges` must be a table, not 3."),
        ({"flag": []}, "`flag` is not a known key. Did you mean `flags`?"),
        ({"flags": [True]}, "`flags` must be a list of 2, not [True]."),
        ({"flags": [True, "no"]}, "`flags[1]` must be true or false, not 'no'."),
        ({"tile": "ab"}, "`tile` must be one letter, not 'ab'."),
    ],
)
def test_a_refusal_names_the_key_the_value_and_what_is_allowed(data, message):
    with pytest.raises(SchemaError) as refusal:
        checked(data, Table)
    assert str(refusal.value) == str(pickle.loads(pickle.dumps(refusal.value))) == message


def test_a_refusal_is_not_among_its_own_causes():
    with pytest.raises(SchemaError) as refusal:
        checked({"low": 10}, Range)
    assert refusal.value.__context__.__cause__ is not refusal.value


def test_text_stands_for_a_number_only_if_asked():
    assert checked({"low": "3"}, Range, strict=False) == Range(3)
    with pytest.raises(SchemaError):
        checked({"low": "3"}, Range)
