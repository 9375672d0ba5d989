import pytest

from tests.office import Office


@pytest.fixture
def office(tmp_path, monkeypatch):
    return Office.opened(tmp_path, monkeypatch)
