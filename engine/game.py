"""The one interface that every game implements."""

import hashlib
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib.resources import files
from typing import Any

from puzzlemill.engine.order import Json, Option, Order
from puzzlemill.engine.results import Batch, Benchmark, Column, Meter, Plan, Row, Study
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon


class UnfitBoardError(InputError):
    """A well-formed board that cannot be dealt to a player; the message says why."""


class Game(ABC):
    """A game, as the pipeline sees it. `engine/NAME/game.py` holds one, as `GAME`.

    That module must be quick to import: its methods import NumPy and the kernels when called.
    A board is always its board text. Anything that a user got wrong raises `InputError`.
    Several threads may call any method at once.
    """

    name: str
    title: str
    generator_version: int
    """Goes up whenever the same order, lexicon and seed would give other rows."""
    columns: tuple[Column, ...]
    """The bank columns that follow the ones that every game has."""
    headline_columns: tuple[str, ...]
    """The few columns that `list` shows beside a board."""
    rejections: Mapping[str, str]
    """Why a search throws work away: a key for each reason, and a phrase for people."""
    search_options: tuple[Option, ...]
    solve_options: tuple[Option, ...]
    studies: tuple[Study, ...]

    @cached_property
    def recipe(self) -> Json:
        """The standard recipe, from the `recipe.toml` in the game's folder."""
        path = files(f"puzzlemill.engine.{self.name}") / "recipe.toml"
        return tomllib.loads(path.read_text(encoding="utf-8"))

    def order(self, size: int, difficulty: str | None = None, **options: Any) -> Order:
        """An order by the standard recipe."""
        return Order(self.name, size, difficulty, options, self.recipe)

    def board_id(self, board: str) -> str:
        """The first 16 hex digits of the SHA-256 of the canonical text."""
        return hashlib.sha256(self.canonical(board).encode()).hexdigest()[:16]

    @abstractmethod
    def standard_banks(self) -> Sequence[tuple[Order, int]]:
        """The banks that `build` makes, each with its count."""

    @abstractmethod
    def daily_orders(self) -> Sequence[Order]:
        """What a calendar asks for on a gentle, a middling and a hard day."""

    @abstractmethod
    def parse(self, typed: str) -> str:
        """The board text of one board as a person typed it, on one line or several."""

    @abstractmethod
    def canonical(self, board: str) -> str:
        """The least board text among the symmetries that leave the puzzle the same."""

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

    @abstractmethod
    def solve(self, board: str, lexicon: Lexicon, recipe: Json, options: Json) -> Json:
        """Solve and grade any board: its line of `solve --json`.

        `explain` among the options asks any game for its reasoning. Unknown options are ignored.
        """

    @abstractmethod
    def measure(self, board: str, lexicon: Lexicon, recipe: Json) -> tuple[Order, Row]:
        """The row that a board from anywhere has under this lexicon, and the order that it fills.

        The row has `board`, `difficulty` and the game's columns, with null in those that describe
        a search, and passes `check`. Raises `UnfitBoardError` if no bank could hold the board.
        """

    @abstractmethod
    def check(self, row: Row, order: Order, lexicon: Lexicon) -> list[str]:
        """Every fault in a row, found in plain Python that shares no code with the kernels."""

    @abstractmethod
    def words_on(self, board: str, lexicon: Lexicon) -> Sequence[str]:
        """Every dictionary word that can be traced or read on a board, sorted."""

    @abstractmethod
    def featured_words(self, row: Row) -> Sequence[str]:
        """The words that a player will remember the board by, which a calendar spaces out."""

    @abstractmethod
    def play(self, board: str, lexicon: Lexicon, recipe: Json) -> Json:
        """All that the browser needs to play a board without a dictionary."""

    @abstractmethod
    def benchmarks(self) -> Sequence[Benchmark]:
        """What `bench` times."""
