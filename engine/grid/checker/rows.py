"""The independent check of a stored board: plain Python, written from the rules alone.

It imports nothing from the rest of the game, so that a slip there cannot hide itself here.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from puzzlemill.engine.order import Order
from puzzlemill.engine.records import Row
from puzzlemill.wordlists.lexicon import Lexicon

Prefixes = dict[str, Any]
"""A tree of letters. The key `WORD` holds the word that ends at a branch."""
WORD = ""
POINTS = {3: 1, 4: 2, 5: 4, 6: 6, 7: 9, 8: 12}
MAX_STEPS = 1_000_000


class _OutOfStepsError(Exception):
    pass


def check(row: Row, order: Order, lexicon: Lexicon) -> list[str]:
    board, size = row.get("board"), order.size
    rules = order.recipe.get(f"{size}x{size}")
    if rules is None:
        return [f"there are no rules for a {size}x{size} board"]
    if not isinstance(board, str) or not re.fullmatch("/".join([f"[a-z]{{{size}}}"] * size), board):
        return [f"the board is not {size} rows of {size} letters"]
    tiles = board.replace("/", "")
    try:
        cells_of = traced_words(tiles, size, lexicon)
    except _OutOfStepsError:
        return ["the board has too many paths to check"]
    truth = _measures(tiles, cells_of, rules, lexicon)
    return [
        *_stored_faults(row, truth),
        *_validation_faults(truth, rules, len(cells_of) - truth["word_count"]),
        *_order_faults(truth, order),
        *_origin_faults(row, order, tiles, rules["cubes"]),
    ]


def traced_words(tiles: str, size: int, lexicon: Lexicon) -> dict[str, set[int]]:
    """Each word or forbidden word on the board, with every cell that any of its paths uses."""
    cells_of: dict[str, set[int]] = {}
    around = [[(cell, tiles[cell]) for cell in cells] for cells in _touching(size)]
    path: list[int] = []
    steps = 0

    def walk(choices: list[tuple[int, str]], prefixes: Prefixes) -> None:
        nonlocal steps
        steps += 1
        if steps > MAX_STEPS:
            raise _OutOfStepsError
        for cell, tile in choices:
            if tile in prefixes and cell not in path:
                branch = prefixes[tile].get("u") if tile == "q" else prefixes[tile]
                if branch:
                    path.append(cell)
                    if WORD in branch:
                        cells_of.setdefault(branch[WORD], set()).update(path)
                    walk(around[cell], branch)
                    path.pop()

    walk(list(enumerate(tiles)), _prefixes(lexicon))
    return cells_of


@lru_cache(maxsize=2)
def _prefixes(lexicon: Lexicon) -> Prefixes:
    root: Prefixes = {}
    for word in [*(word for word in lexicon.words if len(word) >= 3), *lexicon.forbidden]:
        branch = root
        for letter in word:
            branch = branch.setdefault(letter, {})
        branch[WORD] = word
    return root


@cache
def _touching(size: int) -> list[list[int]]:
    return [
        [
            r * size + c
            for r in range(max(row - 1, 0), min(row + 2, size))
            for c in range(max(column - 1, 0), min(column + 2, size))
            if (r, c) != (row, column)
        ]
        for row in range(size)
        for column in range(size)
    ]


def _measures(
    tiles: str, cells_of: Mapping[str, set[int]], rules: Mapping[str, Any], lexicon: Lexicon
) -> Row:
    words = sorted(lexicon.word_set.intersection(cells_of))
    everyday = [word for word in words if word in lexicon.everyday_set]
    grade = (len(everyday) >= rules["medium_from"]) + (len(everyday) >= rules["easy_from"])
    return {
        "words": words,
        "everyday_words": everyday,
        "points": sum(POINTS.get(len(word), 12 + 3 * (len(word) - 8)) for word in words),
        "word_count": len(words),
        "everyday_count": len(everyday),
        "longest": max(map(len, everyday), default=0),
        "longest_any": max(map(len, words), default=0),
        "dead_tiles": len(tiles) - len(set[int]().union(*(cells_of[word] for word in everyday))),
        "repeats": max(Counter(tiles).values()),
        "difficulty": ("hard", "medium", "easy")[grade],
    }


def _stored_faults(row: Row, truth: Row) -> Iterator[str]:
    for name, right in truth.items():
        stored = row.get(name)
        if stored == right:
            continue
        if not (isinstance(right, list) and isinstance(stored, list)):
            yield f"{name} is {stored!r}, but should be {_brief(right)}"
        elif set(stored) == set(right):
            yield f"{name} is out of order or has a word twice"
        else:
            if extra := [word for word in stored if word not in right]:
                yield f"{name} should not have {_brief(extra)}"
            if missing := [word for word in right if word not in stored]:
                yield f"{name} lacks {_brief(missing)}"


def _brief(value: object) -> str:
    if not isinstance(value, list):
        return repr(value)
    return ", ".join(map(str, value[:5])) + (f" and {len(value) - 5} more" if value[5:] else "")


def _validation_faults(truth: Row, rules: Mapping[str, Any], forbidden: int) -> Iterator[str]:
    if forbidden:
        yield "a blocked word can be traced"
    if truth["repeats"] > rules["max_repeats"]:
        yield f"a letter is on {truth['repeats']} tiles, over the limit of {rules['max_repeats']}"
    if truth["everyday_count"] < rules["min_everyday"]:
        yield f"{truth['everyday_count']} everyday words are fewer than {rules['min_everyday']}"
    if truth["longest"] < rules["min_longest"]:
        yield f"no everyday word has {rules['min_longest']} letters or more"


def _order_faults(truth: Row, order: Order) -> Iterator[str]:
    options = order.options
    if order.difficulty not in (None, truth["difficulty"]):
        yield f"the board is {truth['difficulty']}, but {order.difficulty} was asked for"
    ranges = {"words": "word_count", "everyday": "everyday_count", "longest": "longest"}
    for option, name in ranges.items():
        if truth[name] < options.get(f"min_{option}", 0):
            yield f"{name} is under the {options[f'min_{option}']} asked for"
        if truth[name] > options.get(f"max_{option}", truth[name]):
            yield f"{name} is over the {options[f'max_{option}']} asked for"
    if options.get("no_dead_tiles") and truth["dead_tiles"]:
        yield "a tile is in no everyday word, but no dead tiles were asked for"
    for word in options.get("include", ()):
        if word not in truth["words"]:
            yield f"the included word {word} cannot be traced"


def _origin_faults(row: Row, order: Order, tiles: str, cubes: Sequence[str]) -> Iterator[str]:
    """A board that came from no search has no candidate, and need not say how it was made."""
    shaken, should_be = row.get("shaken"), not order.options.get("include")
    if shaken is None and row.get("candidate") is None:
        return
    if shaken != should_be:
        yield f"shaken is {shaken!r}, but should be {should_be!r}"
    elif shaken and not can_be_shaken(tiles, cubes):
        yield "the cubes cannot show these tiles"


def can_be_shaken(tiles: str, cubes: Sequence[str]) -> bool:
    """Whether each tile can have a cube of its own: a matching, by augmenting paths."""
    shows: dict[int, str] = {}

    def place(tile: str, tried: set[int]) -> bool:
        fitting = [cube for cube, faces in enumerate(cubes) if tile in faces]
        for cube in sorted(fitting, key=shows.__contains__):
            if cube not in tried:
                tried.add(cube)
                if cube not in shows or place(shows[cube], tried):
                    shows[cube] = tile
                    return True
        return False

    return all(place(tile, set()) for tile in tiles)
