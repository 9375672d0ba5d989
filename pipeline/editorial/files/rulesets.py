"""`editor/rulesets/`: the words and recipes that scheduled boards brought from their banks.

A bank can be deleted, and another editor may never have had it. Each file is named by a digest of
what it says, so it never changes and never conflicts in a merge.
"""

import hashlib
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec

from puzzlemill.engine.order import RecipeTable
from puzzlemill.engine.registry import game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.files.formats.sheets import Cells
from puzzlemill.pipeline.runtime.files import stamp_of, write_text
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.builtin.choice import ListChoice
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.folding import fold
from puzzlemill.wordlists.lexicon import Lexicon
from puzzlemill.wordlists.reading.text import read_text

# It starts with letters, so that no spreadsheet takes it for a number.
_NAME = re.compile(r"own-[0-9a-f]{12}")


class _Stored(msgspec.Struct):
    game: str
    lists: ListChoice
    recipe: RecipeTable
    lexicon: list[str] | None
    """The lines of `Lexicon.text`, or None for the built-in lists."""


def ruleset_name(cells: Cells) -> str:
    """A line's `ruleset` cell. Empty for the built-in lists and recipe."""
    if (name := fold(cells["ruleset"])) and not _NAME.fullmatch(name):
        raise InputError(f"The ruleset cannot be {name[:40]!r}. Name a file in editor/rulesets.")
    return name


def keep_ruleset(workspace: Workspace, ruleset: Ruleset) -> str:
    """See that the editor has a sound copy, and give its name. A standard one needs neither."""
    is_spelt_out = ruleset.lists.screen == "standard"  # a calendar line has no room for a screen
    if is_spelt_out and ruleset == _built_in(ruleset):
        return ""
    name, text = _named_text(ruleset)
    with suppress(InputError):
        kept_ruleset(workspace, name)
        return name
    write_text(_path(workspace, name), text)
    return name


def kept_ruleset(workspace: Workspace, name: str) -> Ruleset:
    path = _path(workspace, name)
    if (stamp := stamp_of(path)) and (ruleset := _read(path, stamp)):
        return ruleset
    raise InputError(
        f"{path} is missing or changed, and it holds the words and recipe of a scheduled board. "
        "Restore it from Git or a backup, or get it from the editor who scheduled the board."
    )


def has_own_words(ruleset: Ruleset) -> bool:
    return ruleset.lexicon != _built_in(ruleset).lexicon


def _built_in(ruleset: Ruleset) -> Ruleset:
    """A theme needs no copy, since the calendar's line holds it."""
    return Ruleset.standard(ruleset.game_name, ruleset.lists).themed(ruleset.theme)


def _path(workspace: Workspace, name: str) -> Path:
    return workspace.editor / "rulesets" / f"{name}.json"


def _name(content: object) -> str:
    """Line ends and layout, which Git or a text editor may change, do not count."""
    return f"own-{hashlib.sha256(msgspec.json.encode(content, order='sorted')).hexdigest()[:12]}"


@lru_cache(maxsize=8)
def _named_text(ruleset: Ruleset) -> tuple[str, str]:
    lines = ruleset.lexicon.text.split("\n") if has_own_words(ruleset) else None
    stored = _Stored(ruleset.game_name, ruleset.lists, ruleset.recipe, lines)
    content = msgspec.to_builtins(stored)
    return _name(content), msgspec.json.format(msgspec.json.encode(content)).decode() + "\n"


@lru_cache(maxsize=16)
def _read(path: Path, _stamp: object) -> Ruleset | None:
    try:
        content = msgspec.json.decode(read_text(path))
        stored = msgspec.convert(content, _Stored)
    except msgspec.DecodeError:
        return None
    if _name(content) != path.stem:
        return None
    if stored.lexicon is None:
        lexicon = game_named(stored.game).lists.lexicon(stored.lists)
    else:
        lexicon = Lexicon.from_text("\n".join(stored.lexicon))
    return Ruleset(stored.game, stored.lists, lexicon, stored.recipe)
