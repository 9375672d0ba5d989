"""A bank that the editor has named, as a supply of boards to schedule."""

import random
from collections.abc import Set

import pyarrow as pa
import pyarrow.compute as pc

from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.editorial.scheduling.finding import MAX_TRIES
from puzzlemill.wordlists.errors import InputError


def require_schedulable(bank: Bank) -> Bank:
    if bank.origin.lists.screen == "none":
        raise InputError(f"{bank.name} was made with --screen none, so it is only for research.")
    return bank


class BankSupply:
    def __init__(self, bank: Bank) -> None:
        self.bank = require_schedulable(bank)
        self._all = pa.Table.from_batches(
            [
                batch
                for table in bank.tables(columns=("id", "difficulty", "board"))
                for batch in table.to_batches()
            ],
            pa.schema(dict.fromkeys(("id", "difficulty", "board"), pa.string())),
        )
        self._by_grade: dict[str | None, pa.Table] = {None: self._all}

    def grade_for(self, difficulty: str | None) -> str | None:
        """A day takes its own grade if the bank has any of it, and otherwise whatever there is."""
        return difficulty if len(self._graded(difficulty)) else None

    def offer(self, grade: str | None, used_ids: frozenset[str], seed: int) -> list[str]:
        """Unused boards in a private order. Those banked at the grade come first, but the house's
        words can give it to others."""
        boards = _unused(self._graded(grade), used_ids, seed)
        if grade and len(boards) < MAX_TRIES:
            boards += _unused(self._all, used_ids, seed)
        return list(dict.fromkeys(boards))[:MAX_TRIES]

    def count_among(self, ids: Set[str]) -> int:
        return len(self._all.filter(pc.field("id").isin(pa.array(ids, pa.string()))))

    def _graded(self, grade: str | None) -> pa.Table:
        if grade not in self._by_grade:
            self._by_grade[grade] = self._all.filter(pc.field("difficulty") == grade)
        return self._by_grade[grade]


def _unused(table: pa.Table, used_ids: frozenset[str], seed: int) -> list[str]:
    count = min(len(table), len(used_ids) + MAX_TRIES)
    picks = pa.array(random.Random(seed).sample(range(len(table)), count), pa.int64())
    return [row["board"] for row in table.take(picks).to_pylist() if row["id"] not in used_ids]
