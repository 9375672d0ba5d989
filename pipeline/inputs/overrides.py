"""An analyst's changes to a game's recipe and word lists."""

import tomllib
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from puzzlemill.engine.game import Game
from puzzlemill.engine.records import Json
from puzzlemill.engine.registry import GAME_NAMES, game_named
from puzzlemill.wordlists.custom import custom_lexicon
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon
from puzzlemill.wordlists.reading.text import read_text
from puzzlemill.wordlists.reading.word_file import read_word_list

_LIST_KEYS = ("words", "everyday")
_KINDS = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text in quotes",
    list: "a list",
    dict: "a table",
}


class RecipeAndWords(NamedTuple):
    recipe: Json
    lexicon: Lexicon


def load_overrides(
    game: Game,
    recipe_file: Path | None,
    words_file: Path | None,
    everyday_file: Path | None,
    *,
    block: bool,
    note: Callable[[str], None],
) -> RecipeAndWords:
    """The standard recipe and lists, with a user's files laid over them.

    A list named directly wins over one that the recipe file names. `block` applies the block
    lists to the user's words, and `note` is told of every line that a list file loses.
    """
    recipe, named = _read_recipe(game, recipe_file) if recipe_file else (game.recipe, {})
    lists = []
    for path in words_file or named.get("words"), everyday_file or named.get("everyday"):
        listed = read_word_list(path) if path else None
        for line in listed.notes if listed else ():
            note(line)
        lists.append(listed.words if listed else None)
    return RecipeAndWords(recipe, custom_lexicon(game.name, *lists, block=block))


def _read_recipe(game: Game, path: Path) -> tuple[Json, dict[str, Path]]:
    """The game's changed recipe, and the word lists that the file names, found from its folder."""
    try:
        tables = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    for name, table in tables.items():
        if name in game.recipe or name in _LIST_KEYS:
            raise InputError(f"{path}: put `{name}` under its game, as in `{game.name}.{name}`.")
        if name not in GAME_NAMES:
            raise _unknown_key(path, "", name, GAME_NAMES)
        known = {**game_named(name).recipe, **dict.fromkeys(_LIST_KEYS, "")}
        _changed(known, table, path, name)  # a slip in another game's table is named now too
    if game.name not in tables:
        raise InputError(f"{path} has no [{game.name}] table, so it would change nothing.")
    changes = tables[game.name]
    named = {key: path.parent / changes.pop(key) for key in _LIST_KEYS if key in changes}
    return _changed(game.recipe, changes, path, game.name), named


def _changed(standard: Any, change: Any, path: Path, key: str) -> Any:
    """Tables merge. Any other value replaces the standard one, and must be of its kind."""
    if type(standard) is float and type(change) is int:
        return float(change)
    if type(change) is not type(standard):
        raise InputError(f"{path}: `{key}` must be {_KINDS[type(standard)]}, not {change!r}.")
    if isinstance(standard, list) and standard:
        return [_changed(standard[0], item, path, f"{key}[{n}]") for n, item in enumerate(change)]
    if not isinstance(standard, dict):
        return change
    for name in change:
        if name not in standard:
            raise _unknown_key(path, f"{key}.", name, standard)
    inner = {name: _changed(standard[name], change[name], path, f"{key}.{name}") for name in change}
    return standard | inner


def _unknown_key(path: Path, table: str, name: str, known: Iterable[str]) -> InputError:
    near = get_close_matches(name.lower(), list(known), n=1)
    advice = f"Did you mean `{table}{near[0]}`?" if near else f"Choose from {', '.join(known)}."
    return InputError(f"{path}: there is no key `{table}{name}`. {advice}")
