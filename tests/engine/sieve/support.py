"""Boards and word lists that the Word Sieve tests share."""

from functools import cache
from itertools import product
from random import Random
from zlib import crc32

import msgspec
import numpy as np

from puzzlemill.engine.order import Order
from puzzlemill.engine.sieve.board import Board
from puzzlemill.engine.sieve.game import GAME
from puzzlemill.engine.sieve.records import SieveRow
from puzzlemill.wordlists.lexicon import Lexicon
from tests.lexicons import builtin_lexicon

MEDIUM = "usled/saray/emore/hhwas/eelmu:43433:34334"
HARD = "wtrap/badio/malid/odile/oddee:33333:33333"
PRESETS = [(order.size, order.difficulty) for order, _ in GAME.generator.standard_banks]


def english():
    return builtin_lexicon("sieve")


@cache
def invented():
    """A language that no change to the built-in lists can touch."""
    shares = {3: 120, 4: 40, 5: 15, 6: 5}
    texts = ("".join(word) for length in shares for word in product("aeinorstl", repeat=length))
    ranks = {text: crc32(text.encode()) % 1000 / shares[len(text)] for text in texts}
    return Lexicon.of(
        (text for text, rank in ranks.items() if rank < 1.2),
        (text for text, rank in ranks.items() if rank < 1),
    )


def solve(board, lexicon=None, **options):
    return GAME.solver.solve(board, lexicon or english(), GAME.recipe, options)


def rows_of(batch):
    """The batch as records, held to their types, with the columns that a bank would add."""
    columns = {name: np.array(values, object).tolist() for name, values in batch.columns.items()}
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    for row in rows:
        board = row["board"]
        row |= {"id": GAME.board_id(board), "game": "sieve", "size": board.count("/") + 1}
    return msgspec.convert(rows, list[SieveRow])


def search(order, count, lexicon=None, seed=1):
    return rows_of(GAME.generator.search(order, lexicon or english(), seed, range(count)))


@cache
def sample(size, level):
    return search(GAME.order(size, level), 8 if level == "hard" else 16)


def changed_order(size, level, **values):
    """An order whose level has some other recipe values."""
    recipe = GAME.recipe | {level: GAME.recipe[level] | values}
    return Order("sieve", size, level, {}, recipe)


def made_up_puzzle(seed):
    """A board with any clues and a lexicon made for it: any number of solutions, any level."""
    random = Random(seed)
    size = random.randint(4, 8)
    alphabet = "abcdefghijklmnopqrstuvwxyz"[: random.choice([3, 8, 26, 26])]
    rows = tuple("".join(random.choices(alphabet, k=size)) for _ in range(size))
    share = random.choice([0.3, 0.5, 0.5, 0.9])
    kept = [[r == c or random.random() < share for c in range(size)] for r in range(size)]
    board = Board(rows, tuple(map(sum, [*kept, *zip(*kept, strict=True)])))
    solution = "/".join("".join("01"[stays] for stays in row) for row in kept)
    hidden = board.words(solution)[random.choice([0, 0, 0, 0, 1]) :]
    spelled = [[text for _, text in board.spellings(line)] for line in range(2 * size)]
    common, rare = (
        [text for texts in spelled for text in random.choices(texts, k=random.randint(0, most))]
        for most in (9, 2)
    )
    return board, Lexicon.of(hidden + common + rare, hidden + common)
