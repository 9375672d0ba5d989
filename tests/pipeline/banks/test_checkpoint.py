"""Saved parts of a search, damaged before it carries on."""

import pytest

from puzzlemill.pipeline.banks import checkpoint, search
from puzzlemill.pipeline.banks.search import Watcher
from tests.banks import grid_bank

COUNT = 50


class StopAtForty(Watcher):
    def started(self, search):
        self.resumed_at = search.count

    def advanced(self, search):
        if search.count == 40 and not self.resumed_at:
            raise KeyboardInterrupt


@pytest.fixture
def parts(tmp_path, monkeypatch):
    """Four parts of ten rows."""
    monkeypatch.setattr(search, "_MAX_BATCH", 10)
    monkeypatch.setattr(checkpoint, "SECONDS_BETWEEN_SAVES", 0)
    with pytest.raises(KeyboardInterrupt):
        grid_bank(tmp_path / "bank.parquet", COUNT, watcher=StopAtForty())
    return sorted(tmp_path.glob(".*.work/*.part"))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data[:-100],
        lambda data: data[:100] + bytes(8) + data[108:],
        lambda data: data[:2000] + bytes(8) + data[2008:],
        lambda data: data.replace(b'"first_row": 20', b'"first_row": 10'),
        lambda data: data.replace(b'"duplicate": 0', b'"duplicate": 7'),
        lambda data: data.replace(b"shaken", b"shaker"),
    ],
)
def test_a_search_carries_on_from_the_last_sound_part(parts, tmp_path, spoil):
    parts[2].write_bytes(spoil(parts[2].read_bytes()))
    bank = grid_bank(tmp_path / "bank.parquet", COUNT, watcher=(watcher := StopAtForty()))
    assert watcher.resumed_at == 20
    assert list(tmp_path.iterdir()) == [bank.path]
    assert bank.path.read_bytes() == grid_bank(tmp_path / "fresh.parquet", COUNT).path.read_bytes()
