import pytest

from puzzlemill.wordlists.builtin import builtin_lexicon


@pytest.fixture(scope="session")
def lexicon():
    return builtin_lexicon("grid")
