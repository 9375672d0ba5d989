"""The things that a game does, each for its own callers.

A board is always its board text. Anything that a user got wrong raises `InputError`. Several
threads may call any method at once.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Generic, TypeVar

from puzzlemill.engine.batches import Batch, Meter, Plan
from puzzlemill.engine.order import Option, Options, Order, RecipeTable
from puzzlemill.engine.records import Play, Row, Solved, Standing
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

GameRow = TypeVar("GameRow", bound=Row)
Judge = Callable[[Sequence[Sequence[int]]], Standing]
"""How a game stands after some moves, each a run of tiles. An illegal one raises `InputError`."""


class Generator(ABC):
    """Makes boards, for banks and for the calendar."""

    version: int
    """Goes up whenever the same order, lexicon and seed would give other rows."""
    options: Sequence[Option]
    rejections: Mapping[str, str]
    """Why a search throws work away: a key for each reason, and a phrase for people."""
    standard_banks: Sequence[tuple[Order, int]]
    """The banks that `build` makes, each with its count."""
    daily_orders: Sequence[Order]
    """What a calendar asks for on a gentle, a middling and a hard day."""
    fills = False
    """Whether it has a `fill_order`."""

    def fitted_tables(self, lexicon: Lexicon) -> RecipeTable:
        """The tables that replace the standard recipe's, for a list in another alphabet.

        The same lexicon gives the same values on every machine.
        """
        return {}

    def version_for(self, order: Order) -> int:
        """Higher than `version` for a kind of order whose rows alone have changed since."""
        return self.version

    @abstractmethod
    def plan(self, order: Order, lexicon: Lexicon) -> Plan:
        """Size up a search, compiling nothing. Refuses a bad size, option or recipe value."""

    @abstractmethod
    def search(
        self, order: Order, lexicon: Lexicon, seed: int, candidates: range, meter: Meter = None
    ) -> Batch:
        """Run some candidates, each bounded by attempts and independent of the others.

        An empty range compiles every kernel that the order needs, and does nothing else.
        """

    def fill_order(
        self,
        pattern: str,
        difficulty: str | None,
        options: Options,
        recipe: RecipeTable,
        lexicon: Lexicon,
    ) -> Order:
        """The order for boards that complete a typed pattern. No difficulty stands for any."""
        raise InputError("This game has no cells to fill.")

    def advice(self, order: Order, lexicon: Lexicon, found: int) -> str:
        """What to try after a search gave up with so many boards: whole sentences, or none."""
        return ""


class Solver(ABC):
    """Answers questions about any one board, wherever it came from."""

    options: Sequence[Option]

    @abstractmethod
    def solve(self, board: str, lexicon: Lexicon, recipe: RecipeTable, options: Options) -> Solved:
        """`explain` among the options asks any game for its reasoning. Unknown ones are ignored."""

    @abstractmethod
    def grade(self, board: str, lexicon: Lexicon, recipe: RecipeTable) -> tuple[Order, Row]:
        """The order that the board fills, and its row, which passes the checker.

        Raises `UnfitBoardError` if no bank could hold the board.
        """

    @abstractmethod
    def words_on(self, board: str, lexicon: Lexicon) -> Sequence[str]:
        """Every dictionary word that can be traced or read on a board, sorted."""

    def words_held(self, board: str, sought: Lexicon) -> Sequence[str]:
        """Those of `sought.words` that would spoil the board if they were forbidden, sorted."""
        return self.words_on(board, sought)


class Checker(ABC, Generic[GameRow]):
    """Proves a row right, with no code from the generator or the solver."""

    @abstractmethod
    def check(self, row: GameRow, order: Order, lexicon: Lexicon) -> list[str]:
        """Every fault in the row."""


class Presenter(ABC, Generic[GameRow]):
    """Says what editors and players are shown."""

    headline_columns: Sequence[str]
    """The few columns that `list` shows beside a board."""
    hides_words = False
    """Whether the featured words are the puzzle's hidden answer, and not just words on it."""
    letters_option: str = ""
    """The search option, if there is one, that gives the fewest letters in a featured word."""
    shared_files: Sequence[Path] = ()
    """Files that the game's view reads too. The site has each beside the view, by its name."""

    @abstractmethod
    def featured_words(self, row: GameRow) -> Sequence[str]:
        """The words that a player will remember the board by, which a calendar spaces out."""

    def answers(self, row: GameRow) -> Sequence[str]:
        """The words that solve the board, for a calendar's export."""
        return self.featured_words(row)

    def effort(self, row: GameRow) -> float | None:
        """How hard the board is. It orders the days of a week, and compares within one game."""
        return None

    @abstractmethod
    def play(self, board: str, lexicon: Lexicon, recipe: RecipeTable) -> Play:
        """The board as the browser gets it."""


class Referee(ABC):
    """Applies the rules of a game in which two sides take turns, so that it can be played live."""

    sides: tuple[str, str]
    """The first of them moves first."""

    @abstractmethod
    def is_fair(self, order: Order) -> bool:
        """Whether an order's boards are fair ones to start a game on."""

    @abstractmethod
    def judge(self, play: bytes) -> Judge:
        """The judge of games on a board, from the JSON that the players have of it."""
