from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.pipeline.editorial.files.formats.dates import proven_order, read_date, typed_days
from puzzlemill.wordlists.errors import InputError
from tests.editors_folder import TODAY


@pytest.mark.parametrize(
    "text",
    [
        "2027-03-15",
        "2027/3/15",
        "20270315",
        "15/03/2027",
        "3/15/27",
        "15.03.2027",
        "15-Mar-27",
        "46461",
        "March 15th, 2027",
        "Monday, 15 March 2027",
        "2027-03-15 00:00:00",
        "2027-03-15T00:00:00Z",
        "3/15/2027 12:00 AM",
    ],
)
def test_a_date_that_can_mean_only_one_day_is_read(text):
    assert read_date(text) == TODAY


def test_an_ambiguous_date_is_refused_with_both_readings():
    with pytest.raises(InputError, match="ambiguous: 2027-03-04 or 2027-04-03"):
        read_date("03/04/2027")
    assert read_date("03/04/2027", "day-first") == date(2027, 4, 3)
    assert read_date("04/04/2027") == date(2027, 4, 4)


def test_only_a_column_that_proves_one_order_has_one():
    assert proven_order(["03/04/2027", "13/04/2027"]) == "day-first"
    assert proven_order(["03/04/2027", "2027-04-13"]) == ""
    assert proven_order(["04/13/2027", "13/04/2027"]) == ""


@pytest.mark.parametrize("text", ["", "2027-02-30", "15 March", "2027-W11", "0001-01-01", "####"])
def test_what_is_not_a_day_is_refused(text):
    with pytest.raises(InputError, match="is not a date"):
        read_date(text)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("Tomorrow", "2027-03-16", "2027-03-16"),
        ("today..+6", "2027-03-15", "2027-03-21"),
        ("2028-02", "2028-02-01", "2028-02-29"),
        ("2027-11..2027-12", "2027-11-01", "2027-12-31"),
    ],
)
def test_typed_ranges(text, first, last):
    assert tuple(map(str, typed_days(text, TODAY))) == (first, last)


@given(st.text("0123456789-/.+ :TZwmar٣", max_size=24))
def test_any_text_is_a_range_or_a_clear_error(text):
    with suppress(InputError):
        first, last = typed_days(text, TODAY)
        assert first <= last
