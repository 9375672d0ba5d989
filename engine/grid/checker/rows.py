"""The independent check of a stored row: every column worked out again from the board."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from puzzlemill.engine.grid.checker.cubes import can_be_shaken
from puzzlemill.engine.grid.checker.rules import OutOfStepsError, Traced, traced_words
from puzzlemill.engine.grid.recipe import PLAYED_SIZES, Rules, read_recipe
from puzzlemill.engine.grid.records import GridRow
from puzzlemill.engine.order import BLANK, PATTERN, Order
from puzzlemill.engine.records import Row
from puzzlemill.wordlists.lexicon import Lexicon

_CLASSIC_POINTS = {3: 1, 4: 1, 5: 2, 6: 3, 7: 5}
_CLASSIC_MOST = 11
_COMPARED = (*GridRow.__struct_fields__[len(Row.__struct_fields__) :], "difficulty")


def check(row: GridRow, order: Order, lexicon: Lexicon) -> list[str]:
    size = order.size
    if size not in PLAYED_SIZES:
        return [f"there are no rules for a {size}x{size} board"]
    if not _board_pattern(size, lexicon.alphabet.letters).fullmatch(row.board):
        return [f"the board is not {size} rows of {size} letters"]
    tiles, rules = row.board.replace("/", ""), read_recipe(order.recipe).rules(size)
    try:
        traced = traced_words(tiles, size, lexicon)
    except OutOfStepsError:
        return ["the board has too many paths to check"]
    if order.options.get("scoring") == "classic":
        points = sum(_CLASSIC_POINTS.get(len(word), _CLASSIC_MOST) for word in traced.words)
        traced = traced._replace(points=points)
    truth = _true_row(row, tiles, traced, rules)
    return [
        *(_stored_faults(row, truth) if row != truth else ()),
        *_validation_faults(truth, rules, traced.forbidden),
        *_order_faults(truth, order),
        *_origin_faults(row, order, tiles, rules.cubes),
    ]


@cache
def _board_pattern(size: int, letters: str) -> re.Pattern[str]:
    return re.compile("/".join([f"[{letters}]{{{size}}}"] * size))


def _true_row(row: GridRow, tiles: str, traced: Traced, rules: Rules) -> GridRow:
    """The row with the right value in each column that the tiles decide."""
    words, everyday = traced.words, traced.everyday
    band = (len(everyday) >= rules.medium_from) + (len(everyday) >= rules.easy_from)
    quarters = 1 + 3 * traced.long_everyday + 4 * (len(everyday) - traced.long_everyday)
    return GridRow(
        id=row.id,
        game=row.game,
        size=row.size,
        difficulty=("hard", "medium", "easy")[band],
        board=row.board,
        candidate=row.candidate,
        attempts=row.attempts,
        words=words,
        everyday_words=everyday,
        points=traced.points,
        word_count=len(words),
        everyday_count=len(everyday),
        longest=traced.longest_everyday,
        longest_any=traced.longest_any,
        dead_tiles=len(tiles) - traced.live_cells.bit_count(),
        repeats=max(map(tiles.count, tiles)),
        shaken=row.shaken,
        # A bank may be older than this column.
        effort=None if row.effort is None else 20_000 * rules.medium_from // quarters / 100,
    )


def _stored_faults(row: GridRow, truth: GridRow) -> Iterator[str]:
    for name in _COMPARED:
        stored, right = getattr(row, name), getattr(truth, name)
        if stored == right:
            continue
        if not isinstance(right, list):
            yield f"{name} is {stored!r}, but should be {right!r}"
        elif set(stored) == set(right):
            yield f"{name} is out of order or has a word twice"
        else:
            if extra := [word for word in stored if word not in right]:
                yield f"{name} should not have {_brief(extra)}"
            if missing := [word for word in right if word not in stored]:
                yield f"{name} lacks {_brief(missing)}"


def _brief(words: Sequence[str]) -> str:
    return ", ".join(words[:5]) + (f" and {len(words) - 5} more" if words[5:] else "")


def _validation_faults(truth: GridRow, rules: Rules, forbidden: list[str]) -> Iterator[str]:
    if forbidden:
        yield "a blocked word can be traced"
    if truth.repeats > rules.max_repeats:
        yield f"a letter is on {truth.repeats} tiles, over the limit of {rules.max_repeats}"
    if truth.everyday_count < rules.min_everyday:
        yield f"{truth.everyday_count} everyday words are fewer than {rules.min_everyday}"
    if truth.longest < rules.min_longest:
        yield f"no everyday word has {rules.min_longest} letters or more"


def _order_faults(truth: GridRow, order: Order) -> Iterator[str]:
    options = order.options
    if order.difficulty not in (None, truth.difficulty):
        yield f"the board is {truth.difficulty}, but {order.difficulty} was asked for"
    if not options:
        return
    for option, name, value in (
        ("words", "word_count", truth.word_count),
        ("everyday", "everyday_count", truth.everyday_count),
        ("longest", "longest", truth.longest),
    ):
        if value < options.get(f"min_{option}", 0):
            yield f"{name} is under the {options[f'min_{option}']} asked for"
        if value > options.get(f"max_{option}", value):
            yield f"{name} is over the {options[f'max_{option}']} asked for"
    if options.get("no_dead_tiles") and truth.dead_tiles:
        yield "a tile is in no everyday word, but no dead tiles were asked for"
    for word in options.get("include", ()):
        if word not in truth.words:
            yield f"the included word {word} cannot be traced"
    pattern = options.get(PATTERN, truth.board)
    if any(fixed not in (BLANK, tile) for fixed, tile in zip(pattern, truth.board, strict=True)):
        yield "a fixed tile has changed"


def _origin_faults(row: GridRow, order: Order, tiles: str, cubes: tuple[str, ...]) -> Iterator[str]:
    """A board that came from no search has no candidate, and need not say how it was made."""
    is_climbed = order.options.get("search") == "directed" or PATTERN in order.options
    shaken, should_be = row.shaken, not (is_climbed or order.options.get("include"))
    if shaken is None and row.candidate is None:
        return
    if shaken != should_be:
        yield f"shaken is {shaken!r}, but should be {should_be!r}"
    elif shaken and not can_be_shaken(tiles, cubes):
        yield "the cubes cannot show these tiles"
