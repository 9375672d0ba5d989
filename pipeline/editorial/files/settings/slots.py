"""A slot is one of a day's puzzles. It says what to ask its game for on each weekday."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import product
from typing import Any

from puzzlemill.engine.modes import Mode
from puzzlemill.engine.order import Order, theme_in
from puzzlemill.engine.records import Row
from puzzlemill.engine.registry import GAME_NAMES, game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.files.settings.house import House
from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet
from puzzlemill.wordlists.errors import InputError

LEVELS = ("gentle", "middling", "hard")
"""In the order of `Generator.daily_orders`."""
OFF = "off"
DEFAULT_WEEK = ("gentle", "gentle", "middling", "middling", "middling", "hard", "hard")
_OPTION_HINT = re.compile(r" \(--[^)]*\)")
"""A game's aside about an option of `generate`, which the calendar's commands lack."""


@dataclass(frozen=True)
class Slot:
    """`week` has a level for each day from Monday. `sizes` and `difficulties` have one for each
    level, or are empty to leave the choice to the game. `words` and `everyday` name files."""

    name: str
    game: str
    week: tuple[str, ...] = DEFAULT_WEEK
    title: str = ""
    sizes: tuple[int, ...] = ()
    difficulties: tuple[str, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)
    bank: str = ""
    house: House = field(default_factory=House)
    alphabet: Alphabet = ENGLISH
    words: str = ""
    everyday: str = ""
    mode: str = ""
    """Empty for the game's usual one."""

    @property
    def label(self) -> str:
        """What players see: the game's title, or `Mini` for a slot with a name of its own."""
        if self.title:
            return self.title
        if self.name == self.game:
            return game_named(self.game).title
        return self.name.replace("-", " ").capitalize()

    @property
    def is_running(self) -> bool:
        """Whether it has a board on any day of the week."""
        return set(self.week) != {OFF}

    @property
    def has_own_lists(self) -> bool:
        return bool(self.words or self.everyday)

    @property
    def theme(self) -> tuple[str, ...]:
        """The words that its options put on its boards, which therefore cannot be spaced out."""
        return theme_in(self.options)

    @property
    def mode_rules(self) -> Mode[Any] | None:
        return game_named(self.game).modes.get(self.mode)

    @property
    def mode_title(self) -> str:
        """Empty for the usual mode. Any other is shown in place of a board's grade."""
        return self.mode_rules.title if self.mode_rules else ""

    def effort(self, row: Row | None) -> float | None:
        """How hard a board is to play here. The calendar may still hold another game's."""
        if row is None:
            return None
        mode = self.mode_rules if row.game == self.game else None
        return (mode or game_named(row.game).presenter).effort(row)

    def misfit(self, row: Row | None, ruleset: Ruleset) -> str:
        """Why a board does not suit the slot's mode, such as "a dead tile", or nothing."""
        if not (row and row.game == self.game and self.mode_rules):
            return ""
        return self.mode_rules.misfit(row, ruleset.recipe, self.options)

    def runs_on(self, day: date) -> bool:
        return self.week[day.weekday()] != OFF

    def level_on(self, day: date) -> str:
        """A board asked for on a day off is a middling one."""
        return self.week[day.weekday()] if self.runs_on(day) else "middling"

    def least_letters(self, day: date, ruleset: Ruleset) -> int:
        """The fewest letters that a featured word may have, wherever the day's board comes from."""
        if option := game_named(self.game).presenter.letters_option:
            with suppress(InputError):
                return int(self.order(self.level_on(day), ruleset).options.get(option, 0))
        return 0

    def order(self, level: str, ruleset: Ruleset) -> Order:
        """What to search for. A size too small for the game's own grade gets the next one down."""
        game, rank = game_named(self.game), LEVELS.index(level)
        usual = game.generator.daily_orders
        # The first daily option gives the kind of board. A small size may do without the others.
        daily = list(usual[rank].options.items())
        choices = [dict(daily), dict(daily[:1])] if daily[1:] else [dict(daily)]
        size = self.sizes[rank] if self.sizes else usual[rank].size
        order = replace(usual[rank], size=size, recipe=ruleset.recipe)
        gentler = [easier.difficulty for easier in usual[rank::-1]]
        if mode := self.mode_rules:
            order = mode.daily_order(order, rank)
            gentler, choices = [order.difficulty], [dict(order.options)]
        difficulties = [self.difficulties[rank]] if self.difficulties else gentler
        refusals = []
        for difficulty, own in product(difficulties, choices):
            # Zero or false takes away one of the game's own daily options.
            options = {k: v for k, v in {**own, **self.options}.items() if v}
            order = replace(order, difficulty=difficulty, options=options)
            try:
                game.generator.plan(order, ruleset.lexicon)
            except InputError as refusal:
                refusals.append(refusal)
            else:
                return order
        reason = _OPTION_HINT.sub("", str(refusals[0]))
        raise InputError(f"The slot {self.name} cannot be filled on a {level} day. {reason}")


DEFAULT_SLOTS = tuple(Slot(name, name) for name in GAME_NAMES)
