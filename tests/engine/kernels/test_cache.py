import os
import subprocess
import sys

import pytest

from puzzlemill.engine.kernels import cache

DRAW = """
from puzzlemill.engine.kernels.streams import new_stream, random_bits
print(hex(random_bits(new_stream())), "loaded" if random_bits.stats.cache_hits else "compiled")
"""
COMPILED, LOADED = "0xe220a8397b1dcdaf compiled\n", "0xe220a8397b1dcdaf loaded\n"


def draw(folder):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder)}
    command = [sys.executable, "-c", DRAW]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize(
    "statement",
    [
        "from puzzlemill.engine.game.solve.callee import step",
        "from puzzlemill.engine.game.solve import callee",
        "from puzzlemill.engine.game import solve",
        "from puzzlemill.engine.between import step",
    ],
)
def test_editing_a_callee_in_another_file_moves_the_callers_cache(statement, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_ENGINE", tmp_path)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    caller, callee = tmp_path / "caller.py", tmp_path / "game/solve/callee.py"
    callee.parent.mkdir(parents=True)
    caller.write_text(statement)
    (tmp_path / "between.py").write_text("from puzzlemill.engine.game.solve.callee import step")
    folders = set()
    for source in "step = 1", "step = 2", "step = 1":
        callee.write_text(source)
        folders.add(cache.cache_folder.__wrapped__(caller))
    assert len(folders) == 2


def test_kernels_run_where_no_cache_can_be_written(tmp_path):
    obstacle = tmp_path / "a-file"  # stops root too, as permissions would not
    obstacle.touch()
    assert draw(obstacle / "cache") == COMPILED


def test_damaged_files_are_compiled_again(tmp_path):
    def empty(content):
        return b""

    def truncate(content):
        return content[: len(content) // 2]

    def overwrite_the_middle(content):
        middle = len(content) // 4
        return content[:middle] + b"\xff" * 500 + content[middle + 500 :]

    assert draw(tmp_path) == COMPILED
    for damage in empty, truncate, overwrite_the_middle:
        for path in tmp_path.rglob("*"):
            if path.is_file():
                path.write_bytes(damage(path.read_bytes()))
        assert draw(tmp_path) == COMPILED
    assert draw(tmp_path) == LOADED


CALL_INNER = """
import sys
from puzzlemill.engine.kernels.jit import kernel

@kernel(inner=True)
def double(number):
    return 2 * number

@kernel
def first(number):
    return double(number) + 1

@kernel
def second(number):
    return double(number) + 2

print(globals()[sys.argv[1]](10), len(double.stats.cache_hits))
"""


def test_a_new_caller_links_an_inner_kernel_from_the_cache(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(CALL_INNER)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    printed = [
        subprocess.check_output([sys.executable, script, caller], env=environment, text=True)
        for caller in ("first", "second", "second")
    ]
    assert printed == ["21 0\n", "22 1\n", "22 0\n"]
