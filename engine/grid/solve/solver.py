"""Solving and judging any one board."""

from collections import Counter
from typing import NamedTuple

from puzzlemill.engine.grid.board import masked, size_of, tile_label, tiles_of
from puzzlemill.engine.grid.recipe import PLAYED_SIZES, Rules, rules_for
from puzzlemill.engine.grid.scoring import MIN_LETTERS, SCORINGS, total_points
from puzzlemill.engine.grid.solve.paths import PathFinder
from puzzlemill.engine.grid.solve.tables import encode, tables_for
from puzzlemill.engine.grid.solve.tally import Tally, tally_boards
from puzzlemill.engine.grid.solve.tracer import TOO_MANY_PATHS
from puzzlemill.engine.records import Json
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon


class Contents(NamedTuple):
    """All that can be traced on a board. The lists are sorted."""

    words: list[str]
    everyday: list[str]
    forbidden: list[str]
    dead_tiles: list[int]

    @property
    def longest(self) -> int:
        return max(map(len, self.everyday), default=0)


def contents_of(board: str, lexicon: Lexicon) -> Contents:
    size = size_of(board)
    _, numbers, tallies = tally_boards(encode([board], size * size), size, tables_for(lexicon))
    counts, found = Tally(*tallies[0].tolist()), numbers.tolist()
    if counts.words == TOO_MANY_PATHS:
        return _contents_word_by_word(board, lexicon)
    words = [lexicon.words[number] for number in found[: counts.words]]
    everyday = lexicon.everyday_set
    return Contents(
        words,
        [word for word in words if word in everyday],
        [lexicon.forbidden[number - len(lexicon.words)] for number in found[counts.words :]],
        [cell for cell in range(size * size) if counts.dead_cells >> cell & 1],
    )


def _contents_word_by_word(board: str, lexicon: Lexicon) -> Contents:
    """For a board so repetitive that its paths cannot all be listed."""
    finder = PathFinder(board)
    words = [word for word in lexicon.words if len(word) >= MIN_LETTERS and finder.find(word)]
    everyday = [word for word in words if word in lexicon.everyday_set]
    cells = range(len(tiles_of(board)))
    return Contents(
        words,
        everyday,
        [word for word in lexicon.forbidden if finder.find(word)],
        [cell for cell in cells if not any(finder.find(word, cell) for word in everyday)],
    )


def faults(board: str, contents: Contents, rules: Rules) -> list[str]:
    """Every reason that a board fails validation."""
    reasons = [
        f"{tile_label(tile)} is on {count} tiles, and the limit is {rules.max_repeats}"
        for tile, count in Counter(tiles_of(board)).items()
        if count > rules.max_repeats
    ]
    if contents.forbidden:
        reasons.append(
            f"A blocked word can be traced: {', '.join(map(masked, contents.forbidden))}"
        )
    if (count := len(contents.everyday)) < rules.min_everyday:
        reasons.append(f"Too few everyday words: {count} of the {rules.min_everyday} needed")
    if contents.longest < rules.min_longest:
        reasons.append(f"No everyday word has {rules.min_longest} letters or more")
    return reasons


def solve(board: str, lexicon: Lexicon, recipe: Json, options: Json) -> Json:
    scoring = options.get("scoring") or SCORINGS[0]
    if scoring not in SCORINGS:
        raise InputError(f"The scoring is {' or '.join(SCORINGS)}, not {scoring!r}.")
    size, contents = size_of(board), contents_of(board, lexicon)
    rules = rules_for(recipe, size) if size in PLAYED_SIZES else None
    reasons = faults(board, contents, rules) if rules else []
    solved = {
        "board": board,
        "size": size,
        "words": contents.words,
        "everyday": contents.everyday,
        "unshown": sorted(lexicon.unshown_set.intersection(contents.words)),
        "points": total_points(contents.words, scoring),
        "scoring": scoring,
        "longest": contents.longest,
        "dead_tiles": contents.dead_tiles,
        "valid": not reasons if rules else None,
        "reasons": reasons,
        "difficulty": rules.difficulty(len(contents.everyday)) if rules and not reasons else None,
    }
    if options.get("paths") or options.get("explain"):
        finder = PathFinder(board)
        solved["paths"] = {word: finder.find(word) for word in contents.words}
    return solved
