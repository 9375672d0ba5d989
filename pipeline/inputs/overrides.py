"""An analyst's changes to a game's recipe and word lists."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from puzzlemill.engine.game import Game
from puzzlemill.engine.order import INCLUDE, Order, RecipeTable, merged, standard_recipe, theme_in
from puzzlemill.engine.registry import GAME_NAMES, game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.engine.schema import Schema, SchemaError, checked, unknown_key
from puzzlemill.pipeline.inputs.orders import make_order, one_of
from puzzlemill.pipeline.inputs.own_lists import read_own_lists
from puzzlemill.pipeline.inputs.themes import possible_slips, refuse_blocked
from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet, chosen_alphabet
from puzzlemill.wordlists.builtin.choice import (
    SCREENS,
    SPELLINGS,
    VOCABULARIES,
    ListChoice,
    Screen,
    Spelling,
    Vocabulary,
)
from puzzlemill.wordlists.builtin.editions import FIRST_EDITION, edition_numbered
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading.text import read_text


class _ListFiles(Schema, frozen=True):
    """The keys that a game's table may have besides its recipe's."""

    words: str = ""
    everyday: str = ""


class ListFlags(NamedTuple):
    """The choices of word list, apart from the edition. A `screen` of None is the game's own."""

    screen: Screen | None = None
    spelling: Spelling = "any"
    vocabulary: Vocabulary = "everyday"
    alphabet: Alphabet = ENGLISH

    @classmethod
    def typed(
        cls,
        screen: str | None = None,
        spelling: str = "any",
        vocabulary: str = "everyday",
        language: str | None = None,
        alphabet: str | None = None,
    ) -> "ListFlags":
        flags = cls(
            None if screen is None else one_of("screen", screen, SCREENS),
            one_of("spelling", spelling, SPELLINGS),
            one_of("vocabulary", vocabulary, VOCABULARIES),
            chosen_alphabet(language, alphabet),
        )
        if flags.alphabet.is_english:
            return flags
        usual = cls().spelling, cls().vocabulary
        if flags.screen not in (None, "none") or (flags.spelling, flags.vocabulary) != usual:
            raise InputError(
                "--screen, --spelling and --vocabulary go by English word lists, "
                "so they cannot be used in another alphabet."
            )
        return cls(alphabet=flags.alphabet)


@dataclass(frozen=True)
class Overrides:
    """A whole recipe, and the words that take the place of each built-in list, if any do."""

    game: Game
    recipe: RecipeTable
    words: Sequence[str] | None
    everyday: Sequence[str] | None
    flags: ListFlags

    def order(
        self,
        size: int,
        difficulty: str | None,
        options: Mapping[str, Any],
        note: Callable[[str], None],
    ) -> Order:
        alphabet = self.flags.alphabet
        return make_order(self.game, size, difficulty, options, self.recipe, alphabet, note)

    def for_making(self, edition: int | None = None) -> Ruleset:
        """What a bank is made with. The block lists apply to the user's words too."""
        usual = self.game.lists.usual(edition)
        return self._ruleset(usual.edition, self.flags.screen or usual.screen)

    def for_order(self, order: Order, edition: int | None = None) -> Ruleset:
        """What the order's bank is made with: its theme words are everyday words."""
        plain, theme = self.for_making(edition), theme_in(order.options)
        # The first edition's banks left a rare word rare, and must still extend.
        is_as_released = (
            plain.lists.edition == FIRST_EDITION and not self.game.presenter.hides_words
        )
        if is_as_released and all(word in plain.lexicon.word_set for word in theme):
            return plain
        return plain.themed(theme)

    def checked_for_order(
        self, order: Order, edition: int | None, note: Callable[[str], None]
    ) -> Ruleset:
        """As `for_order`, but refuse a bad order, and tell `note` of a word that may be a slip."""
        ruleset = self.for_order(order, edition)
        if ruleset.theme:
            refuse_blocked(ruleset, tuple(order.options.get(INCLUDE, ())))
        for unused in self.game.generator.plan(order, ruleset.lexicon).notes:
            note(unused)
        taken = tuple(word for word in ruleset.theme if word in ruleset.lexicon.everyday_set)
        for slip in possible_slips(self.for_making(edition), taken):
            note(slip)
        return ruleset

    def for_solving(self, edition: int | None = None, theme: Sequence[str] = ()) -> Ruleset:
        """A user's dictionary is taken whole. `theme` is as it was typed."""
        screen: Screen = "standard" if self.words is None else "none"
        plain = self._ruleset(edition_numbered(edition).number, screen)
        words = tuple(map(plain.alphabet.word, " ".join(theme).replace(",", " ").split()))
        refuse_blocked(ruleset := plain.themed(words), words)
        return ruleset

    def _ruleset(self, edition: int, screen: Screen) -> Ruleset:
        _, spelling, vocabulary, alphabet = self.flags
        lists = ListChoice(edition=edition, screen=screen, spelling=spelling, vocabulary=vocabulary)
        lexicon = self.game.lists.custom_lexicon(self.words, self.everyday, lists, alphabet)
        return Ruleset(self.game.name, lists, lexicon, self.recipe)


