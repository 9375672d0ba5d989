import numpy as np

from puzzlemill.engine.kernels import streams

SPLITMIX64_FROM_ZERO = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]


def test_the_stream_is_splitmix64():
    stream = streams.new_stream()
    assert [streams.random_bits(stream) for _ in range(3)] == SPLITMIX64_FROM_ZERO


def test_seeds_that_a_float_would_merge_give_other_streams():
    keys = {streams.stream_key(seed, "test") for seed in (2**53, 2**53 + 1)}
    assert len(keys) == 2
    assert all(isinstance(key, np.uint64) for key in keys)
