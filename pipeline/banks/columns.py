"""The way from a game's plain columns to Arrow."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import pyarrow as pa
from msgspec import Struct

from puzzlemill.engine.batches import Columns, WordColumn
from puzzlemill.engine.records import Column, ColumnType, as_columns, columns_of
from puzzlemill.wordlists.lexicon import Lexicon

_ARROW_TYPES = {
    "bool": pa.bool_(),
    "int": pa.int64(),
    "float": pa.float64(),
    "text": pa.string(),
    "int list": pa.list_(pa.field("element", pa.int64())),
    "text list": pa.list_(pa.field("element", pa.string())),
}
_NUMBERED_WORDS = pa.list_(pa.field("element", pa.int32()))


def arrow_schema(columns: Sequence[Column]) -> pa.Schema:
    return pa.schema([(column.name, _ARROW_TYPES[column.type]) for column in columns])


def arrow_table(columns: Sequence[Column], values: Columns) -> pa.Table:
    """A `WordColumn` stays as numbers, which are quick to send and save, until it is `spelled`."""
    return pa.table({name: _arrow_array(values[name], kind) for name, kind, _ in columns})


def spelled(table: pa.Table, lexicon: Lexicon) -> pa.Table:
    """The table with words in place of their numbers in the lexicon."""
    for place, field in enumerate(table.schema):
        if field.type == _NUMBERED_WORDS:
            numbers = table[place].combine_chunks()
            words = _spellings(lexicon).take(numbers.values)
            lists = pa.ListArray.from_arrays(numbers.offsets, words, _ARROW_TYPES["text list"])
            table = table.set_column(place, field.name, lists)
    return table


def records_table(record: type[Struct], rows: Sequence[Struct]) -> pa.Table:
    return pa.table(as_columns(record, rows), arrow_schema(columns_of(record)))


def _arrow_array(values: Any, kind: ColumnType) -> pa.Array:
    if isinstance(values, WordColumn):
        return pa.ListArray.from_arrays(values.offsets, values.numbers, _NUMBERED_WORDS)
    if getattr(values, "ndim", 1) > 1:
        values = values.tolist()
    return pa.array(values, type=_ARROW_TYPES[kind])


@lru_cache(maxsize=2)
def _spellings(lexicon: Lexicon) -> pa.Array:
    return pa.array(lexicon.words, pa.string())
