"""The options that choose a game's word lists and recipe, alone and as groups."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from puzzlemill.engine.game import Game
from puzzlemill.pipeline.cli.common import between, warn
from puzzlemill.pipeline.inputs.orders import MAX_EDITION
from puzzlemill.wordlists.alphabet import MOST_LETTERS, language_codes

if TYPE_CHECKING:
    from puzzlemill.pipeline.inputs.overrides import ListFlags, Overrides


def _option(metavar: str, words: str, **more: Any) -> Any:
    return typer.Option(metavar=metavar, help=words, rich_help_panel="Word lists", **more)


WordsOption = Annotated[
    Path | None, _option("FILE", "Use your own dictionary in place of the game's.")
]
EverydayOption = Annotated[Path | None, _option("FILE", "Use your own list of everyday words.")]
LanguageOption = Annotated[
    str | None, _option("CODE", f"The language of your words: {', '.join(language_codes())}.")
]
AlphabetOption = Annotated[
    str | None, _option("LETTERS", f"The letters of any other language, up to {MOST_LETTERS}.")
]
EditionOption = Annotated[
    int | None,
    _option(
        "N",
        "Use this edition of the built-in lists. New boards otherwise use the latest.",
        callback=between(1, MAX_EDITION),
    ),
]
ScreenOption = Annotated[
    str | None,
    _option(
        "CHOICE",
        "The words to keep off boards: standard (the worst), strict (all slurs and sexual words), "
        "all (every rude word), or none (with --words).",
    ),
]
SpellingOption = Annotated[
    str, _option("CHOICE", "How everyday words are spelt: any, american or british.")
]
VocabularyOption = Annotated[
    str, _option("CHOICE", "The words that players need to know: everyday, common or young.")
]
RecipeOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A TOML file of changes to the game's settings.")
]


@dataclass(frozen=True, kw_only=True)
class ListOptions:
    """A game's command that has a parameter of this type takes each field as an option."""

    recipe: RecipeOption = None
    words: WordsOption = None
    everyday: EverydayOption = None
    language: LanguageOption = None
    alphabet: AlphabetOption = None
    edition: EditionOption = None

    def flags(self) -> "ListFlags":
        from puzzlemill.pipeline.inputs.overrides import ListFlags

        return ListFlags.typed(language=self.language, alphabet=self.alphabet)

    def load(self, game: Game) -> "Overrides":
        from puzzlemill.pipeline.inputs.overrides import load_overrides

        return load_overrides(game, self.recipe, self.words, self.everyday, warn, self.flags())


@dataclass(frozen=True, kw_only=True)
class NewBoardOptions(ListOptions):
    """With the choices that only bear on the making of a board."""

    screen: ScreenOption = None
    spelling: SpellingOption = "any"
    vocabulary: VocabularyOption = "everyday"

    def flags(self) -> "ListFlags":
        from puzzlemill.pipeline.inputs.overrides import ListFlags

        return ListFlags.typed(
            self.screen, self.spelling, self.vocabulary, self.language, self.alphabet
        )
