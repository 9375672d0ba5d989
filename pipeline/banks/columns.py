"""A bank's columns, and the way from a game's plain columns to Arrow."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import pyarrow as pa

from puzzlemill.engine.batches import Columns, WordColumn
from puzzlemill.engine.game import Game
from puzzlemill.engine.records import Column
from puzzlemill.wordlists.lexicon import Lexicon

COMMON_COLUMNS = (
    Column("id", "text", "The first 16 hex digits of the SHA-256 of the canonical board text."),
    Column("game", "text", "`grid`, `sieve` or `hex`."),
    Column("size", "int", "Cells along one side."),
    Column("difficulty", "text", "`easy`, `medium` or `hard`; null where a game has none."),
    Column("board", "text", "The board text."),
    Column("candidate", "int", "The index of the seeded search that made the board."),
    Column("attempts", "int", "The complete boards that this candidate tried, the last included."),
)

_ARROW_TYPES = {
    "bool": pa.bool_(),
    "int": pa.int64(),
    "float": pa.float64(),
    "text": pa.string(),
    "int list": pa.list_(pa.field("element", pa.int64())),
    "text list": pa.list_(pa.field("element", pa.string())),
}


def bank_columns(game: Game) -> tuple[Column, ...]:
    return COMMON_COLUMNS + game.columns


def arrow_schema(columns: Sequence[Column]) -> pa.Schema:
    return pa.schema([(column.name, _ARROW_TYPES[column.type]) for column in columns])


def arrow_table(columns: Sequence[Column], values: Columns, lexicon: Lexicon) -> pa.Table:
    schema = arrow_schema(columns)
    arrays = [_arrow_array(values[field.name], field.type, lexicon) for field in schema]
    return pa.Table.from_arrays(arrays, schema=schema)


def _arrow_array(values: Any, arrow_type: pa.DataType, lexicon: Lexicon) -> pa.Array:
    if isinstance(values, WordColumn):
        words = _spellings(lexicon).take(values.numbers)
        return pa.ListArray.from_arrays(values.offsets, words, type=arrow_type)
    if getattr(values, "ndim", 1) > 1:
        values = values.tolist()
    return pa.array(values, type=arrow_type)


@lru_cache(maxsize=2)
def _spellings(lexicon: Lexicon) -> pa.Array:
    return pa.array(lexicon.words, pa.string())
