"""Every use of a name that Numba keeps private, each with the reason that no public one serves.

tests/engine/kernels/test_internals.py holds each of them to what is expected of it here.
"""

from functools import partial
from pathlib import Path
from typing import Any

import numba
from numba import types
from numba.core import cgutils, codegen, compiler, registry, serialize
from numba.core.runtime import rtsys


def reference_counting(wanted: bool) -> dict[str, bool]:
    """The compiler option for it. Numba has no other way to keep the counting out of a hot loop."""
    return {"_nrt": wanted}


class _LinkedOnly(codegen.JITCodeLibrary):  # type: ignore[misc]
    """A function's code, kept for its callers to link, but not optimised or assembled alone."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
        self._get_module_for_linking()  # sets aside the copy that callers get
        for function in self._final_module.functions:
            if not function.is_declaration:
                function.linkage = "available_externally"  # LLVM emits no code for these
        super()._finalize_final_module()


class CalleeCompiler(compiler.Compiler):  # type: ignore[misc]
    """For a function that only compiled code calls.

    Numba makes machine code of each function together with all that it calls, so a function five
    calls deep is optimised six times. Only the outermost copy ever runs, and no option says so.
    """

    def compile_extra(self, function: Any) -> Any:
        self.state.library = _LinkedOnly(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


def compiler_for(is_inner: bool) -> Any:
    return CalleeCompiler if is_inner else compiler.Compiler


def widen_integer_arguments(dispatcher: Any) -> None:
    """Have compiled callers pass int64. Numba compiles a callee anew for each literal or width."""
    template_for = dispatcher.get_call_template

    def widened(kind: Any) -> Any:
        kind = types.unliteral(kind)
        return types.int64 if kind in types.signed_domain else kind

    dispatcher.get_call_template = lambda arguments, named: template_for(
        tuple(map(widened, arguments)), named
    )


def cpu_context() -> Any:
    """What kernels are compiled with. Numba hands it out only while it is compiling one."""
    return registry.cpu_target.target_context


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
    dispatcher._cache.load_overload = partial(_load_without_the_compiler, dispatcher._cache)


def _load_without_the_compiler(cache: Any, signature: Any, context: Any) -> Any:
    """Numba first imports all that it could compile, which every command would wait for.

    Code that is already compiled needs only the runtime. Compiling imports the rest for itself.
    """
    rtsys.initialize(context)
    return cache._load_overload(signature, context)
