"""Each operation, compiled, against its plain form."""

import os
import subprocess
import sys

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from llvmlite.binding import get_host_cpu_features

from puzzlemill.engine.kernels import lanes
from puzzlemill.engine.kernels.lanes import WIDTH, gather, load, store, store_chosen

pytestmark = pytest.mark.kernels

SHIFTS = ["<<", ">>"]
OPERATORS = ["+", "-", "*", "&", "|", "^", "==", "!=", "<", "<=", ">", ">="]
# Of the lanes a and b, the integers m and n, and the array that a and b were loaded from.
GIVE_LANES = [
    *(f"{x} {symbol} {y}" for symbol in OPERATORS for x, y in ("ab", "an", "nb")),
    *(f"{x} {symbol} ({y} & 31)" for symbol in SHIFTS for x, y in ("ab", "an", "nb")),
    *(f"exchange_{distance}(a)" for distance in (1, 2, 4, 8)),
    "everywhere(n)",
    "lane_numbers()",
    "load(array, n & 15)",
    "gather(array, a & 31)",
    *(f"gather_halves(array.view(np.uint64), a & 15)[{half}]" for half in (0, 1)),
    "one_of_eight(array, n & 15, a)",
    "where(a, b, n)",
    "where(a, n, b)",
    "among(n)",
    "bit_counts(a)",
    "scaled(a, b)",
    "scaled(a, n)",
]
GIVE_NUMBERS = [
    *(f"{name}(a)" for name in ("which", "union", "total", "least", "most")),
    *(f"{name}({x})" for name in ("count_bits", "lowest_bit") for x in ("n", "array[0]")),
    "lane(a, n)",
    "store_chosen(packed, 1, a, b)",
    "wrapping_sum(m, n)",
    "wrapping_product(m, n)",
]
STEPS = [
    "a, b = load(array, 0), load(array, WIDTH)",
    *(f"store(rows[{i}], 0, {text})" for i, text in enumerate(GIVE_LANES)),
    *(f"numbers[{i}] = as_int({text})" for i, text in enumerate(GIVE_NUMBERS)),
]
SOURCE = "def apply_all(array, m, n, rows, numbers, packed):\n    " + "\n    ".join(STEPS)


def integers(bits):
    edge = 2 ** (bits - 1)
    return st.sampled_from([0, 1, -1, edge - 1, -edge]) | st.integers(-edge, edge - 1)


@pytest.fixture(scope="module")
def both_forms():
    """One function for all the operations, because each compilation is slow."""
    names = dict(vars(lanes))
    exec(SOURCE, names)
    return names["apply_all"], numba.njit(names["apply_all"])


def results(apply_all, array, m, n):
    rows = np.zeros((len(GIVE_LANES), WIDTH), np.int32)
    numbers, packed = np.zeros(len(GIVE_NUMBERS), np.int64), np.zeros(WIDTH + 1, np.int32)
    apply_all(array, m, n, rows, numbers, packed)
    found = dict(zip(GIVE_LANES + GIVE_NUMBERS, rows.tolist() + numbers.tolist(), strict=True))
    return found | {"store_chosen": packed[: 1 + np.count_nonzero(array[WIDTH:])].tolist()}


@pytest.mark.filterwarnings("error")
@given(arrays(np.int32, 32, elements=integers(32), fill=st.nothing()), integers(64), integers(64))
def test_the_plain_and_compiled_forms_agree(both_forms, array, m, n):
    plain, compiled = (results(form, array, m, n) for form in both_forms)
    assert plain == compiled


def test_no_operation_is_left_out_of_the_comparison():
    functions = {
        name
        for name, value in vars(lanes).items()
        if getattr(value, "__module__", "") == lanes.__name__ and name[0].islower()
    }
    assert {name for name in functions if f"{name}(" not in SOURCE} == {"aligned"}


PACK_ODD_SQUARES = """
import numba, numpy as np
from puzzlemill.engine.kernels.lanes import gather, load, store_chosen
numbers, out = np.arange(16, dtype=np.int32), np.zeros(16, np.int32)
pack = lambda a, squares, out: store_chosen(out, 0, gather(squares, load(a, 0)), load(a, 0) & 1)
numba.njit(pack)(numbers, numbers**2, out)
print(*out[:8])
"""


@pytest.mark.slow
@pytest.mark.parametrize("features", ["", "+avx2"], ids=["plain", "avx2"])
def test_lanes_work_on_a_cpu_without_the_widest_instructions(features):
    if features and not get_host_cpu_features().get("avx2"):
        pytest.skip("this CPU lacks AVX2")
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": features}
    command = [sys.executable, "-c", PACK_ODD_SQUARES]
    printed = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert printed.stdout == "1 9 25 49 81 121 169 225\n"


@pytest.mark.parametrize("starts", [(1, 0, 0, 0), (0, 1, 0, 0), (0, 0, -1, 0), (0, 0, 0, 16)])
@pytest.mark.parametrize("form", ["compiled", "plain"])
def test_lanes_obey_the_bounds_check(form, starts):
    array, touch = np.zeros(16, np.int32), touch_all if form == "compiled" else touch_all.py_func
    touch(array, 0, 0, 0, 0)
    with pytest.raises(IndexError):
        touch(array, *starts)


@numba.njit(boundscheck=True)
def touch_all(array, loaded, stored, packed, gathered):
    zeros = load(array, loaded)
    store(array, stored, gather(array, zeros + gathered))
    store_chosen(array, packed, zeros, zeros)
