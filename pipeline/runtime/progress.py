"""Following a long loop from outside. Like a cancellation, it needs nothing passed around."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from puzzlemill.pipeline.runtime.cancellation import stop_if_cancelled

Item = TypeVar("Item")
Watcher = Callable[[int, int, str], None]
"""Told how many items are done, how many there are, and what is being done to them."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def tracked(items: Collection[Item], stage: str) -> Iterator[Item]:
    """The items, with a report and a chance to cancel before each."""
    for done, item in enumerate(items):
        stop_if_cancelled()
        if watcher := _watcher.get():
            watcher(done, len(items), stage)
        yield item
