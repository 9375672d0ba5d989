"""A bank that the editor has named, as a supply of boards to schedule."""

import random

import pyarrow as pa
import pyarrow.compute as pc

from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.editorial.scheduling.finding import MAX_TRIES


class BankSupply:
    def __init__(self, bank: Bank) -> None:
        self.bank = bank
        self._all = pa.Table.from_batches(
            [
                batch
                for table in bank.tables(columns=("id", "difficulty", "board"))
                for batch in table.to_batches()
            ],
            pa.schema(dict.fromkeys(("id", "difficulty", "board"), pa.string())),
        )
        self._by_grade: dict[str | None, pa.Table] = {None: self._all}

    def offer(self, difficulty: str | None, spent_ids: frozenset[str], seed: int) -> list[str]:
        """Unused boards in a private order: of that grade, if the bank has any of it."""
        if difficulty not in self._by_grade:
            graded = self._all.filter(pc.field("difficulty") == difficulty)
            self._by_grade[difficulty] = graded if len(graded) else self._all
        table = self._by_grade[difficulty]
        count = min(len(table), len(spent_ids) + MAX_TRIES)
        picks = pa.array(random.Random(seed).sample(range(len(table)), count), pa.int64())
        rows = table.take(picks).to_pylist()
        return [row["board"] for row in rows if row["id"] not in spent_ids][:MAX_TRIES]
