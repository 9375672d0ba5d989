"""From an order and its recipe to the checked numbers that a search runs on."""

from collections import Counter
from typing import NamedTuple

from puzzlemill.engine.batches import Plan
from puzzlemill.engine.order import AVOID, DIFFICULTIES, Option, Options, Order, standard_recipe
from puzzlemill.engine.sieve.board import SIZES, hidden_lengths
from puzzlemill.engine.sieve.recipe import Weights, read_recipe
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
    Option("include", "words", "Hide this word in every board. May be repeated.", tag="themed"),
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


def plan(order: Order, lexicon: Lexicon) -> Plan:
    target = read_order(order)
    check_words(order, target, lexicon)
    pace = (
        DIRECTED_PACES[order.size]
        if target.directed
        else PRESETS[order.size, str(order.difficulty)]
    )
    # The pace is known only for ordinary searches. In any other, each candidate may run its course.
    ordinary = (
        order.recipe == standard_recipe(order.game)
        and order.options.keys() <= {"search"}
        and len(lexicon.everyday) > 5_000
    )
    return Plan(pace.boards if ordinary else 4, PATIENCE, pace.grids)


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
    low, high = options.get("min_effort", 0), options.get("max_effort", NO_LIMIT)
    if "max_effort" in options and low > high:
        raise InputError(f"--min-effort {low} is above --max-effort {high}.")


def check_words(order: Order, target: Target, lexicon: Lexicon) -> None:
    """Refuse an order whose words could never be laid."""
    size = order.size
    included: list[str] = order.options.get("include", [])
    if target.word_tries < 2 * size:
        raise InputError(
            f"The recipe's {order.difficulty}.word_tries must be at least {2 * size}, "
            f"one for each line of a {size}x{size} board."
        )
    if both := set(included).intersection(order.options.get(AVOID, ())):
        raise InputError(f"{min(both).upper()} is given to both --include and --avoid.")
    if len(included) > 2 * size:
        raise InputError(f"A {size}x{size} board hides {2 * size} words, not {len(included)}.")
    for word, times in Counter(included).items():
        reason = "it is given twice" if times > 1 else _why_not_hidden(word, target, lexicon)
        if reason:
            raise InputError(f"Cannot hide {word.upper()}: {reason}.")


def _why_not_hidden(word: str, target: Target, lexicon: Lexicon) -> str | None:
    size, lengths = target.size, hidden_lengths(target.size)
    if word in lexicon.unshown_set or word in lexicon.forbidden:
        return "it is blocked"
    if len(word) not in lengths:
        span = f"{lengths[0]} to {lengths[-1]}" if len(lengths) > 1 else lengths[0]
        return f"it has {len(word)} letters, and hidden words at {size}x{size} have {span}"
    if target.shortest == target.longest != len(word):
        return f"every hidden word at this size and level has {target.shortest} letters"
    if word not in lexicon.word_set:
        return "it is blocked or not in the dictionary (see `puzzlemill wordlists why`)"
    if word not in lexicon.everyday_set:
        return "hidden words are everyday words, and it is not one (--everyday takes your own list)"
    return None
