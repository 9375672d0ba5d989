import pytest

from tests.editors_folder import EditorsFolder


@pytest.fixture
def office(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    return EditorsFolder.opened(tmp_path, monkeypatch, "format = 1\n")
