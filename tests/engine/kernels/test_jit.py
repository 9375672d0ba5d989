import os
import subprocess
import sys

import numpy as np

from puzzlemill.engine.kernels import jit, streams

DRAW = """
import numpy as np
from puzzlemill.engine.kernels.streams import new_stream, random_bits
print(random_bits(new_stream()))
"""
SPLITMIX64_FROM_ZERO = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]


def test_the_stream_is_splitmix64():
    stream = streams.new_stream()
    assert [streams.random_bits(stream) for _ in range(3)] == SPLITMIX64_FROM_ZERO


def test_seeds_that_a_float_would_merge_give_other_streams():
    keys = {streams.stream_key(seed, "test") for seed in (2**53, 2**53 + 1)}
    assert len(keys) == 2
    assert all(isinstance(key, np.uint64) for key in keys)


def test_editing_a_callee_in_another_file_moves_the_callers_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(jit, "_ENGINE", tmp_path)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    caller, callee = tmp_path / "caller.py", tmp_path / "callee.py"
    caller.write_text("from puzzlemill.engine.callee import step\n")
    folders = set()
    for source in "step = 1", "step = 2", "step = 1":
        callee.write_text(source)
        folders.add(jit.cache_folder.__wrapped__(caller))
    assert len(folders) == 2


def test_kernels_run_where_no_cache_can_be_written(tmp_path):
    obstacle = tmp_path / "a-file"  # stops root too, as permissions would not
    obstacle.touch()
    environment = os.environ | {"NUMBA_CACHE_DIR": str(obstacle / "cache")}
    done = subprocess.run([sys.executable, "-c", DRAW], env=environment, capture_output=True)
    assert int(done.stdout) == SPLITMIX64_FROM_ZERO[0], done.stderr
