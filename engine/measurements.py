"""What a game offers to be measured by: studies for the report, and work for `bench` to time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from puzzlemill.engine.batches import Columns
from puzzlemill.engine.order import Order
from puzzlemill.engine.records import Column, columns_of
from puzzlemill.wordlists.lexicon import Lexicon

Banked = Callable[[Order, range], "Columns | None"]
"""What a search of an order's candidates would find, if a bank already has a board for each."""


@dataclass(frozen=True)
class Study:
    """A seeded measurement that is not boards for play, made of independent trials.

    `run(lexicon, recipe, seed, trials)` is a module-level function that gives the rows of a range
    of trials, any number to a trial, however the range is cut. A study with a `bank` measures that
    standard bank's boards, and `run` then takes them as a fifth argument. For a study that
    `searches` for standard boards itself, the fifth argument is a `Banked`, to spare it the work.
    """

    name: str
    row: type[Struct]
    trials: int
    batch_size: int
    run: Callable[..., Sequence[Struct]]
    bank: str | None = None
    searches: bool = False

    @property
    def columns(self) -> tuple[Column, ...]:
        return columns_of(self.row)


class Work(NamedTuple):
    """What a timed call did, such as `{"boards": 50, "grids": 31000}`, and a sum of its answers."""

    counts: Mapping[str, int]
    checksum: int
    seconds_each: Sequence[float] = ()
    """Each item's own time, where the slow ones matter."""


@dataclass(frozen=True)
class Benchmark:
    """Fixed, seeded work to time on one core.

    `prepare(lexicon)` builds the inputs, compiles, and returns the call to time. `baseline` names
    an earlier benchmark that solves the same problem: the two are shown as a ratio of rates, and
    must give the same checksum if they count the same work.
    """

    name: str
    prepare: Callable[[Lexicon], Callable[[], Work]]
    baseline: str | None = None


Scorer = Callable[[Sequence[str]], list[int]]


class Race(NamedTuple):
    """Boards for `bench --peer` to give to another program, and our way to score them."""

    name: str
    boards: Sequence[str]
    score: Scorer
