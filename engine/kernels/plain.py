"""Running a kernel as plain Python, with the arithmetic that it has when compiled.

Numba widens every integer to 64 bits before it computes, and drops the spare bits when it stores
one. NumPy does neither: `1 << tiles[0]` stays a byte, and an int32 array refuses 2**31. The
arrays that are passed to a kernel are made to do both. A value from a module's own array of narrow
integers still needs `as_int`.
"""

import threading
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

import numpy as np


class _WideningArray(np.ndarray[Any, Any]):
    def __getitem__(self, index: Any) -> Any:
        return _widened(super().__getitem__(index))

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))

    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(value, int | np.integer) and self.dtype.kind in "iu":
            value = np.uint64(int(value) % 2**64).astype(self.dtype)
        super().__setitem__(index, value)


def _widened(value: Any) -> Any:
    """A Python integer for a NumPy one. Kernels choose uint64 for its arithmetic, so it stays."""
    return value.item() if isinstance(value, np.generic) and value.dtype != np.uint64 else value


def _converted(value: Any, array_type: type[Any], scalar: Callable[[Any], Any]) -> Any:
    if isinstance(value, tuple):
        parts = (_converted(part, array_type, scalar) for part in value)
        return getattr(value, "_make", tuple)(parts)
    if isinstance(value, np.ndarray):
        return value.view(array_type)
    return scalar(value) if isinstance(value, np.generic) else value


class _Thread(threading.local):
    in_kernel = False


_this_thread = _Thread()


def run_plainly(function: Callable[..., Any]) -> Callable[..., Any]:
    """Convert what passes between Python and a kernel. Between kernels, nothing needs it."""

    @wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        if _this_thread.in_kernel:
            return function(*arguments, **named)
        arguments = _converted(arguments, _WideningArray, _widened)
        named = {name: _converted(value, _WideningArray, _widened) for name, value in named.items()}
        _this_thread.in_kernel = True
        try:
            return _converted(function(*arguments, **named), np.ndarray, np.generic.item)
        finally:
            _this_thread.in_kernel = False

    return call
