"""Tables as CSV or JSON Lines, streamed a piece at a time."""

from collections.abc import Iterable
from typing import IO

import polars as pl

_FORMULA_START = r"^([=+\-@\t\r]|\s+[=+\-@])"


def write_csv(pieces: Iterable[pl.DataFrame], stream: IO[bytes]) -> None:
    for index, piece in enumerate(pieces):
        cells = [_cell(name, kind) for name, kind in piece.schema.items()]
        stream.write(piece.select(cells).write_csv(include_header=index == 0).encode())


def write_jsonl(pieces: Iterable[pl.DataFrame], stream: IO[bytes]) -> None:
    for piece in pieces:
        stream.write(piece.write_ndjson().encode())


def _cell(name: str, kind: pl.DataType) -> pl.Expr:
    """A list is joined by semicolons. An apostrophe keeps a spreadsheet from running text."""
    cell = pl.col(name)
    if isinstance(kind, pl.List):
        cell = cell.cast(pl.List(pl.String)).list.join(";")
    elif kind != pl.String:
        return cell
    guarded = pl.when(cell.str.contains(_FORMULA_START)).then("'" + cell).otherwise(cell)
    return guarded.alias(name)
