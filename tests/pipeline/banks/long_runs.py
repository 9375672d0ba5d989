"""A real `generate` process that holds still at its first checkpoint, so a test can harm it."""

import subprocess
import sys
import time
from contextlib import contextmanager

import psutil

from tests.banks import grid_bank

COUNT = 3000
PATIENCE = 120

_HOLD = """
import pathlib, sys, time
from puzzlemill.pipeline.banks import checkpoint, search
from puzzlemill.pipeline.cli.main import main

search._MAX_BATCH, checkpoint.SECONDS_BETWEEN_SAVES = 50, 0
hold, add = pathlib.Path("hold"), checkpoint.Checkpoint.add

def add_and_hold(self, table):
    checkpoint.Checkpoint.add = add
    add(self, table)
    checkpoint.SECONDS_BETWEEN_SAVES = 5
    hold.touch()
    while hold.exists():
        time.sleep(0.02)

checkpoint.Checkpoint.add = add_and_hold
main()
"""


def arguments(folder, *more):
    return ["generate", "grid", "--size", "4", "--count", str(COUNT), "--dir", str(folder), *more]


def bank_file(folder):
    return folder / "out/banks/grid-4x4.parquet"


def is_as_if_uninterrupted(folder):
    uninterrupted = grid_bank(folder / "uninterrupted.parquet", COUNT)
    return bank_file(folder).read_bytes() == uninterrupted.path.read_bytes()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.02)


@contextmanager
def started(command, **keywords):
    """A process in a group of its own, which ends with the block."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | keywords
    with psutil.Popen(command, text=True, start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                process.kill()


@contextmanager
def held_run(folder, *more):
    with started([sys.executable, "-c", _HOLD, *arguments(folder, *more)], cwd=folder) as process:
        wait_until(lambda: (folder / "hold").exists() or process.poll() is not None)
        assert process.poll() is None, process.stderr.read()
        yield process


def release(folder):
    (folder / "hold").unlink()


def workers_of(process):
    return [child for child in process.children() if "--process-name" in child.cmdline()]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
