"""The word lists that a slot names in `puzzlemill.toml`."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from puzzlemill.engine.order import standard_recipe
from puzzlemill.engine.registry import game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.files.settings.slots import Slot
from puzzlemill.pipeline.inputs.own_lists import OwnLists, read_own_lists
from puzzlemill.pipeline.runtime.files import stamp_of
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.alphabet import Alphabet
from puzzlemill.wordlists.builtin.choice import ListChoice
from puzzlemill.wordlists.errors import InputError


class _Files(NamedTuple):
    words: Path | None
    everyday: Path | None
    alphabet: Alphabet
    stamps: tuple[tuple[int, int, int], ...]
    """So that a running desk sees a change to a file."""


def own_ruleset(workspace: Workspace, slot: Slot, edition: int) -> Ruleset:
    """For a slot that `has_own_lists`. The house's spelling and vocabulary are English ones."""
    is_english = slot.alphabet.is_english
    lists = slot.house.lists(slot.game, edition) if is_english else ListChoice(edition=edition)
    return _ruleset(slot.game, lists, _files(workspace, slot))


def list_notes(workspace: Workspace, slot: Slot) -> tuple[str, ...]:
    """What the editor should know about how the slot's files were read."""
    return _read(_files(workspace, slot))[1] if slot.has_own_lists else ()


def _files(workspace: Workspace, slot: Slot) -> _Files:
    words, everyday = (
        workspace.root / Path(name).expanduser() if name else None
        for name in (slot.words, slot.everyday)
    )
    stamps = []
    for path in filter(None, (words, everyday)):
        if not (stamp := stamp_of(path)):
            raise InputError(f"The slot {slot.name} takes its words from {path}, which is missing.")
        stamps.append(stamp)
    return _Files(words, everyday, slot.alphabet, tuple(stamps))


@lru_cache(maxsize=4)
def _read(files: _Files) -> tuple[OwnLists, tuple[str, ...]]:
    notes: list[str] = []
    return read_own_lists(files.words, files.everyday, files.alphabet, notes.append), tuple(notes)


@lru_cache(maxsize=12)
def _ruleset(game_name: str, lists: ListChoice, files: _Files) -> Ruleset:
    game = game_named(game_name)
    lexicon = game.lists.custom_lexicon(*_read(files)[0], lists, files.alphabet)
    if files.alphabet.is_english:
        return Ruleset(game_name, lists, lexicon, standard_recipe(game_name, lists.vocabulary))
    return Ruleset(game_name, lists, lexicon, game.fitted_recipe(lexicon))
