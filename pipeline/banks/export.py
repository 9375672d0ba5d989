"""Tables as CSV or JSON Lines, streamed a piece at a time."""

import codecs
from collections.abc import Iterable, Iterator
from typing import IO

import polars as pl

from puzzlemill.pipeline.banks.bank import Bank, Banked

_FORMULA_START = r"^([=+\-@\t\r]|\s+[=+\-@])"
# It allows no quote, so the text cannot leave its formula, nor more than a formula's text can hold.
_TAKEN_FOR_A_VALUE = r"(?i)^([0-9][0-9./:]{0,200}(e[0-9]{1,20})?|true|false)$"


def bank_pieces(bank: Bank) -> Iterator[pl.DataFrame]:
    """A bank's rows, each with the words on its board that the game never shows."""
    ruleset = bank.ruleset
    only_unshown = pl.element().filter(pl.element().is_in(list(ruleset.lexicon.unshown)))
    for piece in map(pl.DataFrame, bank.tables()):
        if "words" in piece:
            words = piece["words"]
        else:
            rows = map(Banked, piece["id"], piece["board"])
            found = [list(ruleset.words_on(bank.board_of(row))) for row in rows]
            words = pl.Series(found, dtype=pl.List(pl.String))
        yield piece.with_columns(unshown=words.list.eval(only_unshown))


def write_csv(
    pieces: Iterable[pl.DataFrame], stream: IO[bytes], for_spreadsheet: bool = False
) -> None:
    """For a spreadsheet, it has a byte-order mark, and text such as `12e45` is kept as text."""
    for index, piece in enumerate(pieces):
        cells = piece.select(_cell(*column, for_spreadsheet) for column in piece.schema.items())
        if index == 0 and for_spreadsheet:
            stream.write(codecs.BOM_UTF8)
        stream.write(cells.write_csv(include_header=index == 0).encode())


def write_jsonl(pieces: Iterable[pl.DataFrame], stream: IO[bytes]) -> None:
    for piece in pieces:
        stream.write(piece.write_ndjson().encode())


def _cell(name: str, kind: pl.DataType, for_spreadsheet: bool) -> pl.Expr:
    """A list is joined by semicolons. An apostrophe keeps a spreadsheet from running text."""
    cell = pl.col(name)
    if isinstance(kind, pl.List):
        cell = cell.cast(pl.List(pl.String)).list.join(";")
    elif kind != pl.String:
        return cell
    guarded = pl.when(cell.str.contains(_FORMULA_START)).then("'" + cell).otherwise(cell)
    if for_spreadsheet:
        is_misread = cell.str.contains(_TAKEN_FOR_A_VALUE)
        guarded = pl.when(is_misread).then('="' + cell + '"').otherwise(guarded)
    return guarded.alias(name)
