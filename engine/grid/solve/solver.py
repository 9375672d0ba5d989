"""Solving and judging any one board."""

from collections import Counter
from typing import NamedTuple

from puzzlemill.engine.grid.board import masked, size_of, tile_label, tiles_of
from puzzlemill.engine.grid.bots.players import computer_rounds
from puzzlemill.engine.grid.recipe import PLAYED_SIZES, Rules, read_recipe
from puzzlemill.engine.grid.records import GridSolved, Path
from puzzlemill.engine.grid.rectangles import Rectangle, is_plain_square
from puzzlemill.engine.grid.scoring import MIN_LETTERS, SCORINGS, total_points
from puzzlemill.engine.grid.solve.paths import PathFinder
from puzzlemill.engine.grid.solve.tables import encode, tables_for
from puzzlemill.engine.grid.solve.tally import Tally, tally_boards
from puzzlemill.engine.grid.solve.tracer import TOO_MANY_PATHS
from puzzlemill.engine.order import Options, RecipeTable
from puzzlemill.wordlists.alphabet import Alphabet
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


def solve(board: str, lexicon: Lexicon, recipe: RecipeTable, options: Options) -> GridSolved:
    scoring, seed = options.get("scoring", SCORINGS[0]), options.get("computer_seed", 0)
    wants_paths = options.get("paths") or options.get("explain")
    wants_rounds = options.get("computer") or seed
    is_plain, settings = is_plain_square(board), read_recipe(recipe)
    rows, columns = (size_of(board),) * 2 if is_plain else Rectangle.of(board)[:2]
    rules = settings.rules(rows) if is_plain and rows in PLAYED_SIZES else None
    if wants_rounds and not rules:
        raise InputError("The computer plays only 4x4 and 5x5, without holes or longer tiles.")
    contents = contents_of(board, lexicon)
    words = contents.words
    reasons = _faults(board, contents, rules, lexicon.alphabet) if rules else []
    return GridSolved(
        board=board,
        size=max(rows, columns),
        rows=rows,
        columns=columns,
        words=words,
        everyday=contents.everyday,
        unshown=sorted(lexicon.unshown_set.intersection(words)),
        points=total_points(words, scoring),
        scoring=scoring,
        longest=contents.longest,
        dead_tiles=contents.dead_tiles,
        valid=not reasons if rules else None,
        reasons=reasons,
        difficulty=rules.difficulty(len(contents.everyday)) if rules and not reasons else None,
        paths=_paths(board, words, lexicon.alphabet) if wants_paths else None,
        computer=computer_rounds(board, words, lexicon, settings, seed) if wants_rounds else None,
    )


def words_on(board: str, lexicon: Lexicon) -> list[str]:
    return contents_of(board, lexicon).words


def contents_of(board: str, lexicon: Lexicon) -> Contents:
    if not is_plain_square(board):
        return _contents_word_by_word(board, lexicon)
    size = size_of(board)
    tiles = encode([board], size * size, lexicon.alphabet)
    _, numbers, tallies = tally_boards(tiles, size, tables_for(lexicon))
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
    """For a board that the tracer cannot hold, or whose paths are too many to list."""
    finder = PathFinder(board, lexicon.alphabet)
    words = [word for word in finder.found_among(lexicon.words) if len(word) >= MIN_LETTERS]
    everyday = [word for word in words if word in lexicon.everyday_set]
    forbidden = finder.found_among(lexicon.forbidden)
    return Contents(words, everyday, forbidden, finder.unused_by(everyday))


def _faults(board: str, contents: Contents, rules: Rules, alphabet: Alphabet) -> list[str]:
    """Every reason that a board fails validation."""
    reasons = [
        f"{tile_label(tile, alphabet)} is on {count} tiles, and the limit is {rules.max_repeats}"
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


def _paths(board: str, words: list[str], alphabet: Alphabet) -> dict[str, Path]:
    finder = PathFinder(board, alphabet)
    return {word: path for word in words if (path := finder.find(word))}
