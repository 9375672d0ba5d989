"""A released Hexwords bank, extended by a later version of its generator."""

import pytest

from puzzlemill.engine.hex.game import GAME
from puzzlemill.pipeline.banks.bank import open_bank
from tests.banks import rows_of
from tests.cli import run
from tests.released.pins import copy_released_files, printed


@pytest.mark.parametrize(
    ("name", "flags"),
    [pytest.param("hex-9x9", [], marks=pytest.mark.slow), ("hex-9x9-win2", ["--win-in", 2])],
)
def test_its_rows_stay_and_it_records_where_the_generator_changed(tmp_path, name, flags):
    path = copy_released_files(tmp_path) / f"out/banks/{name}.parquet"
    released = open_bank(path)
    rows, seed = rows_of(released), released.origin.seed
    generate = "generate", "hex", "--size", 9, *flags, "--seed", seed, "--jobs", 1
    change = {"row": len(rows), "from_version": 1, "to_version": GAME.generator.version}

    printed(*generate, "--count", len(rows), "--dir", tmp_path)
    assert open_bank(path).metadata == released.metadata
    for more in 1, 2:
        printed(*generate, "--count", len(rows) + more, "--dir", tmp_path)
        bank = open_bank(path)
        assert (bank.count, rows_of(bank)[: len(rows)]) == (len(rows) + more, rows)
        assert bank.metadata["generator_changes"] == [change]
    printed("verify", path, "--jobs", 1, "--dir", tmp_path)


def test_an_earlier_generator_does_not_extend_it(tmp_path, monkeypatch):
    seed = open_bank(copy_released_files(tmp_path) / "out/banks/hex-9x9.parquet").origin.seed
    monkeypatch.setattr(GAME.generator, "version", 0)
    result = run("generate", "hex", "--size", 9, "--seed", seed, "--count", 3, "--dir", tmp_path)
    assert result.code != 0
    assert "a later generator version" in " ".join(result.err.split())
