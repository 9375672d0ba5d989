"""Studies: seeded measurements that are not boards for play, one Parquet file each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from puzzlemill.engine.game import Game
from puzzlemill.engine.measurements import Study
from puzzlemill.engine.records import Column, Json, Row
from puzzlemill.pipeline.banks.columns import arrow_schema, arrow_table
from puzzlemill.pipeline.banks.origin import digest
from puzzlemill.pipeline.banks.parquet import opened, stored_metadata, write_parquet
from puzzlemill.pipeline.runtime.workers import Workers
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.builtin import builtin_lexicon
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class StudyFile:
    path: Path
    metadata: Json

    def scan(self) -> "pl.LazyFrame":
        import polars as pl

        return pl.scan_parquet(self.path, glob=False)

    def rows(self) -> list[Row]:
        with opened(self.path) as file:
            rows: list[Row] = file.read().to_pylist()
        return rows


def open_study(workspace: Workspace, name: str) -> StudyFile | None:
    """None if the study has not been run."""
    path = _path(workspace, name)
    if not path.is_file():
        return None
    with opened(path) as file:
        return StudyFile(path, stored_metadata(file, path, "study"))


def earlier_study(workspace: Workspace, name: str) -> StudyFile | None:
    """For those who are about to write the study: a damaged one counts as none."""
    try:
        return open_study(workspace, name)
    except InputError:
        return None


def write_study(
    workspace: Workspace, name: str, columns: Sequence[Column], rows: list[Row]
) -> None:
    """Store measurements that the pipeline makes itself."""
    schema = arrow_schema(columns)
    table = pa.Table.from_pylist(rows, schema)
    write_parquet(_path(workspace, name), schema, [table], {"kind": "study"})


@dataclass(frozen=True)
class StudyRun:
    """One of a game's studies, on the built-in lists and the standard recipe."""

    game: Game
    study: Study
    seed: int
    trials: int
    boards: Sequence[str] | None
    """Those of the study's bank, if it has one."""

    def is_done(self, workspace: Workspace) -> bool:
        earlier = earlier_study(workspace, self.study.name)
        return (
            earlier is not None
            and earlier.metadata.get("inputs") == self._inputs()
            and earlier.metadata["trials"] >= self.trials
        )

    def run(self, workspace: Workspace, workers: Workers, on_trials: Callable[[int], None]) -> None:
        lexicon, size = builtin_lexicon(self.game.name), self.study.batch_size
        batches = [range(at, min(at + size, self.trials)) for at in range(0, self.trials, size)]
        shared = self.study, lexicon, self.game.recipe, self.seed, self.boards
        results = workers.map(_run_trials, [(*shared, batch) for batch in batches])
        tables = []
        for batch, table in zip(batches, results, strict=True):
            tables.append(table)
            on_trials(len(batch))
        metadata = {
            "kind": "study",
            "game": self.game.name,
            "generator_version": self.game.generator.version,
            "seed": str(self.seed),
            "trials": self.trials,
            "inputs": self._inputs(),
        }
        schema = arrow_schema(self.study.columns)
        write_parquet(_path(workspace, self.study.name), schema, tables, metadata)

    def _inputs(self) -> str:
        """A digest of everything but the number of trials that decides the rows."""
        game, lists = self.game, builtin_lexicon(self.game.name).digests
        columns = self.study.columns
        return digest([game.generator.version, game.recipe, lists, columns, self.seed, self.boards])


def _run_trials(
    study: Study,
    lexicon: Lexicon,
    recipe: Json,
    seed: int,
    boards: Sequence[str] | None,
    trials: range,
) -> pa.Table:
    measured = [] if boards is None else [boards]
    return arrow_table(study.columns, study.run(lexicon, recipe, seed, trials, *measured), lexicon)


def _path(workspace: Workspace, name: str) -> Path:
    return workspace.studies / f"{name}.parquet"
