"""Cancelling work from another thread: its searches stop, and it saves nothing more.

The work itself passes nothing around. Workers check between tasks, and `editing` before it saves.
"""

import threading
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from puzzlemill.pipeline.runtime.files import exists

_current: "ContextVar[Cancellation | None]" = ContextVar("cancellation", default=None)
_saving = threading.RLock()


class CancelledError(Exception):
    """The work was cancelled. What it had saved by then stays."""


@dataclass(frozen=True)
class Cancellation:
    """The signal is a file, so that worker processes see it too."""

    signal: Path
    saved: Counter[str] = field(default_factory=Counter)
    """How many things of each kind the work has saved."""

    @property
    def is_cancelled(self) -> bool:
        return exists(self.signal)

    def cancel(self) -> None:
        """Wait for any save that has begun. After this, `saved` is final."""
        with _saving:
            self.signal.touch()


@contextmanager
def cancellable(cancellation: Cancellation | None) -> Iterator[None]:
    token = _current.set(cancellation)
    try:
        yield
    finally:
        _current.reset(token)


def current_cancellation() -> Cancellation | None:
    return _current.get()


def stop_if_cancelled() -> None:
    if (cancellation := _current.get()) and cancellation.is_cancelled:
        raise CancelledError


@contextmanager
def unless_cancelled(things: Mapping[str, int]) -> Iterator[None]:
    """A block that saves these things. It runs whole before a cancellation, or not at all."""
    with _saving:
        stop_if_cancelled()
        yield
        if cancellation := _current.get():
            cancellation.saved.update(things)
