"""The built-in word lists by name, as files in `out/lists`, and how each was made."""

import csv
import io
from collections.abc import Iterable
from typing import NamedTuple

from puzzlemill.engine.game import Game
from puzzlemill.engine.registry import all_games
from puzzlemill.pipeline.runtime.files import write_text
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.builtin.choice import ListChoice
from puzzlemill.wordlists.builtin.editions import edition_numbered
from puzzlemill.wordlists.builtin.filters import FilteredList
from puzzlemill.wordlists.builtin.sources import notices
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon


class NamedList(NamedTuple):
    """A game's dictionary, which has the game's name, or its everyday words."""

    game: Game
    is_everyday: bool

    @property
    def name(self) -> str:
        return self.game.name + "-everyday" * self.is_everyday

    def filtered(self, edition: int | None = None) -> FilteredList:
        lists, chosen = self.game.lists, edition_numbered(edition)
        return lists.everyday(chosen) if self.is_everyday else lists.dictionary(chosen)

    def words_in(self, lexicon: Lexicon) -> tuple[str, ...]:
        return lexicon.everyday if self.is_everyday else lexicon.words

    def words(self, edition: int | None = None) -> tuple[str, ...]:
        return self.words_in(
            self.game.lists.lexicon(ListChoice(edition=edition_numbered(edition).number))
        )


class Removal(NamedTuple):
    list: str
    filter: str
    removed: int


class BuiltList(NamedTuple):
    name: str
    removals: tuple[Removal, ...]
    """In the order that the filters apply."""
    size: int

    @property
    def candidates(self) -> int:
        return self.size + sum(step.removed for step in self.removals)


def all_lists() -> list[NamedList]:
    return [NamedList(game, is_everyday) for game in all_games() for is_everyday in (False, True)]


def list_named(name: str) -> NamedList:
    by_name = {each.name: each for each in all_lists()}
    if name not in by_name:
        raise InputError(f"No word list is called {name!r}. Choose from {', '.join(by_name)}.")
    return by_name[name]


def as_lines(words: Iterable[str]) -> str:
    return "".join(f"{word}\n" for word in words)


def write_lists(workspace: Workspace, edition: int | None = None) -> list[BuiltList]:
    """Write each list, the filters' counts and the notices that must travel with the words."""
    built = []
    for each in all_lists():
        words = each.words(edition)
        write_text(workspace.lists / f"{each.name}.txt", as_lines(words))
        removals = tuple(Removal(each.name, *step) for step in each.filtered(edition).removals())
        built.append(BuiltList(each.name, removals, len(words)))

    table = io.StringIO()
    rows = [Removal._fields, *(step for made in built for step in made.removals)]
    csv.writer(table, lineterminator="\n").writerows(rows)
    write_text(workspace.lists / "filters.csv", table.getvalue())
    write_text(workspace.lists / "NOTICE", notices())
    return built
