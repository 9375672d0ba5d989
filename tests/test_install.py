"""A read-only package, run by a user who has no home folder and no special rights."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from puzzlemill import engine, pipeline, wordlists
from tests.banks import grid_bank

HOMELESS = """
import pwd, sys
def no_such_user(uid): raise KeyError(uid)
pwd.getpwuid = no_such_user

from puzzlemill.pipeline.cli import main
assert main.__file__.startswith(sys.argv.pop(1)), "another copy was imported"
main.main()
"""
IS_ROOT = os.name == "posix" and os.geteuid() == 0
# Without its capabilities, root is bound by file modes like anybody else.
POWERLESS = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if IS_ROOT else []

pytestmark = pytest.mark.skipif(
    os.name != "posix" or (IS_ROOT and not shutil.which("setpriv")),
    reason="needs file modes that bind this user",
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    for package in engine, pipeline, wordlists:
        source = Path(package.__path__[0])
        shutil.copytree(source, site / "puzzlemill" / source.name)
    folders = [site, *(path for path in site.rglob("*") if path.is_dir())]
    for folder in folders:
        folder.chmod(0o555)
    yield site
    for folder in folders:
        folder.chmod(0o755)


def run_from(site, *arguments):
    """The working folder is the package's, so it is read-only too."""
    command = [*POWERLESS, sys.executable, "-c", HOMELESS, site, *arguments]
    environment = {"PATH": os.environ["PATH"], "PYTHONPATH": str(site)}
    return subprocess.run(command, cwd=site, env=environment, capture_output=True, text=True)


@pytest.mark.slow
def test_kernels_run_with_nowhere_to_cache_them(site):
    done = run_from(site, "solve", "grid", "stre/aqlo/pind/egst", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert "quilt" in json.loads(done.stdout)["words"]


def test_a_folder_that_cannot_be_written_is_named(site, tmp_path):
    bank = grid_bank(tmp_path / "bank.parquet", 2)
    done = run_from(site, "export", bank.path, "--output", "boards.csv")
    assert (done.returncode, done.stderr) == (2, f"{site}/boards.csv: Permission denied.\n")
