"""The one decorator for compiled functions."""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar, cast, overload

import numba
from numba.extending import typeof_impl

from puzzlemill.engine.kernels.cache import enable_cache
from puzzlemill.engine.kernels.internals import (
    compiler_for,
    reference_counting,
    widen_integer_arguments,
)
from puzzlemill.engine.kernels.plain import run_plainly

Function = TypeVar("Function", bound=Callable[..., Any])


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
    inner      Only kernels call this one, so it gets no Python wrapper and no machine code of its
               own, which saves most of its compile time. Calling it from Python raises TypeError.
    inline     LLVM always inlines it.

    With NUMBA_DISABLE_JIT=1 nothing is compiled, and Python can call every kernel.
    """

    def compile_lazily(function: Function) -> Function:
        if numba.config.DISABLE_JIT:
            return cast(Function, run_plainly(function))
        dispatcher = numba.njit(
            function,
            nogil=True,
            error_model="numpy",
            forceinline=inline,
            no_cpython_wrapper=inner,
            no_cfunc_wrapper=True,
            pipeline_class=compiler_for(inner),
            **reference_counting(allocates),
        )
        widen_integer_arguments(dispatcher)
        enable_cache(function, dispatcher)
        return cast(Function, _InnerKernel(dispatcher) if inner else dispatcher)

    return compile_lazily(function) if function else compile_lazily


class _InnerKernel:
    """Stands in for a dispatcher that has no Python wrapper: calling that would crash."""

    def __init__(self, dispatcher: Any) -> None:
        self.dispatcher = dispatcher

    def __getattr__(self, name: str) -> Any:
        return getattr(self.dispatcher, name)

    def __call__(self, *_arguments: Any, **_named: Any) -> NoReturn:
        raise TypeError(
            f"{self.dispatcher.__name__} is an inner kernel, which only other kernels can call. "
            "To call it from Python, set NUMBA_DISABLE_JIT=1."
        )


typeof_impl.register(_InnerKernel)(lambda inner, _context: numba.typeof(inner.dispatcher))
