import pytest

from puzzlemill.engine.hex import benchmarks
from puzzlemill.engine.hex.game import GAME


@pytest.mark.parametrize("name", ["hex moves 9x9", "hex draw test 9x9", "hex hard bot 9x9"])
def test_a_benchmark_repeats_its_work(name, made_up, monkeypatch):
    monkeypatch.setattr(benchmarks, "_BOARDS", 5)
    timed = next(b for b in GAME.benchmarks() if b.name == name).prepare(made_up)
    first, second = timed(), timed()
    assert (first.counts, first.checksum) == (second.counts, second.checksum)
    assert first.checksum > 0
