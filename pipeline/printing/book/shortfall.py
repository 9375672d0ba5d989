"""What a bank lacks for a book, and the `generate` command that would supply it."""

import shlex
from dataclasses import dataclass, field, replace
from itertools import product
from math import ceil, sqrt
from pathlib import Path

from msgspec import structs

from puzzlemill.engine.order import DIFFICULTIES, Order, standard_recipe
from puzzlemill.engine.registry import all_games, game_named
from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.banks.origin import Origin, standard_name
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.inputs.orders import as_arguments
from puzzlemill.pipeline.printing.book.plan import Section
from puzzlemill.wordlists.alphabet import Alphabet
from puzzlemill.wordlists.builtin.choice import ListChoice
from puzzlemill.wordlists.errors import InputError

_USUAL_SEED = 1
_LEAST_SHARE = 0.1
"""If fewer of a bank's boards pass, a new bank under the house's own lists is the better way."""
_USUAL_SHARE = 0.5
"""A low guess at the share of boards that will pass, for a bank that has not been made."""


@dataclass
class Shortfall:
    """A tally over all the sections that draw on one bank, which may not exist yet."""

    bank: Bank | None
    sections: list[Section] = field(default_factory=list)
    found: int = 0
    failed: set[str] = field(default_factory=set)

    def add(self, section: Section, found: int) -> None:
        self.sections.append(section)
        self.found += found

    @property
    def wanted(self) -> int:
        return sum(section.count for section in self.sections)

    @property
    def missing(self) -> int:
        return self.wanted - self.found

    def advice(self, decisions: Decisions) -> str:
        name, bank = self.sections[0].bank, self.bank
        origin = bank.origin if bank else _standard_origin(name)
        skipped = max(section.skip for section in self.sections)
        state = f"can supply {self.found:,}" if bank else "has not been made"
        opening = f"The plan takes {self.wanted:,} from {name}, which {state}."
        if self.failed:
            opening += f" The house rules and bans rule out {len(self.failed):,} of its boards."
        own = _house_origin(decisions, origin)
        if (share := self._share(decisions)) < _LEAST_SHARE and own.lists != origin.lists:
            count = skipped + _with_margin(self.wanted, _USUAL_SHARE)
            remedy = f'Make one under the house rules, and put bank = "{own.bank_name}" in the plan'
            return f"{opening} {remedy}:\n  {_command(decisions, own, count, None)}"
        count = max(bank.count if bank else 0, skipped)
        count += _with_margin(self.missing, max(share, _LEAST_SHARE))
        return f"{opening} To make enough:\n  {_command(decisions, origin, count, bank)}"

    def _share(self, decisions: Decisions) -> float:
        """Of new boards, the share that can be counted on to pass."""
        tried, house = self.found + len(self.failed), decisions.settings.house
        seen = (self.found + 1) / (tried + 2)
        if tried >= 30:  # enough to go by the tally, less two standard errors
            return max(seen - 2 * sqrt(seen * (1 - seen) / tried), 0)
        # Few boards pass house rules that are narrower than the lists which made them.
        own = self.bank.origin.lists if self.bank else ListChoice()
        is_within = house.vocabulary in ("everyday", own.vocabulary)
        is_within &= house.spelling in ("any", own.spelling)
        is_within &= house.screen != "all" or own.screen == "all"
        return min(seen, _USUAL_SHARE) if is_within else 0


def standard_order_named(name: str) -> Order | None:
    """The order that `generate` would file under this name, if it has no other settings."""
    for game in all_games():
        options = [{}, *(order.options for order in game.generator.daily_orders)]
        if not name.startswith(f"{game.name}-"):
            continue
        for size, level, chosen in product(range(3, 12), (None, *DIFFICULTIES), options):
            tagged = {o.name for o in game.generator.options if "{}" in o.tag}
            order = game.order(size, level, **{k: v for k, v in chosen.items() if k in tagged})
            if standard_name(order) == name:
                try:
                    game.generator.plan(order, game.lists.lexicon())
                except InputError as error:
                    raise InputError(f"There can be no bank called {name}. {error}") from None
                return order
    return None


def _with_margin(boards: int, share: float) -> int:
    """How many to make for that many to pass, with three standard deviations to spare."""
    return ceil((boards + 3 * sqrt(boards * (1 - share)) + 1) / share)


def _standard_origin(name: str) -> Origin:
    order = standard_order_named(name)
    assert order
    lists = game_named(order.game).lists
    return Origin.of(order, lists.lexicon(lists.usual()), _USUAL_SEED)


def _house_origin(decisions: Decisions, origin: Origin) -> Origin:
    """The same search with the house's lists. One with its own words or recipe stays as it is."""
    if origin.custom_lists or origin.custom_recipe:
        return origin
    house, game = decisions.settings.house, origin.order.game
    lists = structs.replace(house.within(game, origin.lists), screen=house.screen, widened=False)
    order = replace(origin.order, recipe=standard_recipe(game, lists.vocabulary))
    return replace(origin, order=order, lists=lists)


def _command(decisions: Decisions, origin: Origin, count: int, bank: Bank | None) -> str:
    workspace, order = decisions.workspace, origin.order
    is_elsewhere = bank and bank.path != workspace.banks / f"{origin.bank_name}.parquet"
    is_older = origin.lists.edition != ListChoice().edition
    settings = {
        "size": order.size,
        "difficulty": order.difficulty,
        **order.options,
        **origin.list_options,
        **_alphabet_flags(origin.alphabet),
        "edition": origin.lists.edition if is_older else None,
        "seed": None if origin.seed == _USUAL_SEED else origin.seed,
        "count": count,
        "output": bank.path if bank and is_elsewhere else None,
        "dir": None if workspace.root.resolve() == Path.cwd() else workspace.root,
    }
    given = {name: value for name, value in settings.items() if value is not None}
    flags = (part for name, value in given.items() for part in as_arguments(name, value))
    is_custom = origin.custom_lists or origin.custom_recipe
    reminder = "\n  Add any --words, --everyday or --recipe that made the bank." * is_custom
    return shlex.join(["puzzlemill", "generate", order.game, *flags]) + reminder


def _alphabet_flags(alphabet: Alphabet) -> dict[str, str]:
    if alphabet.is_english:
        return {}
    return {"language": alphabet.language} if alphabet.language else {"alphabet": alphabet.letters}
