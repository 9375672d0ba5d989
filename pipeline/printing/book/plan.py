"""A book's plan, as its TOML file gives it."""

import tomllib
import unicodedata
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, field
from reportlab.lib import pagesizes
from reportlab.lib.units import inch

from puzzlemill.engine.records import about
from puzzlemill.engine.schema import Schema, SchemaError, between, checked
from puzzlemill.pipeline.printing.fonts import unprintable
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading.text import read_text

MAX_PUZZLES = 2_000
MAX_SECTIONS = 100
TRIMS = {
    "6x9": (6 * inch, 9 * inch),
    "8.5x11": pagesizes.LETTER,
    "A5": pagesizes.A5,
    "A4": pagesizes.A4,
}

_Title = Annotated[str, Meta(pattern=r"\S", max_length=120), about("text of 1 to 120 characters")]
_Line = Annotated[str, Meta(max_length=120), about("text of up to 120 characters")]
_Prose = Annotated[str, Meta(max_length=2_000), about("text of up to 2,000 characters")]


class Section(Schema, frozen=True):
    title: _Title
    bank: str
    count: Annotated[int, between(1, MAX_PUZZLES)]
    sort: str = "effort"
    """A column of the bank, with `-` in front for largest first; or `none`."""
    per_page: Literal[1, 2, 3, 4, 6] | None = None
    skip: Annotated[int, between(0, 10**8)] = 0

    def __post_init__(self) -> None:
        _require_printable(title=self.title)


class Plan(Schema, frozen=True):
    title: _Title
    sections: Annotated[list[Section], Meta(min_length=1, max_length=MAX_SECTIONS)] = field(
        name="section"
    )
    trim: str = "6x9"
    subtitle: _Line = ""
    author: _Line = ""
    copyright: _Prose = ""

    def __post_init__(self) -> None:
        _require_printable(
            title=self.title, subtitle=self.subtitle, author=self.author, copyright=self.copyright
        )
        if self._trim_name not in TRIMS:
            raise SchemaError(("trim",), f"must be one of {', '.join(TRIMS)}, not {self.trim!r}.")
        if (total := sum(section.count for section in self.sections)) > MAX_PUZZLES:
            problem = f"asks for {total:,} puzzles in all, and a book holds up to {MAX_PUZZLES:,}."
            raise SchemaError(("section",), problem)

    @property
    def page_size(self) -> tuple[float, float]:
        return TRIMS[self._trim_name]

    @property
    def _trim_name(self) -> str:
        return "".join(self.trim.upper().split()).replace("X", "x").replace("×", "x")


def read_plan(path: Path) -> Plan:
    try:
        return checked(tomllib.loads(unicodedata.normalize("NFC", read_text(path))), Plan)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    except SchemaError as error:
        raise InputError(f"{path}: {error}") from None


def _require_printable(**texts: str) -> None:
    for key, text in texts.items():
        if lacking := unprintable(text):
            raise SchemaError((key,), f"has {lacking[0]!r}, which the print font lacks.")
