"""The words and the recipe that a board is judged and shown under."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from puzzlemill.engine.game import Game
from puzzlemill.engine.order import Options, RecipeTable, standard_recipe
from puzzlemill.engine.records import Play, Solved
from puzzlemill.engine.registry import game_named
from puzzlemill.wordlists.alphabet import Alphabet
from puzzlemill.wordlists.builtin.choice import ListChoice
from puzzlemill.wordlists.lexicon import Lexicon


@dataclass(frozen=True)
class Ruleset:
    """The same board has other answers under other lists, so it travels with one of these.

    It can key a cache, and can be sent to a worker.
    """

    game_name: str
    lists: ListChoice
    """The built-in lists and blocked words that the lexicon starts from."""
    lexicon: Lexicon
    recipe: RecipeTable = field(hash=False)

    @classmethod
    def standard(cls, game_name: str, lists: ListChoice | None = None) -> "Ruleset":
        """The built-in lists, and the standard recipe for their vocabulary."""
        lists = lists or ListChoice()
        lexicon = game_named(game_name).lists.lexicon(lists)
        return cls(game_name, lists, lexicon, standard_recipe(game_name, lists.vocabulary))

    @property
    def game(self) -> Game:
        return game_named(self.game_name)

    @property
    def alphabet(self) -> Alphabet:
        return self.lexicon.alphabet

    def parse(self, typed: str) -> str:
        return self.game.parse(typed, self.alphabet)

    def solve(self, board: str, options: Options | None = None) -> Solved:
        solved = self.game.solver.solve(board, self.lexicon, self.recipe, options or {})
        return replace(solved, alphabet=self.alphabet)

    def words_on(self, board: str) -> Sequence[str]:
        return self.game.solver.words_on(board, self.lexicon)

    def play(self, board: str) -> Play:
        play = self.game.presenter.play(board, self.lexicon, self.recipe)
        return replace(play, alphabet=self.alphabet)
