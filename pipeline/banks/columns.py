"""The way from a game's plain columns to Arrow."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import pyarrow as pa
from msgspec import Struct

from puzzlemill.engine.batches import Columns, WordColumn
from puzzlemill.engine.records import Column, as_columns, columns_of
from puzzlemill.wordlists.lexicon import Lexicon

_ARROW_TYPES = {
    "bool": pa.bool_(),
    "int": pa.int64(),
    "float": pa.float64(),
    "text": pa.string(),
    "int list": pa.list_(pa.field("element", pa.int64())),
    "text list": pa.list_(pa.field("element", pa.string())),
}


def arrow_schema(columns: Sequence[Column]) -> pa.Schema:
    return pa.schema([(column.name, _ARROW_TYPES[column.type]) for column in columns])


def arrow_table(columns: Sequence[Column], values: Columns, lexicon: Lexicon) -> pa.Table:
    schema = arrow_schema(columns)
    arrays = [_arrow_array(values[field.name], field.type, lexicon) for field in schema]
    return pa.Table.from_arrays(arrays, schema=schema)


def records_table(record: type[Struct], rows: Sequence[Struct]) -> pa.Table:
    return pa.table(as_columns(record, rows), arrow_schema(columns_of(record)))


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
