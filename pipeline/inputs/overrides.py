"""An analyst's changes to a game's recipe and word lists."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from puzzlemill.engine.game import Game
from puzzlemill.engine.order import RecipeTable
from puzzlemill.engine.registry import GAME_NAMES, game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.engine.schema import Schema, SchemaError, checked, unknown_key
from puzzlemill.wordlists.builtin.editions import edition_numbered
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon
from puzzlemill.wordlists.reading.text import read_text
from puzzlemill.wordlists.reading.word_file import read_word_list


class _ListFiles(Schema, frozen=True):
    """The keys that a game's table may have besides its recipe's."""

    words: str = ""
    everyday: str = ""


@dataclass(frozen=True)
class Overrides:
    """A whole recipe, and the words that take the place of each built-in list, if any do."""

    game: Game
    recipe: RecipeTable
    words: Sequence[str] | None
    everyday: Sequence[str] | None

    def ruleset(self, edition: int | None = None, *, block: bool) -> Ruleset:
        """`block` applies that edition's block lists to the user's words."""
        number = edition_numbered(edition).number
        lexicon = self.game.lists.custom_lexicon(self.words, self.everyday, number, block=block)
        return Ruleset(self.game.name, number, lexicon, self.recipe)

    def lexicon(self, edition: int | None = None) -> Lexicon:
        """The words that a bank is made with, which are always blocked."""
        return self.ruleset(edition, block=True).lexicon


def load_overrides(
    game: Game,
    recipe_file: Path | None,
    words_file: Path | None,
    everyday_file: Path | None,
    note: Callable[[str], None],
) -> Overrides:
    """A list named directly wins over one that the recipe file names, which is found from its
    folder. `note` is told of every line that a list file loses."""
    recipe, named = _read_recipe(game, recipe_file) if recipe_file else (game.recipe, _ListFiles())

    def read(given: Path | None, in_recipe: str) -> Sequence[str] | None:
        path = given or (recipe_file.parent / in_recipe if recipe_file and in_recipe else None)
        if not path:
            return None
        listed = read_word_list(path)
        for line in listed.notes:
            note(line)
        return listed.words

    words, everyday = read(words_file, named.words), read(everyday_file, named.everyday)
    return Overrides(game, recipe, words, everyday)


def _read_recipe(game: Game, path: Path) -> tuple[RecipeTable, _ListFiles]:
    try:
        tables = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    for name in tables.keys() & {*game.recipe, *_ListFiles.__struct_fields__}:
        raise InputError(f"{path}: put `{name}` under its game, as in `{game.name}.{name}`.")
    try:  # a slip in another game's table is named now too
        changed = {name: _changed(name, table) for name, table in tables.items()}
    except SchemaError as error:
        raise InputError(f"{path}: {error}") from None
    if game.name not in changed:
        raise InputError(f"{path} has no [{game.name}] table, so it would change nothing.")
    return changed[game.name]


def _changed(name: str, table: object) -> tuple[RecipeTable, _ListFiles]:
    if name not in GAME_NAMES:
        raise unknown_key(name, GAME_NAMES)
    game, list_keys = game_named(name), _ListFiles.__struct_fields__
    try:
        changes = checked(table, dict[str, Any])
        for key in changes.keys() - {*game.recipe, *list_keys}:
            raise unknown_key(key, [*game.recipe, *list_keys])
        named = checked({key: changes.pop(key) for key in list_keys if key in changes}, _ListFiles)
        recipe = _merged(game.recipe, changes)
        checked(recipe, game.recipe_type)
    except SchemaError as error:
        raise error.under(name) from None
    return recipe, named


def _merged(standard: Any, change: Any) -> Any:
    """Tables merge. Any other value replaces the standard one."""
    if not (isinstance(standard, Mapping) and isinstance(change, Mapping)):
        return change
    return {**standard, **{key: _merged(standard.get(key), part) for key, part in change.items()}}
