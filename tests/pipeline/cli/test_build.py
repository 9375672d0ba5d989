import shutil

import pytest

from puzzlemill.pipeline.banks.bank import all_banks, open_bank
from puzzlemill.pipeline.banks.studies import open_study
from puzzlemill.pipeline.runtime.workspace import Workspace
from tests.banks import rewrite
from tests.cli import run

QUICK = "build", "--count", 3, "--game", "grid", "--jobs", 1


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    assert run(*QUICK, "--dir", folder).code == 0
    return folder


@pytest.fixture
def folder(built, tmp_path):
    return shutil.copytree(built, tmp_path / "copy")


def written(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def test_a_build_leaves_lists_checked_banks_studies_and_a_report(built):
    workspace = Workspace(built)
    assert {b.name: b.count for b in all_banks(workspace)} == {"grid-4x4": 3, "grid-5x5": 3}
    recount = open_study(workspace, "recount").scan().collect().to_dicts()
    assert [(row["boards"], row["faults"]) for row in recount] == [(3, 0), (3, 0)]
    assert len(open_study(workspace, "grid-computer-4x4").scan().collect())
    assert (workspace.lists / "sieve-everyday.txt").is_file()
    assert (workspace.reports / "figures.csv").is_file()


def test_an_up_to_date_build_writes_nothing(folder):
    before = written(folder)
    assert run(*QUICK, "--dir", folder).code == 0
    assert written(folder) == before


def test_whatever_is_deleted_is_made_again_the_same(folder):
    names = "out/lists/grid.txt", "out/banks/grid-5x5.parquet", "reports/figures.csv"
    lost = {folder / name: (folder / name).read_bytes() for name in names}
    for path in lost:
        path.unlink()
    assert run(*QUICK, "--dir", folder).code == 0
    assert {path: path.read_bytes() for path in lost} == lost


def test_a_bank_tampered_with_since_the_last_build_fails_it(folder):
    rewrite(folder / "out/banks/grid-4x4.parquet", lambda rows: rows[1].update(points=0))
    for _ in range(2):
        code, printed, _ = run(*QUICK, "--dir", folder)
        assert (code, "2 faults" in printed) == (1, True)  # the points, and the digest


def test_another_seed_needs_force(folder):
    before = written(folder)
    assert run(*QUICK, "--seed", 2, "--dir", folder).code == 2
    assert written(folder) == before
    assert run(*QUICK, "--seed", 2, "--force", "--dir", folder).code == 0
    assert open_bank(folder / "out/banks/grid-4x4.parquet").origin.seed == 2
    assert open_study(Workspace(folder), "grid-computer-4x4").metadata["seed"] == "2"
