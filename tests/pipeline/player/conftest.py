import pytest

from tests.pipeline.player.editor import TODAY, Editor


@pytest.fixture
def editor(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLEMILL_NOW", TODAY.isoformat())
    return Editor(tmp_path / "work")
