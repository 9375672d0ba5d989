"""Why a well-formed board cannot be given to a player."""

from puzzlemill.wordlists.errors import InputError


class UnfitBoardError(InputError):
    """No bank could hold the board. The message says why."""


class AmbiguousBoardError(UnfitBoardError):
    """The puzzle should have one solution, and has more."""
