"""Size up a search, and refuse an order whose words or cells could never be laid."""

from collections import Counter
from dataclasses import replace

from puzzlemill.engine.batches import Plan
from puzzlemill.engine.order import (
    AVOID,
    INCLUDE,
    PATTERN,
    POOL,
    Options,
    Order,
    RecipeTable,
    standard_recipe,
)
from puzzlemill.engine.sieve.board import (
    HIDDEN_LENGTHS,
    SIZES,
    Board,
    hidden_lengths,
    line_name,
    read_pattern,
)
from puzzlemill.engine.sieve.generate.orders import (
    PATIENCE,
    hideable_pool,
    is_themed,
    levels_of,
    read_order,
)
from puzzlemill.engine.sieve.generate.presets import DIRECTED_PACES, PRESETS
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon
from puzzlemill.wordlists.wording import counted, listed

_THEMED_GRIDS = 2_000
"""A rough mean for the progress bar. It varies widely with the theme."""
_FILL_PATIENCE = 3 * PATIENCE
"""A fill's candidates are short, and may take the three levels in turn."""


def plan(order: Order, lexicon: Lexicon) -> Plan:
    check_words(order, lexicon)
    if is_themed(order):
        notes = _check_pool(order, lexicon)
        patience = _FILL_PATIENCE if PATTERN in order.options else PATIENCE
        return Plan(1 if POOL in order.options else 4, patience, _THEMED_GRIDS, notes)
    target = read_order(order)
    pace = (
        DIRECTED_PACES[order.size]
        if target.directed
        else PRESETS[order.size, str(order.difficulty)]
    )
    # The pace is known only for ordinary searches. Any other may use up every candidate's tries.
    ordinary = (
        order.recipe == standard_recipe(order.game)
        and order.options.keys() <= {"search"}
        and len(lexicon.everyday) > 5_000
    )
    return Plan(pace.boards if ordinary else 4, PATIENCE, pace.grids)


def fill_order(
    typed: str, difficulty: str | None, options: Options, recipe: RecipeTable, lexicon: Lexicon
) -> Order:
    pattern = read_pattern(typed, lexicon.alphabet)
    _check_clues(pattern)
    return Order("sieve", pattern.size, difficulty, {**options, PATTERN: pattern.text}, recipe)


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


def _span(numbers: range) -> str:
    return f"{numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else str(numbers[0])
