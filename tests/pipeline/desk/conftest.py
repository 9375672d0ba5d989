import pytest

from tests.office import NO_HEX, Office


@pytest.fixture
def office(tmp_path, monkeypatch):
    """Four days of Word Grid and Word Sieve, from today."""
    office = Office.opened(tmp_path, monkeypatch, NO_HEX)
    office.fill(4)
    return office
