"""The search for an order's boards: the first N distinct candidates, in order."""

from collections.abc import Generator, Iterator, Mapping
from contextlib import closing
from math import ceil
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from puzzlemill.engine.batches import Columns, Meter
from puzzlemill.engine.order import Order
from puzzlemill.engine.records import Json
from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.banks.columns import arrow_table
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.workers import Workers
from puzzlemill.wordlists.lexicon import Lexicon

DUPLICATE = "duplicate"
_MAX_BATCH = 4096
"""Keeps a task's rows to a few megabytes, however quick the game."""


class Finds(NamedTuple):
    """What a range of candidates gave, with their rejections by candidate and reason."""

    candidates: range
    table: pa.Table
    rejections: NDArray[np.int64]


def run_candidates(
    order: Order, lexicon: Lexicon, seed: int, version: int, candidates: range, meter: Meter
) -> Finds:
    """One worker's task."""
    game = game_named(order.game)
    own = game.generator.version_for(order)
    if own != version:  # a cluster's worker may join at any time
        raise ShortfallError(
            f"A worker has generator version {own}, not {version}. "
            "Install the same puzzlemill on every machine, and the same command will carry on."
        )
    columns, rejections = game.generator.search(order, lexicon, seed, candidates, meter)
    boards = columns["board"]
    common: Columns = {
        "id": columns.get("id") or [game.board_id(str(board)) for board in boards],
        "game": [game.name] * len(boards),
        "size": [order.size] * len(boards),
    }
    table = arrow_table(game.columns, {**columns, **common})
    return Finds(candidates, table, rejections)


def compile_kernels(order: Order, lexicon: Lexicon) -> None:
    """Fill the kernel cache once, so that workers do not each pay for it."""
    game_named(order.game).generator.search(order, lexicon, 0, range(0))


class Search:
    """A search in progress. Its state depends on how far it has come, never on the workers."""

    def __init__(
        self, order: Order, lexicon: Lexicon, seed: int, patience: int | None = None
    ) -> None:
        self.order, self.lexicon, self.seed = order, lexicon, seed
        self.game = game_named(order.game)
        self.plan = self.game.generator.plan(order, lexicon)
        self.plan = self.plan._replace(patience=patience or self.plan.patience)
        self.count = 0
        self.candidates = 0
        self.rejections = dict.fromkeys([*self.game.generator.rejections, DUPLICATE], 0)
        self.meter = np.zeros(1, np.int64)
        """Complete boards tried in this process."""
        self._seen: set[int] = set()
        self._gives_up_at = self.plan.patience

    @property
    def has_given_up(self) -> bool:
        return self.candidates >= self._gives_up_at

    @property
    def record(self) -> Json:
        return {"candidates": self.candidates, "rejections": dict(self.rejections)}

    def recall(self, table: pa.Table) -> None:
        """Count the next rows of an earlier run as found. Only `id` and `candidate` are read."""
        self._seen.update(int(board_id, 16) for board_id in table["id"].to_pylist())
        self.count += len(table)
        self._gives_up_at = table["candidate"][-1].as_py() + 1 + self.plan.patience

    def resume_at(self, candidates: int, rejections: Mapping[str, int]) -> None:
        self.candidates = candidates
        self.rejections.update(rejections)

    def run(self, count: int, workers: Workers) -> Generator[pa.Table]:
        """Yield new rows, or none, after each task, until there are `count` or it gives up.

        Their words are still numbers, which `columns.spelled` turns into text.
        """
        if not workers.is_remote:
            compile_kernels(self.order, self.lexicon)
        shared = self.order, self.lexicon, self.seed, self.game.generator.version_for(self.order)
        meter = None if workers.is_remote else self.meter
        while self.count < count and not self.has_given_up:
            tasks = [(*shared, batch, meter) for batch in self._next_batches(count, workers)]
            with closing(workers.map(run_candidates, tasks)) as results:
                for finds in results:
                    yield self._accept(finds, count)
                    if self.count == count or self.has_given_up:
                        break

    def boards(self) -> Iterator[str]:
        """The next boards one by one, made in this process, until it gives up."""
        while not self.has_given_up:
            for table in self.run(self.count + 1, Workers(1)):
                yield from table["board"].to_pylist()

    def shortfall(self, count: int) -> str:
        """Why a search that gave up did so."""
        reasons = {**self.game.generator.rejections, DUPLICATE: "it repeats an earlier board"}
        commonest = max(self.rejections, key=self.rejections.__getitem__)
        advice = self.game.generator.advice(self.order, self.lexicon, self.count)
        return (
            f"Found {self.count:,} of {count:,} boards, then gave up after "
            f"{self.plan.patience:,} candidates in a row gave no new one. The commonest "
            f"rejection ({self.rejections[commonest]:,} times): {reasons[commonest]}. {advice}"
        ).rstrip()

    def _next_batches(self, count: int, workers: Workers) -> list[range]:
        """As many candidates as the rest should take, at the rate so far, cut into tasks."""
        needed = ceil((count - self.count) * (self.candidates + 1) / (self.count + 1))
        size = min(self.plan.batch_size, _MAX_BATCH)
        if needed > size / 2 and workers.jobs > 1:  # less is not worth waking the workers for
            needed = max(needed, workers.jobs)
            size = min(size, ceil(needed / (4 * workers.jobs)))
        stop = self.candidates + min(needed, size * workers.window)
        return [range(at, min(at + size, stop)) for at in range(self.candidates, stop, size)]

    def _accept(self, finds: Finds, count: int) -> pa.Table:
        """Keep the new rows, and move on to the candidate where one worker would have stopped."""
        table, kept, repeats = finds.table, [], 0
        stop = finds.candidates.stop
        found = zip(table["id"].to_pylist(), table["candidate"].to_pylist(), strict=True)
        for row, (board_id, candidate) in enumerate(found):
            if candidate >= self._gives_up_at:
                break
            if (key := int(board_id, 16)) in self._seen:
                repeats += 1
                continue
            self._seen.add(key)
            kept.append(row)
            self._gives_up_at = candidate + 1 + self.plan.patience
            if self.count + len(kept) == count:
                stop = candidate + 1
                break
        stop = min(stop, self._gives_up_at)
        totals = finds.rejections[: stop - finds.candidates.start].sum(axis=0).tolist()
        for reason, total in zip(
            [*self.game.generator.rejections, DUPLICATE], [*totals, repeats], strict=True
        ):
            self.rejections[reason] += total
        self.count += len(kept)
        self.candidates = stop
        return table.take(pa.array(kept, pa.int64())) if repeats else table[: len(kept)]


class Watcher:
    """Told how a search is going. This one ignores it."""

    def waiting(self) -> None:
        """Another command holds the bank."""

    def started(self, search: Search) -> None:
        """The search may already have rows from an earlier run."""

    def advanced(self, search: Search) -> None:
        """A task has come back."""


def found_boards(
    order: Order, lexicon: Lexicon, seed: int, patience: int | None = None
) -> Iterator[str]:
    """An order's boards one by one, made in this process, until a `ShortfallError`."""
    search = Search(order, lexicon, seed, patience)
    yield from search.boards()
    raise ShortfallError(search.shortfall(search.count + 1))
