"""Random streams: SplitMix64 in integers alone, so that every machine draws the same boards."""

import hashlib

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import as_int, lowest_bit, wrapping_product, wrapping_sum

Stream = NDArray[np.uint64]
"""A stream's state: an array of one element, which each draw advances."""

_STEP = np.uint64(0x9E3779B97F4A7C15)


def stream_key(seed: int, *purpose: object) -> np.uint64:
    """A key for one use of a seed, unrelated to the key for any other purpose."""
    digest = hashlib.sha256(":".join(map(str, (seed, *purpose))).encode()).digest()
    return np.uint64(int.from_bytes(digest[:8], "little"))


def new_stream() -> Stream:
    return np.zeros(1, np.uint64)


@kernel(allocates=False, inner=True, inline=True)
def _scramble(bits: np.uint64) -> np.uint64:
    bits = wrapping_product(bits ^ (bits >> np.uint64(30)), np.uint64(0xBF58476D1CE4E5B9))
    bits = wrapping_product(bits ^ (bits >> np.uint64(27)), np.uint64(0x94D049BB133111EB))
    return bits ^ (bits >> np.uint64(31))


@kernel(allocates=False, inline=True)
def start_stream(stream: Stream, key: np.uint64, index: int) -> None:
    """Put a stream at the start of the draws that belong to one candidate or trial."""
    stream[0] = _scramble(key ^ _scramble(wrapping_product(index + 1, _STEP)))


@kernel(allocates=False, inline=True)
def random_bits(stream: Stream) -> np.uint64:
    stream[0] = wrapping_sum(stream[0], _STEP)
    return _scramble(stream[0])


@kernel(allocates=False, inline=True)
def random_below(stream: Stream, limit: int) -> int:
    """A draw from 0 to `limit` - 1, for a limit below 2**32; the bias is under limit / 2**32."""
    scaled = (random_bits(stream) >> np.uint64(32)) * np.uint64(limit)
    return np.int64(scaled >> np.uint64(32))  # type: ignore[return-value]


@kernel(allocates=False, inner=True, inline=True)
def random_halvings(stream: Stream) -> int:
    """A draw in 256ths that reaches 1 half the time, 2 a quarter of the time, and so on."""
    bits = as_int(random_bits(stream) >> np.uint64(24))
    return lowest_bit(bits >> 8 | 1 << 30) << 8 | bits & 255
