"""Every use of a name that Numba keeps private, each with the reason that no public one serves.

tests/engine/kernels/test_internals.py holds each of them to what is expected of it here.
"""

from pathlib import Path
from typing import Any

import numba
from numba.core import cgutils, serialize


def reference_counting(wanted: bool) -> dict[str, bool]:
    """The compiler option for it. Numba has no other way to keep the counting out of a hot loop."""
    return {"_nrt": wanted}


def target_has(context: Any, feature: str) -> bool:
    """Whether code may use a CPU feature. Numba's settings can hide one that the host has."""
    return f"+{feature}" in context.codegen().magic_tuple()[2].split(",")


def check_bounds(context: Any, builder: Any, index: Any, length: Any) -> None:
    """Emit the check that `array[index]` gets. An extension has no public way to raise."""
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, index, length)


def pickled(compiled: object) -> bytes:
    """Compiled code as bytes. It can hold classes and closures that `pickle.dumps` refuses."""
    return bytes(serialize.dumps(compiled))


def cache_in(files: object, folder: Path, dispatcher: Any) -> None:
    """Have a kernel `load` and `save` through `files`. Numba runs its own files unchecked."""
    # Numba insists on a folder that it can write, and takes it from a global setting.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        dispatcher.enable_caching()
    finally:
        numba.config.CACHE_DIR = usual
    dispatcher._cache._cache_file = files
