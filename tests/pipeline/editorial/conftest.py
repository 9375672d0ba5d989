import pytest

from tests.editors_folder import EditorsFolder


@pytest.fixture
def office(tmp_path, monkeypatch):
    return EditorsFolder.opened(tmp_path, monkeypatch)
