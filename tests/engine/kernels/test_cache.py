import importlib
import subprocess
import sys

import pytest

from puzzlemill.engine.kernels import cache

KERNELS = """
from puzzlemill.engine.kernels.jit import kernel

@kernel(allocates=False, inner=True)
def double(number):
    return 2 * number

@kernel(allocates=False)
def first(number):
    return double(number) + 1

@kernel(allocates=False)
def second(number):
    return double(number) + 2

def report(caller):
    answer = globals()[caller](10)
    loaded = [each.__name__ for each in (first, second, double) if each.stats.cache_hits]
    return f"{answer}, loaded {' '.join(loaded) or 'nothing'}"
"""


@pytest.fixture
def call(request, tmp_path, monkeypatch):
    """Imports those kernels afresh, calls one, and says which came from the cache."""
    (tmp_path / "cached_kernels.py").write_text(KERNELS)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.syspath_prepend(tmp_path)

    def here(caller):
        sys.modules.pop("cached_kernels", None)
        return importlib.import_module("cached_kernels").report(caller)

    def in_a_new_process(caller):
        script = f"import cached_kernels; print(cached_kernels.report({caller!r}))"
        command = [sys.executable, "-c", script]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.strip()

    return in_a_new_process if getattr(request, "param", "") == "new process" else here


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


def test_kernels_run_where_no_cache_can_be_written(call, tmp_path):
    (tmp_path / "cache").touch()  # a file in the way stops root too, as permissions would not
    assert call("first") == "21, loaded nothing"


def test_damaged_files_are_compiled_again(call, tmp_path):
    def empty(content):
        return b""

    def truncate(content):
        return content[: len(content) // 2]

    def overwrite_the_middle(content):
        middle = len(content) // 4
        return content[:middle] + b"\xff" * 500 + content[middle + 500 :]

    assert call("first") == "21, loaded nothing"
    for damage in empty, truncate, overwrite_the_middle:
        for path in (tmp_path / "cache").rglob("*"):
            if path.is_file():
                path.write_bytes(damage(path.read_bytes()))
        assert call("first") == "21, loaded nothing"
    assert call("first") == "21, loaded first"


@pytest.mark.parametrize(
    "call", ["here", pytest.param("new process", marks=pytest.mark.slow)], indirect=True
)
def test_a_new_caller_links_an_inner_kernel_from_the_cache(call):
    assert call("first") == "21, loaded nothing"
    assert call("second") == "22, loaded double"
    assert call("second") == "22, loaded second"
