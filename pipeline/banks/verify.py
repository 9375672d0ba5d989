"""Verifying a bank: each row goes to its game's checker."""

import random
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec
import pyarrow as pa

from puzzlemill.engine.game import Game
from puzzlemill.engine.order import Order
from puzzlemill.engine.records import Json
from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.banks.bank import Bank, Banked
from puzzlemill.pipeline.banks.digest import RowsDigest
from puzzlemill.pipeline.runtime.workers import Workers
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

_MAX_ROWS_A_TASK = 500


class Fault(NamedTuple):
    message: str
    row: Banked | None = None
    """None for a fault of the whole bank."""


class Checked(NamedTuple):
    """One step of a check."""

    rows: int
    faults: list[Fault]


def verify_bank(
    bank: Bank,
    workers: Workers,
    *,
    sample: int | None = None,
    seed: int = 1,
    lexicon: Lexicon | None = None,
) -> Iterator[Checked]:
    """Check every row, or a seeded sample. The digest, repeats and order are checked in full."""
    yield Checked(0, list(_sequence_faults(bank)))
    shared = bank.origin.order, lexicon or bank.lexicon
    chosen = None
    if sample is not None and sample < bank.count:
        chosen = set(random.Random(seed).sample(range(bank.count), sample))
    total = bank.count if chosen is None else len(chosen)
    size = max(1, min(_MAX_ROWS_A_TASK, total // (4 * workers.jobs)))
    digest = RowsDigest(bank.schema.names)
    pieces = _pieces(digest.reading(bank.tables()), chosen, size)
    yield from workers.map(check_rows, ((*shared, rows) for rows in pieces))
    if change := digest.difference_from(bank.recorded):
        yield Checked(0, [Fault(change)])


def _pieces(tables: Iterable[pa.Table], chosen: set[int] | None, size: int) -> Iterator[pa.Table]:
    first = 0
    for table in tables:
        rows = [row for row in range(len(table)) if chosen is None or first + row in chosen]
        for at in range(0, len(rows), size):
            yield table.take(rows[at : at + size])  # a slice would be sent with its whole group
        first += len(table)


def _sequence_faults(bank: Bank) -> Iterator[Fault]:
    seen: set[str] = set()
    last = -1
    names = "id", "board", "candidate"
    for table in bank.tables(columns=names):
        columns = (table[name].to_pylist() for name in names)
        for board_id, board, candidate in zip(*columns, strict=True):
            if board_id in seen:
                yield Fault("the same puzzle is in the bank twice", Banked(board_id, board))
            seen.add(board_id)
            if isinstance(candidate, int) and last < candidate < bank.candidates:
                last = candidate
            else:
                yield Fault(f"candidate {candidate} is out of order", Banked(board_id, board))


def check_rows(order: Order, lexicon: Lexicon, table: pa.Table) -> Checked:
    game = game_named(order.game)
    faults = [
        Fault(message, Banked(row["id"], row["board"]))
        for row in table.to_pylist()
        for message in _row_faults(game, row, order, lexicon)
    ]
    return Checked(len(table), faults)


def _row_faults(game: Game, stored: Json, order: Order, lexicon: Lexicon) -> list[str]:
    try:
        row = msgspec.convert(stored, game.row_type)
        if game.parse(row.board, lexicon.alphabet) != row.board:
            return ["the board is not written as board text"]
        labels = [
            ("id", row.id, game.board_id(row.board)),
            ("game", row.game, order.game),
            ("size", row.size, order.size),
        ]
        faults = [
            f"{name} is {got}, but should be {right}" for name, got, right in labels if got != right
        ]
        if row.attempts is None or row.attempts < 1:
            faults.append(f"attempts is {row.attempts}, but should be at least 1")
        return faults + game.checker.check(row, order, lexicon)
    except InputError as error:
        return [str(error)]
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        # A tampered row can hold anything, and that must not end the check of the others.
        return [f"a value is missing or malformed ({error})"]
