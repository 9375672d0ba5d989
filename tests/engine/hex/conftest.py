from itertools import product
from zlib import crc32

import pytest

from puzzlemill.engine.hex.game import GAME
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.hex.boards import first_rows, order
from tests.lexicons import builtin_lexicon


@pytest.fixture(scope="session")
def english():
    return builtin_lexicon("hex")


@pytest.fixture(scope="session")
def made_up():
    """About as dense as English, with all four parts, and safe from edits to the real lists."""
    words = ["a", "i"]
    for length, one_in in (2, 5), (3, 10), (4, 30), (5, 120):
        spellings = map("".join, product("aeioudlnrst", repeat=length))
        words += [word for word in spellings if crc32(word.encode()) % one_in == 0]
    return Lexicon.of(words, ["a", "i", *words[::2]], words[7::40], words[101::100])


@pytest.fixture(scope="session")
def fair_order():
    return order(9, fair__games=16, fair__max_margin=25, fair__max_draws=35)


@pytest.fixture(scope="session")
def fair_rows(fair_order, made_up):
    return first_rows(fair_order, made_up, 2)


@pytest.fixture(scope="session")
def puzzles(made_up):
    """Rows, by the words to win."""
    return {2: first_rows(order(7, 2), made_up, 6), 3: first_rows(order(9, 3), made_up, 2)}


@pytest.fixture(scope="session")
def dailies(english):
    """Each daily order, with some of its rows."""
    orders = zip(GAME.generator.daily_orders, (3, 3, 1), strict=True)
    return [(target, first_rows(target, english, count)) for target, count in orders]
