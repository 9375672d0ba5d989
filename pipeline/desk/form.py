"""Reading the fields of a request to the desk."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from puzzlemill.pipeline.desk.draft import Draft
from puzzlemill.pipeline.editorial.bans import proposals
from puzzlemill.pipeline.editorial.bans.proposals import Proposal
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.bans import ALLOWED, Ruling
from puzzlemill.pipeline.editorial.files.calendar import Entry, Place
from puzzlemill.pipeline.editorial.files.formats.dates import read_date, typed_days
from puzzlemill.pipeline.editorial.files.formats.sheets import choice
from puzzlemill.pipeline.editorial.files.settings.slots import Slot
from puzzlemill.pipeline.editorial.files.typed_text import typed_words
from puzzlemill.pipeline.editorial.scheduling.themes import theme_for
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Tier


@dataclass(frozen=True)
class Form:
    """A request's fields, read against the editor's files. A missing field is empty or false."""

    fields: Mapping[str, object]
    decisions: Decisions

    def text(self, name: str) -> str:
        value = self.fields.get(name, "")
        if not isinstance(value, str):
            raise InputError(f"The {name} must be text.")
        return value

    def given(self, name: str) -> str | None:
        """None for a field that was left out, which is not the same as an empty one."""
        return self.text(name) if name in self.fields else None

    def number(self, name: str) -> int:
        if not re.fullmatch(r"[0-9]{0,9}", typed := self.text(name)):
            raise InputError(f"The {name} must be a whole number.")
        return int(typed or 0)

    def one_of(self, name: str, choices: Sequence[str]) -> str:
        return choice({name: self.text(name)}, name, choices)

    def flag(self, name: str) -> bool:
        return self.fields.get(name) is True

    def days(self) -> tuple[date, date]:
        today = self.decisions.settings.today()
        return typed_days(self.text("days") or f"{today:%Y-%m}", today)

    def place(self) -> Place:
        return Place(read_date(self.text("date")), self.text("slot"))

    def seen(self) -> Entry | None:
        """What is in the place, provided that it is what the page shows there."""
        entry = self.decisions.calendar.get(self.place())
        if (entry.board if entry else "") != self.text("board"):
            raise InputError(f"Someone else has just changed {self.place()}. Look at it again.")
        return entry

    def entry(self) -> Entry:
        if not (entry := self.seen()):
            raise InputError(f"{self.place()} has no board.")
        return entry

    def slot(self) -> Slot:
        if entry := self.decisions.calendar.get(self.place()):
            return self.decisions.slot_of(entry)
        if not (slot := self.decisions.settings.slot(self.text("slot"))):
            raise InputError(f"There is no slot called {self.text('slot')!r}.")
        return slot

    def draft(self) -> Draft:
        theme = theme_for(self.decisions, slot := self.slot(), self.text("theme"))
        return Draft(self.decisions, self.place(), slot, self.text("pattern"), theme)

    def proposal(self) -> Proposal:
        """The ruling on the typed words, without their inflections."""
        if not (words := typed_words(self.text("words"), self.decisions.ban_alphabet())):
            raise InputError("Name a word.")
        if self.flag("lift"):
            return proposals.lifting(self.decisions, words)
        tier = self.one_of("tier", (*Tier, ALLOWED))
        return Proposal([Ruling(word, tier, self.text("reason")) for word in words])
