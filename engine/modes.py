"""A way to play a game's daily board, which asks for other boards than the usual way does."""

from abc import ABC, abstractmethod
from typing import Generic

from puzzlemill.engine.order import Options, Order, RecipeTable
from puzzlemill.engine.roles import GameRow


class Mode(ABC, Generic[GameRow]):
    title: str
    """What players are told that the board is, in place of its grade."""

    @abstractmethod
    def daily_order(self, usual: Order, rank: int) -> Order:
        """What to ask for on a gentle (0), a middling (1) or a hard (2) day."""

    @abstractmethod
    def effort(self, row: GameRow) -> float:
        """How hard the board is when it is played this way."""

    @abstractmethod
    def misfit(self, row: GameRow, recipe: RecipeTable, options: Options) -> str:
        """Why a banked or pinned board does not suit the mode, such as "a dead tile", or "".

        `options` are the slot's own.
        """
