import numba
import numpy as np
import pytest

from puzzlemill.engine.kernels.jit import kernel


def bit_of(values):
    return 1 << values[0]


def test_an_inner_kernel_says_how_to_call_it():
    with pytest.raises(TypeError, match=r"bit_of is an inner kernel.*NUMBA_DISABLE_JIT=1"):
        kernel(inner=True)(bit_of)(np.array([20], np.uint8))


@pytest.mark.filterwarnings("error")
def test_with_the_compiler_off_an_inner_kernel_works_in_wide_integers(monkeypatch):
    monkeypatch.setattr(numba.config, "DISABLE_JIT", 1)
    assert kernel(inner=True)(bit_of)(np.array([20], np.uint8)) == 1 << 20
