"""What only a process of its own can show: its streams, and Ctrl-C."""

import os
import signal
import subprocess
import sys

import pytest

from tests.cli import COMMAND

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and a shell")

INTERRUPTED_BY = """
import signal, time
from puzzlemill.pipeline.cli import app, main

class Finalizer:
    def __del__(self): raise KeyboardInterrupt

def in_plain_code(arguments): raise KeyboardInterrupt
def in_a_finalizer(arguments): Finalizer(); [time.sleep(0.01) for _ in range(6000)]
def as_another_error(arguments):
    try: raise KeyboardInterrupt
    finally: raise SystemError

signal.signal(signal.SIGINT, signal.default_int_handler)
app.run_command = {}
main.main()
"""
HELD_IN_WORKERS = """
import signal
from puzzlemill.pipeline.runtime.workers import Workers

def is_held(): return signal.SIGINT in signal.pthread_sigmask(signal.SIG_BLOCK, [])
print(*Workers(2).map(is_held, [(), ()]), is_held())
"""


def python(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)


@pytest.mark.parametrize("where", ["in_plain_code", "in_a_finalizer", "as_another_error"])
def test_ctrl_c_ends_in_one_line_wherever_it_lands(where):
    done = python(INTERRUPTED_BY.format(where))
    assert done.returncode == 128 + signal.SIGINT
    assert done.stderr == "Interrupted. Run the same command to carry on.\n"


def test_workers_are_deaf_to_ctrl_c_from_their_first_moment_and_the_parent_is_not():
    assert python(HELD_IN_WORKERS).stdout == "True True False\n"


def test_an_ascii_terminal_gets_an_ascii_frame():
    command = [*COMMAND, "solve", "grid", "abc/def/ghi"]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True
    )
    assert done.returncode == 0
    assert "+-------------+" in done.stdout.decode("ascii")


def test_closed_streams_are_like_empty_ones():
    command = ["sh", "-c", '"$@" <&- >&-', "sh", *COMMAND, "solve", "grid"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr.startswith("There is no board")) == (2, True)
