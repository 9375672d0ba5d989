"""The one kernel decorator, and the policy for caching what it compiles.

Numba notices an edit to a kernel's own file, but not to a kernel or constant that it imports. So
each module's cache folder is named after a digest of all the engine source that it can reach.
"""

import hashlib
import os
import re
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])

_ENGINE = Path(__file__).parents[1]
_ENGINE_IMPORT = re.compile(rb"^(?:from|import) puzzlemill\.engine((?:\.\w+)*)", re.MULTILINE)


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(
    *, allocates: bool = ..., inner: bool = ..., inline: bool = ...
) -> Callable[[Function], Function]: ...
def kernel(
    function: Function | None = None,
    /,
    *,
    allocates: bool = True,
    inner: bool = False,
    inline: bool = False,
) -> Function | Callable[[Function], Function]:
    """Compile a function on its first call. Kernels must not recurse: cached ones crash.

    allocates  False turns off reference counting, which is costly where arrays are passed down
               a hot loop. Such a kernel can neither make an array nor return one.
    inner      Only kernels call this one, so no Python wrapper is compiled: that halves its
               compile time. Calling it from Python crashes.
    inline     LLVM always inlines it.
    """

    def compile_lazily(function: Function) -> Function:
        dispatcher = numba.njit(
            function,
            nogil=True,
            error_model="numpy",
            _nrt=allocates,
            forceinline=inline,
            no_cpython_wrapper=inner,
            no_cfunc_wrapper=True,
        )
        folder = cache_folder(Path(function.__code__.co_filename))
        if folder and not inner and not numba.config.DISABLE_JIT:
            _cache_in(folder, dispatcher)
        return cast(Function, dispatcher)

    return compile_lazily(function) if function else compile_lazily


def _cache_in(folder: Path, dispatcher: Any) -> None:
    # Numba reads its global setting once, as caching is switched on.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        dispatcher.enable_caching()
    finally:
        numba.config.CACHE_DIR = usual


@cache
def cache_folder(source: Path) -> Path | None:
    """Where a module's kernels are cached, or None if that cannot be written."""
    digest = hashlib.sha256(f"boundscheck={numba.config.BOUNDSCHECK}".encode())
    for path in sorted(_reachable_sources(source)):
        digest.update(path.read_bytes())
    try:
        root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("puzzlemill")
        folder = Path(root, "kernels", f"{source.stem}-{digest.hexdigest()[:16]}")
        if root.startswith("~"):  # no home folder
            return None
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError):
        return None
    return folder


def _reachable_sources(source: Path) -> set[Path]:
    found, waiting = set(), [source]
    while waiting:
        path = waiting.pop()
        if path not in found:
            found.add(path)
            waiting += _imported_sources(path)
    return found


@cache
def _imported_sources(source: Path) -> list[Path]:
    """The engine files that a file imports at its top level; a package stands for all of its."""
    paths: list[Path] = []
    for dotted in _ENGINE_IMPORT.findall(source.read_bytes()):
        target = _ENGINE.joinpath(*dotted.decode().split("."))
        paths += target.glob("*.py") if target.is_dir() else [target.with_suffix(".py")]
    return paths
