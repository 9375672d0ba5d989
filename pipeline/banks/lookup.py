"""Finding and ranking boards in banks of any size, without loading them whole."""

import re
from collections.abc import Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from puzzlemill.engine.records import Json
from puzzlemill.pipeline.banks.bank import Bank, Banked
from puzzlemill.wordlists.errors import InputError


def listing(bank: Bank, sort: str | None, descending: bool, limit: int) -> list[Json]:
    """The first rows by a column, with the game's headline columns and each list as its length."""
    key = sort or "candidate"
    shown = dict.fromkeys(
        ["id", *bank.game.presenter.headline_columns, *filter(None, [sort]), "board"]
    )
    best = None
    for table in bank.tables(columns=list({*shown, key})):
        counted = pa.table({name: _length_if_list(table[name]) for name in table.column_names})
        merged = counted if best is None else pa.concat_tables([best, counted])
        best = merged.sort_by([(key, "descending" if descending else "ascending")])[:limit]
        if key == "candidate" and not descending and len(best) == limit:
            break
    if best is None:
        return []
    filled = [name for name in shown if best[name].null_count < len(best) or name == sort]
    rows: list[Json] = best.select(filled).to_pylist()
    return rows


def find_board(banks: Sequence[Bank], id_start: str) -> tuple[Bank, Banked]:
    """The one board whose id starts so, in the first bank that holds it."""
    start = id_start.strip().lower()
    if not re.fullmatch(r"[0-9a-f]{4,16}", start):
        raise InputError(
            f"{id_start[:40]!r} is not an id: give 4 to 16 hex digits, as `puzzlemill list` shows."
        )
    matches: dict[str, tuple[Bank, int]] = {}
    for bank in banks:
        for board_id, index in _matches(bank, start):
            matches.setdefault(board_id, (bank, index))
    if not matches:
        raise InputError(f"No banked board has an id that starts with {start}.")
    if len(matches) > 1:
        some = ", ".join(list(matches)[:3])
        raise InputError(f"{len(matches)} ids start with {start}, such as {some}. Give more of it.")
    [(bank, index)] = matches.values()
    return bank, next(bank.boards(index, index + 1))


def _matches(bank: Bank, start: str) -> Iterator[tuple[str, int]]:
    first = 0
    for table in bank.tables(columns=["id"]):
        for index in pc.indices_nonzero(pc.starts_with(table["id"], start)).to_pylist():
            yield table["id"][index].as_py(), first + index
        first += len(table)


def _length_if_list(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.list_value_length(column) if pa.types.is_list(column.type) else column
