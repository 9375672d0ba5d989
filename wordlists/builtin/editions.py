"""Editions: the blocked and reviewed words as they stood in each release that changed them.

A board is right or wrong only under given lists, so banks and calendars record their edition.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files

from puzzlemill.wordlists.builtin.sources import data_text, headed_words
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Tier

FIRST_EDITION = 1
"""Also the edition of any bank or scheduled board that names none."""

_CHANGES = files("puzzlemill.wordlists") / "data" / "editions"
_CHANGE = re.compile(r"add to (?P<to>\S+): (?P<label>.+)|remove from (?P<source>\S+)")
_REVIEWED = ("everyday", "not-everyday", "not-words", "short-everyday", "young")


@dataclass(frozen=True, eq=False)
class Edition:
    number: int
    labelled: Mapping[str, Mapping[str, str]] = field(repr=False)
    """For each file, such as `blocked/never-shown`, its words with their headings."""

    def reviewed(self, name: str) -> Mapping[str, str]:
        return self.labelled.get(f"reviewed/{name}", {})

    def blocked(self, tier: Tier) -> Mapping[str, str]:
        """The words of one tier, each with the kind of word that it is: `slur`, `sexual`..."""
        return self.labelled[f"blocked/{tier}"]

    @cached_property
    def tiers(self) -> Mapping[str, Tier]:
        """Every blocked word, with its tier."""
        return {word: tier for tier in Tier for word in self.blocked(tier)}

    @cached_property
    def slurs(self) -> frozenset[str]:
        """The blocked words that no dictionary keeps, whatever their tier."""
        kinds = (item for tier in Tier for item in self.blocked(tier).items())
        return frozenset(word for word, kind in kinds if kind == "slur")


@cache
def latest_edition() -> int:
    return FIRST_EDITION + sum(path.name.endswith(".txt") for path in _CHANGES.iterdir())


def edition_numbered(number: int | None = None) -> Edition:
    """By default, the latest."""
    latest = latest_edition()
    if number is not None and not FIRST_EDITION <= number <= latest:
        advice = " A newer puzzlemill may have it." if number > latest else ""
        raise InputError(
            f"There is no edition {number} of the word lists: the latest is {latest}.{advice}"
        )
    return _edition(number or latest)


@cache
def _edition(number: int) -> Edition:
    if number == FIRST_EDITION:
        names = [*(f"blocked/{tier}" for tier in Tier), *(f"reviewed/{n}" for n in _REVIEWED)]
        return Edition(number, {n: dict(headed_words(data_text(f"{n}.txt"))) for n in names})
    labelled = {name: dict(words) for name, words in _edition(number - 1).labelled.items()}
    for word, heading in headed_words((_CHANGES / f"{number}.txt").read_text(encoding="ascii")):
        if not (change := _CHANGE.fullmatch(heading)):
            raise ValueError(f"Edition {number} has a heading that is no change: [{heading}]")
        if change["to"]:
            labelled.setdefault(change["to"], {})[word] = change["label"]
        else:
            del labelled[change["source"]][word]
    return Edition(number, labelled)
