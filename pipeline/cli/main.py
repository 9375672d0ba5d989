"""The `puzzlemill` process: its streams, and Ctrl-C.

It imports the commands late, so that Ctrl-C is handled from the first moment.
"""

import _thread
import codecs
import gc
import io
import os
import signal
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

INTERRUPTED = 130
_STAND_INS = dict(zip("─│┌┐└┘×µ–−✓△✗…", "-|++++xu--+~x.", strict=True))


def main() -> None:
    # Nothing here does linear algebra, and idle BLAS threads slow every start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Arrow's own allocator holds on to freed memory for each thread.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Imports and word lists make many objects that last, and are not worth searching for cycles.
    gc.set_threshold(50_000)
    sys.unraisablehook = _repeat_lost_interrupt
    _mend_streams()
    status = run(sys.argv[1:])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # all that is left is to tidy up
    gc.freeze()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run a command line, and give its exit status."""
    try:
        from puzzlemill.pipeline.cli.app import run_command

        status = run_command(arguments)
    except BaseException as error:
        if not _is_interrupt(error):
            raise
        status = INTERRUPTED
    if status == INTERRUPTED:
        print("Interrupted. Run the same command to carry on.", file=sys.stderr)
    return status


def _is_interrupt(error: BaseException | None) -> bool:
    """Ctrl-C inside compiled code can surface as another error, which it caused."""
    if error is None:
        return False
    return isinstance(error, KeyboardInterrupt) or _is_interrupt(error.__context__)


def _repeat_lost_interrupt(unraisable: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C that lands in a finalizer or a callback, and LLVM runs thousands."""
    if _is_interrupt(unraisable.exc_value):
        threading.Timer(0.01, _thread.interrupt_main).start()
    else:
        sys.__unraisablehook__(unraisable)


def _mend_streams() -> None:
    """Stand in for a closed stream, and for characters that a terminal's encoding lacks."""
    codecs.register_error("puzzlemill", _stand_in)
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="puzzlemill")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return _STAND_INS.get(error.object[error.start], "?"), error.start + 1
