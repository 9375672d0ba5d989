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
from puzzlemill.engine.sieve.recipe import Weights, read_recipe
from puzzlemill.wordlists.alphabet import Alphabet
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

NO_LIMIT = 10**9
PATIENCE = 30
"""With the bounds on one candidate, this ends a hopeless search in under a minute."""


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
}
NO_LAYOUT, TOO_EASY, UNFINISHED, SECOND_SOLUTION, FORBIDDEN_WORD, EFFORT, ACCEPTED = range(7)
"""What becomes of a grid in the kernels: the rejections in order, then success."""


class Pace(NamedTuple):
    """How a preset's search goes with the built-in lists and the standard recipe."""

    grids: float
    """Tried for each board."""
    boards: int
    """Found in about half a second."""


PRESETS = {
    (4, "easy"): Pace(1.03, 20_000),
    (4, "medium"): Pace(105, 4_000),
    (5, "easy"): Pace(1.06, 20_000),
    (5, "medium"): Pace(35, 5_000),
    (5, "hard"): Pace(5_600, 200),
    (6, "easy"): Pace(1.02, 4_000),
    (6, "medium"): Pace(17, 3_000),
    (6, "hard"): Pace(15_000, 40),
    (7, "easy"): Pace(1.05, 200),
    (7, "medium"): Pace(6, 1_500),
    (7, "hard"): Pace(3_500, 120),
    (8, "easy"): Pace(1.2, 120),
    (8, "medium"): Pace(2.2, 1_500),
    (8, "hard"): Pace(1_700, 120),
}
DIRECTED_PACES = {
    5: Pace(280, 3_000),
    6: Pace(550, 1_200),
    7: Pace(200, 2_000),
    8: Pace(130, 1_500),
}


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
    """A candidate ends with no board after this many grids, or..."""
    max_failed_layouts: int
    """...after this many masks that took no words."""


def read_order(order: Order) -> Target:
    """Check an order, apart from its words, and flatten it."""
    size, difficulty, options = order.size, _checked_preset(order), order.options
    _check_options(options, difficulty)
    recipe = read_recipe(order.recipe).level(difficulty)
    shortest, longest = recipe.clue_range(size)
    directed = options.get("search") == "directed"
    max_grids = 20_000
    if difficulty == "hard" and directed:
        max_grids = 100_000
    elif difficulty == "hard":
        # Grids are cheapest when they are screened sixteen at a time, which takes decoys.
        max_grids = (25_000 if recipe.filler == "decoy" else 5_000) * min(
            recipe.fills_per_layout, 16
        )
    return Target(
        size=size,
        level=DIFFICULTIES.index(difficulty),
        shortest=shortest,
        longest=longest,
        word_tries=recipe.word_tries,
        decoys=recipe.filler == "decoy",
        fills=recipe.fills_per_layout,
        directed=directed,
        weights=read_recipe(order.recipe).weights,
        min_effort=1000 * min(options.get("min_effort", 0), NO_LIMIT),
        max_effort=1000 * min(options.get("max_effort", NO_LIMIT), NO_LIMIT),
        max_grids=max_grids,
        max_failed_layouts=200_000 // max(recipe.word_tries, 40),
    )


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
    if "pool_min" in options and POOL not in options:
        raise InputError("--pool-min needs a list of words. Give it with --pool.")
    low, high = options.get("min_effort", 0), options.get("max_effort", NO_LIMIT)
    if "max_effort" in options and low > high:
        raise InputError(f"--min-effort {low} is above --max-effort {high}.")
