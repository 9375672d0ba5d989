"""Studies: seeded measurements that are not boards for play, one Parquet file each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec
import pyarrow as pa

from puzzlemill.engine.batches import Columns
from puzzlemill.engine.measurements import Study
from puzzlemill.engine.order import Order
from puzzlemill.engine.records import Json
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.banks.columns import arrow_schema, records_table
from puzzlemill.pipeline.banks.origin import Origin, digest
from puzzlemill.pipeline.banks.parquet import opened, stored_metadata, write_parquet
from puzzlemill.pipeline.runtime.files import is_file
from puzzlemill.pipeline.runtime.workers import Workers
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError

if TYPE_CHECKING:
    import polars as pl


Record = TypeVar("Record", bound=msgspec.Struct)


@dataclass(frozen=True)
class StudyFile:
    path: Path
    metadata: Json

    def scan(self) -> "pl.LazyFrame":
        import polars as pl

        return pl.scan_parquet(self.path, glob=False)

    def rows(self, record: type[Record]) -> list[Record]:
        with opened(self.path) as file:
            return [msgspec.convert(row, record) for row in file.read().to_pylist()]


def open_study(workspace: Workspace, name: str) -> StudyFile | None:
    """None if the study has not been run."""
    path = _path(workspace, name)
    if not is_file(path):
        return None
    with opened(path) as file:
        return StudyFile(path, stored_metadata(file, path, "study"))


def earlier_study(workspace: Workspace, name: str) -> StudyFile | None:
    """For those who are about to write the study: a damaged one counts as none."""
    try:
        return open_study(workspace, name)
    except InputError:
        return None


def write_study(workspace: Workspace, name: str, record: type[Record], rows: list[Record]) -> None:
    """Store measurements that the pipeline makes itself."""
    table = records_table(record, rows)
    write_parquet(_path(workspace, name), table.schema, [table], lambda: {"kind": "study"})


@dataclass(frozen=True)
class StudyRun:
    """One of a game's studies, on the built-in lists and the standard recipe."""

    ruleset: Ruleset
    study: Study
    seed: int
    trials: int
    boards: Sequence[str] | None
    """Those of the study's bank, if it has one."""
    banks: Sequence[Bank] = ()
    """Where a study that searches looks first. They make no difference to its rows."""

    def is_done(self, workspace: Workspace) -> bool:
        earlier = earlier_study(workspace, self.study.name)
        return (
            earlier is not None
            and earlier.metadata.get("inputs") == self._inputs()
            and earlier.metadata["trials"] >= self.trials
        )

    def run(self, workspace: Workspace, workers: Workers, on_trials: Callable[[int], None]) -> None:
        size, game = self.study.batch_size, self.ruleset.game
        batches = [range(at, min(at + size, self.trials)) for at in range(0, self.trials, size)]
        shared = self.study, self.ruleset, self.seed, self.boards, self.banks
        results = workers.map(_run_trials, [(*shared, batch) for batch in batches])
        tables = []
        for batch, table in zip(batches, results, strict=True):
            tables.append(table)
            on_trials(len(batch))
        metadata = {
            "kind": "study",
            "game": game.name,
            "generator_version": game.generator.version,
            "seed": str(self.seed),
            "trials": self.trials,
            "inputs": self._inputs(),
        }
        schema = arrow_schema(self.study.columns)
        write_parquet(_path(workspace, self.study.name), schema, tables, lambda: metadata)

    def _inputs(self) -> str:
        """A digest of everything but the number of trials that decides the rows."""
        game, lists = self.ruleset.game, self.ruleset.lexicon.digests
        columns = self.study.columns
        return digest([game.generator.version, game.recipe, lists, columns, self.seed, self.boards])


def _run_trials(
    study: Study,
    ruleset: Ruleset,
    seed: int,
    boards: Sequence[str] | None,
    banks: Sequence[Bank],
    trials: range,
) -> pa.Table:
    measured: list[object] = [] if boards is None else [boards]
    if study.searches:
        measured.append(partial(_banked, banks, ruleset, seed))
    rows = study.run(ruleset.lexicon, ruleset.recipe, seed, trials, *measured)
    return records_table(study.row, rows)


def _banked(
    banks: Sequence[Bank], ruleset: Ruleset, seed: int, order: Order, candidates: range
) -> "Columns | None":
    origin = Origin.of(order, ruleset.lexicon, seed, ruleset.lists)
    for bank in banks:
        if bank.origin == origin and bank.count >= candidates.stop:
            rows = pa.concat_tables(bank.tables(candidates.start, candidates.stop))
            if rows["candidate"].to_pylist() == list(candidates):
                return dict(rows.to_pydict())
    return None


def _path(workspace: Workspace, name: str) -> Path:
    return workspace.studies / f"{name}.parquet"
