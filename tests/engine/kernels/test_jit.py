"""Calls from Python, each in a process of its own in case it crashes."""

import os
import subprocess
import sys

CALL_INNER = """
import numpy as np
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import count_bits, lane_numbers, total

@kernel(inner=True)
def bit_of(values):
    return 1 << values[0]

print(total(lane_numbers() * 2), count_bits(-1), flush=True)
print(bit_of(np.array([20], np.uint8)))
"""


def call_inner(**environment):
    command = [sys.executable, "-W", "error", "-c", CALL_INNER]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_lane_operations_work_and_an_inner_kernel_says_how_to_call_it():
    done = call_inner()
    assert (done.returncode, done.stdout) == (1, "240 64\n")
    assert "TypeError: bit_of is an inner kernel" in done.stderr
    assert "NUMBA_DISABLE_JIT=1" in done.stderr


def test_with_the_compiler_off_an_inner_kernel_works_in_wide_integers():
    done = call_inner(NUMBA_DISABLE_JIT="1")
    assert done.stdout == f"240 64\n{1 << 20}\n", done.stderr
