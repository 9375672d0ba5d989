"""What the Hexwords tests share."""

import random
from functools import lru_cache

import pytest

from puzzlemill.engine.hex.board import Position, read_position
from puzzlemill.engine.hex.checker.rules import Board
from puzzlemill.engine.hex.game import GAME
from puzzlemill.engine.hex.recipe import read_recipe
from puzzlemill.engine.hex.records import HexRow
from puzzlemill.engine.hex.solve.compiled.tracing import dictionary_of
from puzzlemill.engine.hex.solve.traced_board import Turn, trace_board
from puzzlemill.engine.kernels.streams import new_stream, start_stream, stream_key
from puzzlemill.engine.order import Order
from puzzlemill.wordlists.lexicon import Lexicon

BAG = read_recipe(GAME.recipe).bag
ABC = Lexicon.of(["a", "ab", "abc", "cab", "bcb", "cc", "acca"], ["a", "ab", "cab", "cc"])


def quick_and_slow(names, quick, *wider):
    """Runs a test with the quick values, and with each of the others under the `slow` marker."""
    slow = (pytest.param(*values, marks=pytest.mark.slow) for values in wider)
    return pytest.mark.parametrize(names, [quick, *slow])


def kernels_on(board, lexicon):
    position = read_position(board)
    return trace_board(position.size, position.letters, dictionary_of(lexicon)), Turn.of(position)


def plain_on(board, lexicon, mover=None):
    position = read_position(board)
    plain = plain_board(tuple(position.text.split(":")[0].split("/")), lexicon)
    return plain, plain.state(position.owners, (mover or position.mover)[0].upper())


@lru_cache(maxsize=32)
def plain_board(rows, lexicon):
    return Board(rows, lexicon)


def dealt(size, seed, bag=BAG):
    return Position.opening(size, "".join(random.Random(seed).choices(bag, k=size * size))).text


def crowded(size, seed, mover):
    """A position with few moves left, so that slow searches can finish it."""
    chooser = random.Random(seed)
    owners = "".join(chooser.choices("BR.", (4, 3, 7) if mover == "blue" else (3, 4, 7), k=size**2))
    return Position(size, "".join(chooser.choices("abc", k=size**2)), owners, mover)


def stream(*purpose):
    made = new_stream()
    start_stream(made, stream_key(0, *purpose), 0)
    return made


def changed(recipe, **changes):
    """A copy of a recipe, in which `fair__games=16` sets `games` in the table `fair`."""
    recipe = dict(recipe)
    for key, value in changes.items():
        name, _, inner = key.partition("__")
        recipe[name] = changed(recipe[name], **{inner: value}) if inner else value
    return recipe


def order(size, win_in=None, **changes):
    options = {"win_in": win_in} if win_in else {}
    return Order("hex", size, None, options, changed(GAME.recipe, **changes))


def rows_of(columns):
    return [
        HexRow(**dict(zip(columns, row, strict=True)))
        for row in zip(*columns.values(), strict=True)
    ]


def first_rows(target, lexicon, count, seed=1):
    rows = []
    for candidate in range(GAME.generator.plan(target, lexicon).patience):
        batch = GAME.generator.search(target, lexicon, seed, range(candidate, candidate + 1))
        rows += rows_of(batch.columns)
        if len(rows) == count:
            return rows
    raise AssertionError(f"found only {len(rows)} rows")
