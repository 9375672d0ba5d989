"""The words and the recipe that a board is judged and shown under."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from msgspec import structs

from puzzlemill.engine.game import Game
from puzzlemill.engine.order import Options, RecipeTable, standard_recipe
from puzzlemill.engine.records import Play, Solved
from puzzlemill.engine.registry import game_named
from puzzlemill.wordlists.alphabet import Alphabet
from puzzlemill.wordlists.builtin.choice import ListChoice
from puzzlemill.wordlists.builtin.editions import edition_numbered
from puzzlemill.wordlists.lexicon import Lexicon


@dataclass(frozen=True)
class Ruleset:
    """A board has different answers under different word lists, so it is kept with one of these.

    It can key a cache, and can be sent to a worker.
    """

    game_name: str
    lists: ListChoice
    """The built-in lists and blocked words that the lexicon starts from."""
    lexicon: Lexicon
    recipe: RecipeTable = field(hash=False)
    theme: tuple[str, ...] = ()
    """The words that the board was built round."""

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

    def parse_any(self, typed: str) -> str:
        return self.game.parse_any(typed, self.alphabet)

    def themed(self, words: Iterable[str]) -> "Ruleset":
        """This ruleset with a theme, whose words count as everyday ones unless they are blocked."""
        theme = tuple(dict.fromkeys([*self.theme, *words]))
        if not theme:
            return self
        lexicon = _with_theme(self.lexicon, self.lists.edition, frozenset(theme))
        return replace(self, lexicon=lexicon, theme=theme)

    def solve(self, board: str, options: Options | None = None) -> Solved:
        solved = self.game.solver.solve(board, self.lexicon, self.recipe, options or {})
        return structs.replace(solved, alphabet=self.alphabet)

    def words_on(self, board: str) -> Sequence[str]:
        return self.game.solver.words_on(board, self.lexicon) if self._spells(board) else ()

    def words_held(self, board: str, sought: Lexicon) -> Sequence[str]:
        return self.game.solver.words_held(board, sought) if self._spells(board) else ()

    def _spells(self, board: str) -> bool:
        """A board that was typed into a file may have other letters. Its recheck names them."""
        return not self.alphabet.stray("".join(filter(str.isalpha, board.partition(":")[0])))

    def play(self, board: str) -> Play:
        play = self.game.presenter.play(board, self.lexicon, self.recipe)
        return structs.replace(play, alphabet=self.alphabet)


@lru_cache(maxsize=32)
def _with_theme(lexicon: Lexicon, edition: int, theme: frozenset[str]) -> Lexicon:
    if not lexicon.alphabet.is_english:
        return lexicon.with_everyday(theme)
    # A lexicon cannot tell a word that is not accepted from one that it has never heard of.
    tiers = edition_numbered(edition).tiers, edition_numbered().tiers
    unlisted = theme - lexicon.word_set
    return lexicon.with_everyday(theme - {w for w in unlisted if any(w in each for each in tiers)})
