"""If one of these fails after an upgrade, Numba has changed a name in kernels/internals.py.

test_lanes.py tests `check_bounds`, and test_cache.py tests `cache_in` further.
"""


import numba
import numpy as np
import pytest
from llvmlite.binding import get_host_cpu_features
from numba import types

from puzzlemill.engine.kernels import internals
from puzzlemill.engine.kernels.llvm import I64, compiled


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
