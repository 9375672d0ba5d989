"""The built-in word lists as files in `out/lists`, and the account of how each was made."""

import csv
import io
from collections.abc import Iterable
from typing import NamedTuple

from puzzlemill.pipeline.runtime.files import write_text
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.builtin import builtin_list
from puzzlemill.wordlists.builtin.sources import notices
from puzzlemill.wordlists.recipes import LIST_NAMES, recipe


class Removal(NamedTuple):
    list: str
    filter: str
    removed: int


class BuiltList(NamedTuple):
    name: str
    source: str
    removals: tuple[Removal, ...]
    size: int

    @property
    def candidates(self) -> int:
        return self.size + sum(step.removed for step in self.removals)


def filter_rows(names: Iterable[str] = LIST_NAMES) -> list[Removal]:
    """How many words each filter takes from each list, in the order that they apply."""
    return [Removal(name, *step) for name in names for step in recipe(name).removals()]


def as_lines(words: Iterable[str]) -> str:
    return "".join(f"{word}\n" for word in words)


def write_lists(workspace: Workspace) -> list[BuiltList]:
    """Write each list, the filters' counts and the notices that must travel with the words."""
    built = []
    for name in LIST_NAMES:
        words = builtin_list(name)
        write_text(workspace.lists / f"{name}.txt", as_lines(words))
        built.append(BuiltList(name, recipe(name).source, tuple(filter_rows([name])), len(words)))
    table = io.StringIO()
    rows = [Removal._fields, *(step for made in built for step in made.removals)]
    csv.writer(table, lineterminator="\n").writerows(rows)
    write_text(workspace.lists / "filters.csv", table.getvalue())
    write_text(workspace.lists / "NOTICE", notices())
    return built
