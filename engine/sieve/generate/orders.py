"""From an order and its recipe to the checked numbers that a search runs on."""

from typing import NamedTuple

from puzzlemill.engine.order import (
    AVOID,
    BLANK,
    DIFFICULTIES,
    INCLUDE,
    PATTERN,
    POOL,
    Option,
    Options,
    Order,
)
from puzzlemill.engine.sieve.board import (
    LEVEL_SIZES,
    SIZES,
    Board,
    hidden_lengths,
    read_pattern,
)
from puzzlemill.engine.sieve.generate.presets import PRESETS
from puzzlemill.engine.sieve.recipe import Level, Weights, read_recipe
from puzzlemill.wordlists.alphabet import Alphabet
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

NO_LIMIT = 10**9
PATIENCE = 30
"""A search gives up after so many candidates in a row have no board: in under a minute."""


OPTIONS = (
    Option(
        "search",
        "choice",
        "Directed search finds Hard boards far faster, and harder ones than the published tables'.",
        choices=("standard", "directed"),
        tag="directed",
    ),
    Option("min_effort", "number", "Keep only boards with at least this effort score."),
    Option("max_effort", "number", "Keep only boards with at most this effort score."),
    Option(
        INCLUDE,
        "words",
        "Hide these words in every board. May be repeated.",
        tag="themed",
        ordered_by="in_order",
    ),
    Option("in_order", "flag", "Hide the included words in rows, from the top down.", tag="themed"),
    Option(
        "break_up",
        "flag",
        "Never leave an included word whole in its line. Always on for three words or more.",
        tag="themed",
    ),
    Option(
        POOL, "words", "Hide as many words as will fit from this list.", tag="themed", in_file=True
    ),
    Option("pool_min", "number", "Hide at least this many words of the pool.", tag="themed"),
    Option(AVOID, "words", "Never hide this word. May be repeated."),
)

REJECTIONS = {
    "no_layout": "the words would not cross",
    "too_easy": "a cheaper technique finishes the grid",
    "unfinished": "the level's techniques do not finish the grid",
    "second_solution": "a rarer word gives a second solution",
    "forbidden_word": "a line holds a blocked word",
    "effort": "the effort is outside the range asked for",
    "unbroken_theme": "a theme word can be read whole before anything is crossed out",
}
NO_LAYOUT, TOO_EASY, UNFINISHED, SECOND_SOLUTION, FORBIDDEN_WORD, EFFORT, UNBROKEN, ACCEPTED = (
    range(8)
)
"""What becomes of a grid in the kernels: the rejections in order, then success."""


class Target(NamedTuple):
    """One search, in a form that kernels take. Efforts are in thousandths."""

    size: int
    level: int
    shortest: int
    longest: int
    word_tries: int
    decoys: bool
    fills: int
    directed: bool
    weights: Weights
    min_effort: int
    max_effort: int
    max_grids: int
    """A candidate ends with no board after this many grids."""
    max_failed_layouts: int
    """It also ends after this many masks that took no words."""


def read_order(order: Order) -> Target:
    """Check an order, apart from its words, and flatten it."""
    size, difficulty, options = order.size, _checked_preset(order), order.options
    _check_options(options, difficulty)
    recipe = read_recipe(order.recipe)
    level, directed = recipe.level(difficulty), options.get("search") == "directed"
    shortest, longest = level.clue_range(size)
    return Target(
        size=size,
        level=DIFFICULTIES.index(difficulty),
        shortest=shortest,
        longest=longest,
        word_tries=level.word_tries,
        decoys=level.filler == "decoy",
        fills=level.fills_per_layout,
        directed=directed,
        weights=recipe.weights,
        min_effort=1000 * min(options.get("min_effort", 0), NO_LIMIT),
        max_effort=1000 * min(options.get("max_effort", NO_LIMIT), NO_LIMIT),
        max_grids=_max_grids(difficulty, level, directed),
        max_failed_layouts=200_000 // max(level.word_tries, 40),
    )


def _max_grids(difficulty: str, level: Level, directed: bool) -> int:
    if difficulty != "hard":
        return 20_000
    if directed:
        return 100_000
    # Grids are cheapest when they are tested sixteen at a time, which needs decoy filler.
    return (25_000 if level.filler == "decoy" else 5_000) * min(level.fills_per_layout, 16)


def pattern_of(order: Order, alphabet: Alphabet) -> Board:
    """What an order fixes, if anything."""
    blank = "/".join([BLANK * order.size] * order.size)
    return read_pattern(order.options.get(PATTERN, blank), alphabet)


def is_themed(order: Order) -> bool:
    """Whether its masks must suit given words or cells."""
    return bool(order.options.keys() & {INCLUDE, POOL, PATTERN})


def levels_of(order: Order) -> list[str]:
    """The levels that an order's candidates aim at in turn. Only a fill may leave it open."""
    if order.difficulty is None and PATTERN in order.options:
        if order.options.get("search") == "directed":
            return ["hard"]
        return [level for level in DIFFICULTIES if order.size in LEVEL_SIZES[level]]
    return [_checked_preset(order)]


def hideable_pool(order: Order, lexicon: Lexicon) -> list[str]:
    pool = set(order.options.get(POOL, ())).difference(order.options.get(AVOID, ()))
    lengths = hidden_lengths(order.size)
    return sorted(word for word in pool & lexicon.everyday_set if len(word) in lengths)


def _checked_preset(order: Order) -> str:
    if order.size not in SIZES:
        raise InputError(f"Word Sieve sizes are {SIZES[0]} to {SIZES[-1]}, not {order.size}.")
    if order.difficulty is None or order.difficulty not in DIFFICULTIES:
        raise InputError("Word Sieve needs a difficulty: easy, medium or hard.")
    if (order.size, order.difficulty) not in PRESETS:
        raise InputError(
            "No 4x4 board is Hard: each line drops one letter, so the two line rules finish every "
            "board that has one answer. Choose medium, or a size from 5."
        )
    return order.difficulty


def _check_options(options: Options, difficulty: str) -> None:
    if options.get("search") == "directed" and difficulty != "hard":
        raise InputError("Directed search makes Hard boards only. Add --difficulty hard.")
    if "in_order" in options and INCLUDE not in options:
        raise InputError("--in-order needs the words of a message. Give them with --include.")
    if "break_up" in options and not options.keys() & {INCLUDE, POOL}:
        raise InputError("--break-up needs theme words. Give them with --include.")
    if "pool_min" in options and POOL not in options:
        raise InputError("--pool-min needs a list of words. Give it with --pool.")
    low, high = options.get("min_effort", 0), options.get("max_effort", NO_LIMIT)
    if "max_effort" in options and low > high:
        raise InputError(f"--min-effort {low} is above --max-effort {high}.")
