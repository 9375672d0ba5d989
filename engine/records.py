"""The three records that every game extends: a bank row, a solve result and a board for play.

A record's fields are its whole definition. Parquet columns, JSON output and the column tables in
docs/banks.md all follow from them.
"""

import hashlib
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct, inspect

from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet

Json = dict[str, Any]
"""JSON on its way into or out of a file. Inside the program, data is held in records."""

ColumnType = Literal["bool", "int", "float", "text", "int list", "text list"]


def about(meaning: str) -> Meta:
    """Say what a field means, as in `points: Annotated[int, about("The points for a word")]`."""
    return Meta(description=meaning)


class Row(Struct, frozen=True, kw_only=True):
    """A row of a bank. A board that came from no search has None where a search is described."""

    id: Annotated[str, about("The first 16 hex digits of the SHA-256 of the canonical board text")]
    game: Annotated[str, about("The game's name, as `generate` takes it")]
    size: Annotated[int, about("Cells along one side")]
    difficulty: Annotated[
        str | None, about("`easy`, `medium` or `hard`; null where a game has none")
    ]
    board: Annotated[str, about("The board text")]
    candidate: Annotated[
        int | None, about("The index of the seeded search that made the board")
    ] = None
    attempts: Annotated[
        int | None, about("The complete boards that this candidate tried, the last included")
    ] = None


class Solved(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A line of `solve --json`. A field with a default is left out unless it was asked for."""

    board: str
    size: int
    alphabet: Alphabet = ENGLISH


class Play(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All that the browser needs to play a board without a dictionary. English is left unsaid."""

    board: str
    size: int
    alphabet: Alphabet = ENGLISH


class Outcome(Struct, frozen=True):
    """How a game of two sides ended. A draw has no winner."""

    winner: str | None
    by: str


class Standing(Struct, frozen=True):
    """Which of two sides can still win, and the outcome if the board has decided it."""

    can_win: tuple[str, ...]
    outcome: Outcome | None = None


def board_id(canonical: str) -> str:
    return hashlib.sha256(canonical.encode()).hexdigest()[:16]


def as_json(record: Struct) -> Json:
    """A record as the dicts and lists that a reader of its JSON would get."""
    return msgspec.json.decode(msgspec.json.encode(record), type=Json)


class Column(NamedTuple):
    """A typed column of a bank or a study. Any value may be null."""

    name: str
    type: ColumnType
    meaning: str


@cache
def columns_of(record: type[Struct]) -> tuple[Column, ...]:
    """A column for each of a record's fields, every one of which must say what it is `about`."""
    described = inspect.type_info(record)
    assert isinstance(described, inspect.StructType)
    return tuple(_column(field.name, field.type) for field in described.fields)


def as_columns(record: type[Struct], rows: Sequence[Struct]) -> dict[str, list[Any]]:
    return {name: [getattr(row, name) for row in rows] for name in record.__struct_fields__}


def _column(name: str, kind: inspect.Type) -> Column:
    if not (isinstance(kind, inspect.Metadata) and kind.extra_json_schema):
        raise TypeError(f"The column {name} does not say what it is about.")
    return Column(name, _column_type(kind.type), kind.extra_json_schema["description"])


def _column_type(kind: inspect.Type) -> ColumnType:
    match kind:
        case inspect.UnionType(types=(held, inspect.NoneType())):
            return _column_type(held)
        case inspect.BoolType():
            return "bool"
        case inspect.IntType():
            return "int"
        case inspect.FloatType():
            return "float"
        case inspect.StrType() | inspect.LiteralType():
            return "text"
        case inspect.ListType(item_type=inspect.IntType()):
            return "int list"
        case inspect.ListType(item_type=inspect.StrType()):
            return "text list"
    raise TypeError(f"No column can hold {kind}.")
