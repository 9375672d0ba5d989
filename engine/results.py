"""The shapes in which a game hands back boards and measurements."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from puzzlemill.wordlists.lexicon import Lexicon

Row = dict[str, Any]
ColumnType = Literal["bool", "int", "float", "text", "int list", "text list"]


class Column(NamedTuple):
    """A typed column of a bank or a study. Any value may be null."""

    name: str
    type: ColumnType
    meaning: str


class WordColumn(NamedTuple):
    """A `text list` column that makes no Python strings, for games that fill millions of rows.

    Row i holds `lexicon.words[n]` for each n in `numbers[offsets[i]:offsets[i + 1]]`.
    """

    offsets: NDArray[np.int32]
    numbers: NDArray[np.int32]


Columns: TypeAlias = "Mapping[str, Sequence[Any] | NDArray[Any] | WordColumn]"

Meter: TypeAlias = "NDArray[np.int64] | None"
"""One number that a search raises with each complete board tried, for another thread to show."""


class Batch(NamedTuple):
    """What a range of candidates gave: at most one row each, in order.

    `columns` has `board`, `difficulty`, `candidate`, `attempts` and all of the game's own.
    `rejections[i, r]` counts what the range's candidate i threw away for the game's reason r.
    """

    columns: Columns
    rejections: NDArray[np.int64]


class Plan(NamedTuple):
    """How to run the search for one order."""

    batch_size: int
    """Candidates to a task: about half a second's work, or one."""
    patience: int
    """Give up after this many candidates in a row with no new board: under a minute's work."""
    mean_attempts: float
    """The preset's measured attempts a board, which the progress bar's odds rest on."""


@dataclass(frozen=True)
class Study:
    """A seeded measurement that is not boards for play, made of independent trials.

    `run(lexicon, recipe, seed, trials)` is a module-level function that gives the rows of a range
    of trials, any number to a trial, however the range is cut. A study with a `bank` measures that
    standard bank's boards, and `run` then takes them as a fifth argument.
    """

    name: str
    columns: tuple[Column, ...]
    trials: int
    batch_size: int
    run: Callable[..., Columns]
    bank: str | None = None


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


class Work(NamedTuple):
    """What a timed call did, such as `{"boards": 50, "grids": 31000}`, and a sum of its answers."""

    counts: Mapping[str, int]
    checksum: int
    seconds_each: Sequence[float] = ()
    """Each item's own time, where the slow ones matter."""
