"""A game, as the pipeline sees it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from puzzlemill.engine.measurements import Benchmark, Race, Study
from puzzlemill.engine.modes import Mode
from puzzlemill.engine.order import Order, RecipeTable, standard_order, standard_recipe
from puzzlemill.engine.records import Column, Row, board_id, columns_of
from puzzlemill.engine.roles import Checker, Generator, Presenter, Referee, Solver
from puzzlemill.engine.schema import Schema
from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet
from puzzlemill.wordlists.builtin.game_lists import GameLists
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon


class Parser(Protocol):
    def __call__(self, typed: str, alphabet: Alphabet = ENGLISH) -> str: ...


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """`engine/NAME/game.py` holds one, as `GAME`.

    That module must be quick to import, so its roles import NumPy and the kernels when called.
    """

    name: str
    title: str
    lists: GameLists
    recipe_type: type[Schema]
    row_type: type[Row]

    parse: Parser
    """The board text of one board as a person typed it, on one line or several."""
    parse_unplayed: Parser | None = None
    """Reads what `parse` refuses, for a game that solves more shapes than it plays."""
    canonical: Callable[[str], str]
    """The least board text among the symmetries that leave the puzzle the same."""

    generator: Generator
    solver: Solver
    checker: Checker[Any]
    presenter: Presenter[Any]
    referee: Referee | None = None

    studies: Sequence[Study] = ()
    benchmarks: Callable[[], Sequence[Benchmark]] = tuple
    races: Callable[[Lexicon, int], Sequence[Race]] | None = None
    """For a game that other programs solve too: races of so many boards each."""
    modes: Mapping[str, Mode[Any] | None] = field(default_factory=dict)
    """The ways to play a daily board, if there are several. The usual one has None."""

    @property
    def recipe(self) -> RecipeTable:
        """The standard recipe, from the `recipe.toml` in the game's folder."""
        return standard_recipe(self.name)

    def fitted_recipe(self, lexicon: Lexicon) -> RecipeTable:
        """The standard recipe, for a list in another alphabet."""
        return {**self.recipe, **self.generator.fitted_tables(lexicon)}

    @property
    def columns(self) -> tuple[Column, ...]:
        return columns_of(self.row_type)

    def order(self, size: int, difficulty: str | None = None, **options: Any) -> Order:
        return standard_order(self.name, size, difficulty, **options)

    def parse_any(self, typed: str, alphabet: Alphabet = ENGLISH) -> str:
        """The board text of anything that the solver takes."""
        try:
            return self.parse(typed, alphabet)
        except InputError:
            if self.parse_unplayed is None:
                raise
        return self.parse_unplayed(typed, alphabet)

    def board_id(self, board: str) -> str:
        return board_id(self.canonical(board))
