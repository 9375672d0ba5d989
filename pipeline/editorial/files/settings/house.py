"""House rules: what an editor will and will not have on a board."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec.structs import replace

from puzzlemill.engine.registry import game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.engine.schema import Schema, between
from puzzlemill.wordlists.builtin.choice import VOCABULARIES, ListChoice, Spelling, Vocabulary

if TYPE_CHECKING:
    from puzzlemill.pipeline.banks.bank import Bank

MAX_FRESH_DAYS = 365
_LOOSEST = {"vocabulary": "everyday", "screen": "standard", "spelling": "any"}


class House(Schema, frozen=True):
    """The `[house]` table of `puzzlemill.toml`, or a slot's own version of it."""

    screen: Literal["standard", "strict", "all"] = "strict"
    spelling: Spelling = "any"
    vocabulary: Vocabulary = "everyday"
    fresh_days: Annotated[int, between(0, MAX_FRESH_DAYS)] = 30

    def lists(self, game: str, edition: int) -> ListChoice:
        """The lists that a new board keeps. A screen changes no board that passes it, so it is
        applied apart from them."""
        return ListChoice(
            edition=edition,
            spelling=self.spelling,
            vocabulary=self.vocabulary,
            widened=game_named(game).lists.wider_source is not None,
        )

    def within(self, game: str, own: ListChoice) -> ListChoice:
        """A bank's or a board's lists, cut to what the house allows. Narrower ones stay so."""
        return replace(
            self.lists(game, own.edition),
            spelling=own.spelling if self.spelling == "any" else self.spelling,
            vocabulary=max(own.vocabulary, self.vocabulary, key=VOCABULARIES.index),
        )

    def narrowed(self, bank: "Bank") -> Ruleset:
        """A bank's ruleset, with built-in lists cut to what the house allows. Custom ones stay."""
        own = bank.ruleset
        if bank.origin.custom_lists:
            return own
        lists = self.within(own.game_name, own.lists)
        standard = Ruleset.standard(own.game_name, lists)
        recipe = own.recipe if bank.origin.custom_recipe else standard.recipe
        return Ruleset(own.game_name, lists, standard.lexicon, recipe).themed(own.theme)

    def loosened(self) -> Iterator[tuple[str, "House"]]:
        """Each rule that could be loosened, as it is written, with the house that lacks it.

        If there are several, the last item loosens them all at once.
        """
        tight = {key: value for key, value in _LOOSEST.items() if getattr(self, key) != value}
        for keys in [[key] for key in tight] + [list(tight)] * (len(tight) > 1):
            written = " with ".join(f'{key} = "{getattr(self, key)}"' for key in keys)
            yield written, replace(self, **{key: tight[key] for key in keys})
