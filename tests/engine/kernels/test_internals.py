"""If one of these fails after an upgrade, Numba has changed a name in kernels/internals.py.

test_lanes.py tests `check_bounds`, and test_cache.py tests `cache_in` further.
"""

import pickle
import subprocess
import sys
from unittest import mock

import numba
import numpy as np
import pytest
from llvmlite.binding import get_host_cpu_features
from numba import types

from puzzlemill.engine.kernels import internals
from puzzlemill.engine.kernels.llvm import I64, compiled
from puzzlemill.engine.kernels.streams import new_stream, random_below

pytestmark = pytest.mark.core


@pytest.mark.parametrize("wanted", [True, False])
def test_reference_counting_can_be_turned_off(wanted):
    same = numba.njit(lambda array: array, **internals.reference_counting(wanted))
    same(np.zeros(1))
    code = same.inspect_llvm(same.signatures[0])
    assert ("@NRT_incref" in code) == wanted


@pytest.mark.parametrize("feature", ["sse2", "neon", "no-such-feature"])
def test_the_targets_features_can_be_read(feature):
    @compiled(types.int64, lambda e: I64(int(internals.target_has(e.context, feature))))
    def has_feature(): ...

    assert numba.njit(lambda: has_feature())() == get_host_cpu_features().get(feature, False)


def seven():
    return 7


def test_numba_saves_and_loads_through_the_files_that_it_is_given(tmp_path):
    files = mock.Mock(spec=["load", "save"])
    files.load.return_value = None
    first, second = numba.njit(seven), numba.njit(seven)
    for dispatcher in first, second:
        internals.cache_in(files, tmp_path, dispatcher)
        assert dispatcher.stats.cache_path.startswith(str(tmp_path))

    first()
    _key, code = files.save.call_args.args
    files.load.return_value = pickle.loads(internals.pickled(code))
    assert second() == 7
    assert second.stats.cache_hits


def test_a_callee_gets_machine_code_only_as_part_of_its_caller():
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    callee = numba.njit(seven, pipeline_class=internals.CalleeCompiler, **options)
    assert numba.njit(lambda: callee() + 1)() == 8
    name = callee.overloads[()].fndesc.mangled_name
    assert f"{name}:" not in callee.inspect_asm(())


def test_a_callee_is_compiled_once_for_all_signed_integers():
    double = numba.njit(lambda number: 2 * number)
    internals.widen_integer_arguments(double)
    caller = numba.njit(lambda array: double(1) + double(2) + double(array[0]))
    assert caller(np.array([-100], np.int8)) == -194
    assert double.signatures == [(types.int64,)]


DRAW = """
import sys
from puzzlemill.engine.kernels.streams import new_stream, random_below
print(random_below(new_stream(), 100), "numba.np.arraymath" in sys.modules)
"""


@pytest.mark.slow
def test_a_cached_kernel_runs_without_the_compilers_imports():
    drawn = random_below(new_stream(), 100)  # which caches it
    assert subprocess.check_output([sys.executable, "-c", DRAW], text=True) == f"{drawn} False\n"
