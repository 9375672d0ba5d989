"""The rules of Word Grid, in plain Python written from the rules alone.

It imports nothing from the rest of the game, so that a slip there cannot hide itself here.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

from msgspec import Struct

from puzzlemill.wordlists.lexicon import Lexicon

POINTS = {3: 1, 4: 2, 5: 4, 6: 6, 7: 9, 8: 12}
MAX_STEPS = 1_000_000


class OutOfStepsError(Exception):
    """The board has too many paths to follow them all."""


class _Prefix(Struct, gc=False):
    """The start of some words: the letters that can come next, and the word that ends here."""

    longer: dict[str, "_Prefix"]
    word: str | None = None


def word_points(word: str) -> int:
    return POINTS.get(len(word), 12 + 3 * (len(word) - 8))


def traced_words(tiles: str, size: int, lexicon: Lexicon) -> dict[str, set[int]]:
    """Each word or forbidden word on the board, with every cell that any of its paths uses."""
    cells_of: dict[str, set[int]] = {}
    around = [[(cell, tiles[cell]) for cell in cells] for cells in _touching(size)]
    path: list[int] = []
    steps = 0

    def walk(choices: list[tuple[int, str]], prefixes: dict[str, _Prefix]) -> None:
        nonlocal steps
        steps += 1
        if steps > MAX_STEPS:
            raise OutOfStepsError
        for cell, tile in choices:
            if tile in prefixes and cell not in path:
                prefix = prefixes[tile].longer.get("u") if tile == "q" else prefixes[tile]
                if prefix is not None:
                    path.append(cell)
                    if prefix.word:
                        cells_of.setdefault(prefix.word, set()).update(path)
                    walk(around[cell], prefix.longer)
                    path.pop()

    walk(list(enumerate(tiles)), _prefixes(lexicon))
    return cells_of


@lru_cache(maxsize=2)
def _prefixes(lexicon: Lexicon) -> dict[str, _Prefix]:
    root = _Prefix({})
    for word in [*(word for word in lexicon.words if len(word) >= 3), *lexicon.forbidden]:
        prefix = root
        for letter in word:
            if letter not in prefix.longer:
                prefix.longer[letter] = _Prefix({})
            prefix = prefix.longer[letter]
        prefix.word = word
    return root.longer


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
