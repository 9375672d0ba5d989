"""Dates as people type them and as spreadsheets save them. None is ever guessed."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

from puzzlemill.wordlists.errors import InputError

DATE_ORDERS = ("day-first", "month-first")
YEARS = range(1990, 2200)

_SPREADSHEET_EPOCH = date(1899, 12, 30)
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+")
_TIME_OF_DAY = re.compile(r"[t ]+\d\d?:\d\d(:\d\d(\.\d+)?)?\s*([ap]m|z|utc|[+-]\d\d:?\d\d)?$")
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th)\b")
_SERIAL = re.compile(r"(\d{5})([.,]0+)?")
_YEAR_LAST = re.compile(r"(\d\d?) (\d\d?) (\d\d|\d{4})")
_PLAIN_FORMS = (
    "%Y %m %d",
    *(
        form.format(month=month, year=year)
        for form in ("%d {month} {year}", "{month} %d {year}")
        for month in ("%b", "%B")
        for year in ("%Y", "%y")
    ),
    "%Y %b %d",
)


@lru_cache(maxsize=2**13)
def readings(text: str) -> dict[str, date]:
    """The date that a text stands for under each of `DATE_ORDERS` that can read it."""
    found = {order: day for order, day in _readings(text.strip().lower()) if day.year in YEARS}
    return dict.fromkeys(DATE_ORDERS, found[""]) if "" in found else found


def _readings(text: str) -> Iterator[tuple[str, date]]:
    if serial := _SERIAL.fullmatch(text):
        yield "", _SPREADSHEET_EPOCH + timedelta(int(serial[1]))
        return
    text = _ORDINAL.sub("", _TIME_OF_DAY.sub("", _WEEKDAY.sub("", text)))
    if "w" not in text:  # an ISO week is not a day
        with suppress(ValueError):
            yield "", date.fromisoformat(text)
            return
    text = " ".join(re.split(r"[\s,./-]+", text)).strip().replace("sept ", "sep ")
    if parts := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, parts.groups())
        for order, (day, month) in zip(
            DATE_ORDERS, [(first, second), (second, first)], strict=True
        ):
            with suppress(ValueError):
                yield order, date(year + 2000 if year < 100 else year, month, day)
        return
    for form in _PLAIN_FORMS:
        with suppress(ValueError):
            yield "", datetime.strptime(text, form).date()
            return


def proven_order(texts: Iterable[str]) -> str:
    """The order that a column's own dates prove, as 25/12/2026 does. Empty if none, or both."""
    proofs = {next(iter(found)) for found in map(readings, texts) if len(found) == 1}
    return proofs.pop() if len(proofs) == 1 else ""


def read_date(text: str, order: str = "") -> date:
    found = readings(text)
    days = sorted(set(found.values()))
    if not days:
        for _, day in _readings(text.strip().lower()):
            if str(day.year) in text:
                _in_range(day)
        raise InputError(f"{text[:40]!r} is not a date. Write it as year-month-day: 2027-03-15.")
    if len(days) == 1:
        return days[0]
    if order:
        return found[order]
    raise InputError(
        f"The date {text} is ambiguous: {days[0]} or {days[1]}? Write it as year-month-day, "
        'or put date_order = "day-first" or "month-first" in puzzlemill.toml.'
    )


def typed_date(text: str, today: date, order: str = "") -> date:
    """A date on the command line, which may also be `today`, `tomorrow`, `yesterday` or `+3`."""
    word = text.strip().lower()
    offset = {"yesterday": "-1", "today": "+0", "tomorrow": "+1"}.get(word, word)
    if re.fullmatch(r"[+-]\d{1,4}", offset):
        return _in_range(today + timedelta(int(offset)))
    return read_date(text, order)


def typed_days(text: str, today: date, order: str = "") -> tuple[date, date]:
    """The first and last day of a date, a month (`2027-03`) or a range (`today..+6`)."""
    if ".." in text:
        start, end = text.split("..", 1)
        return day_range(typed_days(start, today, order)[0], typed_days(end, today, order)[1])
    if re.fullmatch(r"\d{4}-(0?[1-9]|1[0-2])", text.strip()):
        first = read_date(f"{text.strip()}-1")
        return first, (first + timedelta(31)).replace(day=1) - timedelta(1)
    day = typed_date(text, today, order)
    return day, day


def day_range(first: date, last: date) -> tuple[date, date]:
    if last < first:
        raise InputError(f"The range ends on {last}, before it starts on {first}.")
    return _in_range(first), _in_range(last)


def _in_range(day: date) -> date:
    if day.year not in YEARS:
        raise InputError(
            f"{day} is not a date that a calendar can hold: {YEARS[0]} to {YEARS[-1]}."
        )
    return day


def days_around(first: date, last: date, reach: int) -> list[date]:
    return days_from(first - timedelta(reach), last + timedelta(reach))


def days_from(first: date, last: date) -> list[date]:
    return [first + timedelta(step) for step in range((last - first).days + 1)]
