"""Solving and judging any one board."""

from collections import Counter
from typing import NamedTuple

from puzzlemill.engine.grid.board import masked, size_of, tile_label, tiles_of
from puzzlemill.engine.grid.bots.players import computer_rounds
from puzzlemill.engine.grid.recipe import PLAYED_SIZES, Rules, read_recipe
from puzzlemill.engine.grid.records import GridSolved, Path
from puzzlemill.engine.grid.scoring import MIN_LETTERS, SCORINGS, total_points
from puzzlemill.engine.grid.solve.paths import PathFinder
from puzzlemill.engine.grid.solve.tables import encode, tables_for
from puzzlemill.engine.grid.solve.tally import Tally, tally_boards
from puzzlemill.engine.grid.solve.tracer import TOO_MANY_PATHS
from puzzlemill.engine.order import Options, RecipeTable
from puzzlemill.wordlists.alphabet import Alphabet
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
    size, contents, settings = size_of(board), contents_of(board, lexicon), read_recipe(recipe)
    words = contents.words
    rules = settings.rules(size) if size in PLAYED_SIZES else None
    reasons = _faults(board, contents, rules, lexicon.alphabet) if rules else []
    return GridSolved(
        board=board,
        size=size,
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
    """For a board so repetitive that its paths cannot all be listed."""
    finder = PathFinder(board, lexicon.alphabet)
    words = [word for word in lexicon.words if len(word) >= MIN_LETTERS and finder.find(word)]
    everyday = [word for word in words if word in lexicon.everyday_set]
    cells = range(len(tiles_of(board)))
    return Contents(
        words,
        everyday,
        [word for word in lexicon.forbidden if finder.find(word)],
        [cell for cell in cells if not any(finder.find(word, cell) for word in everyday)],
    )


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
