import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize(
    ("flaw", "named"),
    [
        ("*ensurepip*) exit 1", "python3-venv"),
        ("*version_info*) exit 1", "Python 3.11 or later"),
        ("*'-m venv'*) mkdir -p .venv/bin; echo no room >&2; exit 1", "no room"),
    ],
)
def test_a_python_that_cannot_make_a_venv_leaves_nothing_half_made(tmp_path, flaw, named):
    python = tmp_path / "python"
    python.write_text(f'#!/bin/sh\ncase "$*" in {flaw};; esac\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    for name in "Makefile", "pyproject.toml":
        shutil.copy(ROOT / name, tmp_path)
    command = ["make", "banks", f"PYTHON={python}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode != 0
    assert named in done.stderr
    assert not (tmp_path / ".venv").exists()
