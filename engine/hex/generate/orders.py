"""What an order asks for, checked, and what it should cost."""

from typing import NamedTuple

from puzzlemill.engine.batches import Plan
from puzzlemill.engine.hex.board import MAX_SIZE, MIN_SIZE
from puzzlemill.engine.hex.recipe import Recipe, read_recipe
from puzzlemill.engine.hex.records import WIN_INS, Rejection
from puzzlemill.engine.order import Option, Order
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

OPTIONS = (
    Option("win_in", "number", "Make puzzles that are won in 1, 2 or 3 words.", tag="win{}"),
    Option("min_letters", "number", "Make puzzles whose winner needs no word shorter than this."),
)
REJECTIONS = {reason.name.lower(): reason.value for reason in Rejection}

_MAX_LETTERS = 8
_MAX_DEALS = 40_000
"""The most deals in a row that may fail. Only small boards, which are quick, need so many."""
# Keyed by `win_in`. The means are the standard recipe's, for each size from 5 up. It finds no fair
# board below 7x7, where Blue nearly always has a quick win.
_ATTEMPTS = {None: 25, 1: 100, 2: 100, 3: 25}
_MEAN_ATTEMPTS = {
    None: (_MAX_DEALS, _MAX_DEALS, 2_600, 360, 260, 100, 45),
    1: (190, 45, 30, 35, 45, 50, 55),
    2: (330, 125, 45, 25, 25, 30, 35),
    3: (10_000, 900, 330, 160, 100, 65, 60),
}


class Target(NamedTuple):
    size: int
    win_in: int | None
    """None for fair opening boards."""
    min_letters: int
    """A puzzle's winner never needs a shorter word. It means nothing to an opening."""
    recipe: Recipe

    @property
    def attempts(self) -> int:
        """The boards that one candidate may deal."""
        return _ATTEMPTS[self.win_in]


def read_order(order: Order) -> Target:
    if not MIN_SIZE <= order.size <= MAX_SIZE:
        raise InputError(f"Hexwords is played at sizes {MIN_SIZE} to {MAX_SIZE}, not {order.size}.")
    if order.difficulty is not None:
        raise InputError(
            "Hexwords has no difficulties to order by. Use --win-in 1, 2 or 3, "
            "which mostly give easy, medium and hard puzzles."
        )
    win_in, min_letters = order.options.get("win_in"), order.options.get("min_letters", 1)
    if win_in is not None and win_in not in WIN_INS:
        raise InputError(f"A puzzle is a win in 1, 2 or 3 words, not {win_in!r}.")
    if min_letters > _MAX_LETTERS:
        raise InputError(f"A puzzle's min_letters can be up to {_MAX_LETTERS}, not {min_letters}.")
    if min_letters > 1 and win_in == 3 and order.size < 7:
        raise InputError("A board under 7x7 has no room for a win in 3 with min_letters above 1.")
    return Target(order.size, win_in, min_letters, read_recipe(order.recipe))


def plan(order: Order, lexicon: Lexicon) -> Plan:
    target = read_order(order)
    weighted = target.recipe.letters.keys()
    lexicon.alphabet.check_letters("".join(weighted), "The recipe's [letters] table")
    if missing := set(lexicon.alphabet.letters) - weighted:
        raise InputError(f"`letters.{min(missing)}` is missing.")
    mean = _MEAN_ATTEMPTS[target.win_in][target.size - MIN_SIZE]
    # With a small vocabulary, wins without short words can be far scarcer than that.
    deals = min(max((60 if target.min_letters > 1 else 12) * mean, 1_000), _MAX_DEALS)
    batch_size = (2 if target.win_in else 1) * MAX_SIZE**4 // target.size**4
    is_unused = target.min_letters > 1 and not target.win_in
    notes = ("--min-letters has no effect without --win-in.",) if is_unused else ()
    return Plan(batch_size, deals // target.attempts, mean_attempts=mean, notes=notes)
