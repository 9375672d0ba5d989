"""The words and the recipe that a board is judged and shown under."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from puzzlemill.engine.game import Game
from puzzlemill.engine.order import Options, RecipeTable, standard_recipe
from puzzlemill.engine.records import Play, Solved
from puzzlemill.engine.registry import game_named
from puzzlemill.wordlists.builtin.editions import edition_numbered
from puzzlemill.wordlists.lexicon import Lexicon


@dataclass(frozen=True)
class Ruleset:
    """The same board has other answers under other lists, so it travels with one of these.

    It can key a cache, and can be sent to a worker.
    """

    game_name: str
    edition: int
    """That of the built-in lists and blocked words which the lexicon starts from."""
    lexicon: Lexicon
    recipe: RecipeTable = field(hash=False)

    @classmethod
    def standard(cls, game_name: str, edition: int | None = None) -> "Ruleset":
        """The built-in lists, by default in their latest edition, and the standard recipe."""
        number = edition_numbered(edition).number
        lexicon = game_named(game_name).lists.lexicon(number)
        return cls(game_name, number, lexicon, standard_recipe(game_name))

    @property
    def game(self) -> Game:
        return game_named(self.game_name)

    def solve(self, board: str, options: Options | None = None) -> Solved:
        return self.game.solver.solve(board, self.lexicon, self.recipe, options or {})

    def words_on(self, board: str) -> Sequence[str]:
        return self.game.solver.words_on(board, self.lexicon)

    def play(self, board: str) -> Play:
        return self.game.presenter.play(board, self.lexicon, self.recipe)
