"""What the Word Grid tests share."""

import copy
from dataclasses import replace
from itertools import product

import msgspec
import numpy as np

from puzzlemill.engine.batches import WordColumn
from puzzlemill.engine.grid.game import GAME
from puzzlemill.engine.grid.records import GridRow
from puzzlemill.wordlists.lexicon import Lexicon

OWN_WORDS = ["".join(letters) for letters in product("bdlnrst", "aeio", "dnprst", ["", "e", "ers"])]
OWN_LIST = Lexicon.of(OWN_WORDS, OWN_WORDS[::2], forbidden=["cog"])


def solve(board, lexicon, **options):
    return GAME.solver.solve(board, lexicon, GAME.recipe, options)


def with_rules(order, **changes):
    """The order, with changes to the recipe for its size."""
    recipe = copy.deepcopy(order.recipe)
    recipe[f"{order.size}x{order.size}"].update(changes)
    return replace(order, recipe=recipe)


def search_rows(order, lexicon, candidates, seed=1):
    named = {"game": order.game, "size": order.size}
    return [
        msgspec.convert(named | values, GridRow)
        for values in search_values(order, lexicon, candidates, seed)
    ]


def search_values(order, lexicon, candidates, seed):
    """For each board, what the search put in each of its columns."""
    GAME.generator.plan(order, lexicon)
    columns = GAME.generator.search(order, lexicon, seed, candidates).columns
    lists = {name: _as_list(column, lexicon) for name, column in columns.items()}
    return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]


def _as_list(column, lexicon):
    if not isinstance(column, WordColumn):
        return np.asarray(column).tolist()
    rows = np.split(column.numbers, column.offsets)[1:-1]
    return [[lexicon.words[number] for number in row] for row in rows]
