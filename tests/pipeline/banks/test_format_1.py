"""Banks as the first release wrote them. These files never change, and must always open whole."""

import json
import shutil
from pathlib import Path

import pytest

from puzzlemill.pipeline.banks.bank import open_bank
from tests.banks import rows_of
from tests.cli import run

pytestmark = pytest.mark.core

FOLDER = Path(__file__).parents[2] / "fixtures/format-1/banks"
NAMES = ["grid-4x4", "grid-4x4-own-lists", "sieve-5x5-hard", "hex-9x9", "hex-9x9-win2"]


@pytest.mark.parametrize("name", NAMES)
def test_every_value_comes_back(name):
    bank = open_bank(FOLDER / f"{name}.parquet")
    stored = [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_text().splitlines()]
    assert (bank.metadata["format_version"], bank.origin.seed) == (1, 9007199254740993)
    assert [{key: row[key] for key in stored[0]} for row in rows_of(bank)] == stored


@pytest.mark.usefixtures("blank_charts")
def test_they_can_be_listed_shown_verified_and_reported(tmp_path):
    shutil.copytree(FOLDER, tmp_path / "out/banks")
    for name in NAMES:
        first = json.loads(run("list", name, "--json", "--dir", tmp_path).out.splitlines()[0])
        assert first["board"] in run("show", first["id"], "--dir", tmp_path).out
    code, printed, _ = run("verify", "--jobs", 1, "--dir", tmp_path)
    assert (code, printed.count("no faults")) == (0, len(NAMES))
    assert run("report", "--dir", tmp_path).code == 0
