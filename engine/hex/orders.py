"""What an order asks for, checked, and what it should cost."""

from typing import NamedTuple

from puzzlemill.engine.hex.board import MAX_SIZE, MIN_SIZE
from puzzlemill.engine.hex.recipe import Recipe, read_recipe
from puzzlemill.engine.order import Order
from puzzlemill.engine.results import Plan
from puzzlemill.wordlists.errors import InputError

WIN_INS = (2, 3)

# Keyed by `win_in`. The means were measured with the standard recipe, for each size from 5 up.
_ATTEMPTS = {None: 25, 2: 100, 3: 25}
_MEAN_ATTEMPTS = {
    None: (50, 50, 50, 50, 50, 50, 50),
    2: (50, 50, 50, 50, 50, 50, 50),
    3: (50, 50, 50, 50, 50, 50, 50),
}
_PATIENCE = 100


class Wanted(NamedTuple):
    size: int
    win_in: int | None
    """None for fair opening boards."""
    recipe: Recipe

    @property
    def attempts(self) -> int:
        """The boards that one candidate may deal."""
        return _ATTEMPTS[self.win_in]

    def plan(self) -> Plan:
        mean = _MEAN_ATTEMPTS[self.win_in][self.size - MIN_SIZE]
        return Plan(batch_size=1, patience=_PATIENCE, mean_attempts=mean)


def read_order(order: Order) -> Wanted:
    if not MIN_SIZE <= order.size <= MAX_SIZE:
        raise InputError(f"Hexwords is played at sizes {MIN_SIZE} to {MAX_SIZE}, not {order.size}.")
    if order.difficulty is not None:
        raise InputError("Hexwords has no difficulties. For puzzles, use --win-in 2 or --win-in 3.")
    if unknown := sorted(set(order.options) - {"win_in"}):
        raise InputError(f"Hexwords has no option called {unknown[0]!r}.")
    win_in = order.options.get("win_in")
    if win_in is not None and (type(win_in) is not int or win_in not in WIN_INS):
        raise InputError(f"A puzzle is a win in 2 or 3 words, not {win_in!r}.")
    return Wanted(order.size, win_in, read_recipe(order.recipe))
