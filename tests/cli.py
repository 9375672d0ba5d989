"""Run the command line as a user would."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

from puzzlemill.pipeline.cli import main

COMMAND = [sys.executable, "-c", "from puzzlemill.pipeline.cli.main import main; main()"]
"""For tests that need a process of its own."""


class Result(NamedTuple):
    code: int
    out: str
    err: str


def run(*arguments, stdin=""):
    """Run a command in this process."""
    out, err = _stream(), _stream()
    with redirect_stdout(out), redirect_stderr(err), mock.patch("sys.stdin", _stream(stdin)):
        code = main.run([str(argument) for argument in arguments])
    return Result(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def _stream(text=""):
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", write_through=True)
