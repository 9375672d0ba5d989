import pytest

from tests.lexicons import builtin_lexicon


@pytest.fixture(scope="session")
def lexicon():
    return builtin_lexicon("grid")