def load_overrides(
    game: Game,
    recipe_file: Path | None,
    words_file: Path | None,
    everyday_file: Path | None,
    note: Callable[[str], None],
    flags: ListFlags = ListFlags(),  # noqa: B008 - it cannot change
) -> Overrides:
    """A list named directly wins over one that the recipe file names, which is found from its
    folder. `note` is told of every line that a list file loses."""
    changes, named = _read_recipe(game, recipe_file, flags) if recipe_file else ({}, _ListFiles())

    def path_of(given: Path | None, in_recipe: str) -> Path | None:
        return given or (recipe_file.parent / in_recipe if recipe_file and in_recipe else None)

    paths = path_of(words_file, named.words), path_of(everyday_file, named.everyday)
    words, everyday = read_own_lists(*paths, flags.alphabet, note)
    if flags.screen == "none" and words is None:
        raise InputError("--screen none is for research on your own list, so it needs --words.")
    recipe = standard_recipe(game.name, flags.vocabulary)
    if not flags.alphabet.is_english:
        lexicon = game.lists.custom_lexicon(words, everyday, ListChoice(), flags.alphabet)
        recipe = game.fitted_recipe(lexicon)
    if changes:
        try:
            recipe = _with_changes(game, recipe, changes)
        except SchemaError as error:
            raise InputError(f"{recipe_file}: {error.under(game.name)}") from None
    return Overrides(game, recipe, words, everyday, flags)


def _read_recipe(game: Game, path: Path, flags: ListFlags) -> tuple[RecipeTable, _ListFiles]:
    """The file's changes to the game's recipe, and the lists that it names."""
    try:
        tables = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    for name in tables.keys() & {*game.recipe, *_ListFiles.__struct_fields__}:
        raise InputError(f"{path}: put `{name}` under its game, as in `{game.name}.{name}`.")
    try:  # a slip in another game's table is named now too
        changed = {name: _changes(name, table, flags) for name, table in tables.items()}
    except SchemaError as error:
        raise InputError(f"{path}: {error}") from None
    if game.name not in changed:
        raise InputError(f"{path} has no [{game.name}] table, so it would change nothing.")
    return changed[game.name]


def _changes(name: str, table: object, flags: ListFlags) -> tuple[RecipeTable, _ListFiles]:
    if name not in GAME_NAMES:
        raise unknown_key(name, GAME_NAMES)
    game, list_keys = game_named(name), _ListFiles.__struct_fields__
    try:
        changes = checked(table, dict[str, Any])
        known = [*game.recipe_type.__struct_encode_fields__, *list_keys]
        for key in changes.keys() - known:
            raise unknown_key(key, known)
        named = checked({key: changes.pop(key) for key in list_keys if key in changes}, _ListFiles)
        if flags.alphabet.is_english:  # any other's recipe is not known until its list is read
            _with_changes(game, standard_recipe(name, flags.vocabulary), changes)
    except SchemaError as error:
        raise error.under(name) from None
    return changes, named


def _with_changes(game: Game, recipe: RecipeTable, changes: RecipeTable) -> RecipeTable:
    changed = merged(recipe, changes)
    checked(changed, game.recipe_type)
    return changed
