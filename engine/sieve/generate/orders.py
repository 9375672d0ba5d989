"""From an order and its recipe to the checked numbers that a search runs on."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from puzzlemill.engine.batches import Plan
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
    RecipeTable,
    standard_recipe,
)
from puzzlemill.engine.sieve.board import (
    HIDDEN_LENGTHS,
    LEVEL_SIZES,
    SIZES,
    Board,
    hidden_lengths,
    line_name,
    read_pattern,
)
from puzzlemill.engine.sieve.recipe import Weights, read_recipe
from puzzlemill.wordlists.alphabet import Alphabet
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon
from puzzlemill.wordlists.wording import counted, listed

NO_LIMIT = 10**9
PATIENCE = 30
"""With the bounds on one candidate, this ends a hopeless search in under a minute."""

_THEMED_GRIDS = 2_000
"""A rough mean for the progress bar. It varies widely with the theme."""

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


def fill_order(
    typed: str, difficulty: str | None, options: Options, recipe: RecipeTable, lexicon: Lexicon
) -> Order:
    pattern = read_pattern(typed, lexicon.alphabet)
    _check_clues(pattern)
    return Order("sieve", pattern.size, difficulty, {**options, PATTERN: pattern.text}, recipe)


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


def plan(order: Order, lexicon: Lexicon) -> Plan:
    check_words(order, lexicon)
    if is_themed(order):
        notes = _check_pool(order, lexicon)
        if POOL in order.options:
            return Plan(1, PATIENCE, _THEMED_GRIDS, notes)
        return Plan(4, PATIENCE * len(levels_of(order)), _THEMED_GRIDS, notes)
    target = read_order(order)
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
    if "in_order" in options and INCLUDE not in options:
        raise InputError("--in-order needs the words of a message. Give them with --include.")
    if "pool_min" in options and POOL not in options:
        raise InputError("--pool-min needs a list of words. Give it with --pool.")
    low, high = options.get("min_effort", 0), options.get("max_effort", NO_LIMIT)
    if "max_effort" in options and low > high:
        raise InputError(f"--min-effort {low} is above --max-effort {high}.")


def _check_clues(pattern: Board) -> None:
    size, lengths = pattern.size, hidden_lengths(pattern.size)
    for line, clue in enumerate(pattern.clues):
        if clue and clue not in lengths:
            raise InputError(
                f"The clue for {line_name(size, line)} is {clue}, "
                f"and hidden words at {size}x{size} have {_span(lengths)} letters."
            )
    across, down = (
        range(sum(c or lengths[0] for c in clues), sum(c or lengths[-1] for c in clues) + 1)
        for clues in (pattern.clues[:size], pattern.clues[size:])
    )
    if max(across[0], down[0]) > min(across[-1], down[-1]):
        raise InputError(
            f"The row clues keep {_span(across)} letters, but the column clues keep {_span(down)}."
        )


def _check_pool(order: Order, lexicon: Lexicon) -> tuple[str, ...]:
    """Refuse a pool that is too small, and say what of it cannot be used."""
    if POOL not in order.options:
        return ()
    size, pool, usable = order.size, order.options[POOL], hideable_pool(order, lexicon)
    rule = f"Hidden words at {size}x{size} have {_span(hidden_lengths(size))} letters"
    wanted = max(order.options.get("pool_min", 1), 1)
    if wanted > 2 * size:
        raise InputError(f"A {size}x{size} board hides {2 * size} words, not {wanted}.")
    if len(usable) < wanted:
        raise InputError(
            f"Cannot hide {wanted} of the pool's words, since only {len(usable)} can be used. "
            f"{rule}, and are neither blocked nor avoided."
        )
    if not (left_out := sorted(set(pool) - set(usable))):
        return ()
    misfits = [word for word in left_out if len(word) not in hidden_lengths(size)]
    notes = [f"{rule}, so the pool loses {listed(misfits)}."] if misfits else []
    if others := len(left_out) - len(misfits):
        notes.append(f"The pool loses {counted(others, 'word')} as blocked or avoided.")
    return tuple(notes)


def _span(numbers: range) -> str:
    return f"{numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else str(numbers[0])


def check_words(order: Order, lexicon: Lexicon) -> None:
    """Refuse an order whose words could never be laid."""
    size = order.size
    included: list[str] = order.options.get(INCLUDE, [])
    for level in levels_of(order):
        target = read_order(replace(order, difficulty=level))
        if target.word_tries < 2 * size:
            raise InputError(
                f"The recipe's {level}.word_tries must be at least {2 * size}, "
                f"one for each line of a {size}x{size} board."
            )
    if both := set(included).intersection(order.options.get(AVOID, ())):
        raise InputError(f"{min(both).upper()} is given to both --include and --avoid.")
    if len(included) > 2 * size:
        raise InputError(f"A {size}x{size} board hides {2 * size} words, not {len(included)}.")
    if "in_order" in order.options and len(included) > size:
        raise InputError(
            f"A message takes a row for each word, so {len(included)} do not fit at {size}x{size}."
            + (f" Try --size {len(included)}." if len(included) in SIZES else "")
        )
    for word, times in Counter(included).items():
        reason = "it is given twice" if times > 1 else _why_not_hidden(word, size, lexicon)
        if reason:
            raise InputError(f"Cannot hide {word.upper()}: {reason}.")


def _why_not_hidden(word: str, size: int, lexicon: Lexicon) -> str | None:
    lengths = hidden_lengths(size)
    if word in lexicon.unshown_set or word in lexicon.forbidden:
        return "it is blocked"
    if len(word) not in lengths:
        reason = (
            f"it has {len(word)} letters, and hidden words at {size}x{size} have {_span(lengths)}"
        )
        if len(word) in HIDDEN_LENGTHS:
            return f"{reason}. Try --size {len(word) + 1}"
        return f"{reason}. No size takes it" + ", but Word Grid may" * (len(word) > lengths[-1])
    if word not in lexicon.word_set:
        return "it is blocked or not in the dictionary (see `puzzlemill wordlists why`)"
    if word not in lexicon.everyday_set:
        return "hidden words are everyday words, and it is not one (--everyday takes your own list)"
    return None
