import pytest

from tests.pipeline.player.newsroom import TODAY, Newsroom


@pytest.fixture
def newsroom(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLEMILL_NOW", TODAY.isoformat())
    return Newsroom(tmp_path / "work")
