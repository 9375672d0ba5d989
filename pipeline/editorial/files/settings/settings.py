"""The editor's settings, and the rule that decides which day it is."""

import os
from dataclasses import dataclass, field
from datetime import date, datetime
from zoneinfo import ZoneInfo

from puzzlemill.pipeline.editorial.files.settings.house import House
from puzzlemill.pipeline.editorial.files.settings.site import Site
from puzzlemill.pipeline.editorial.files.settings.slots import DEFAULT_SLOTS, Slot
from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet
from puzzlemill.wordlists.errors import InputError

CLOCK_VARIABLE = "PUZZLEMILL_NOW"


@dataclass(frozen=True)
class Settings:
    timezone: str = "UTC"
    """An IANA name, spelled as browsers want it."""
    warn_days: int = 7
    repeat_days: int = 30
    long_word: int = 5
    date_order: str = ""
    house: House = field(default_factory=House)
    """For practice, and for every slot that sets no rules of its own."""
    slots: tuple[Slot, ...] = DEFAULT_SLOTS
    site: Site = field(default_factory=Site)

    @property
    def alphabets(self) -> frozenset[Alphabet]:
        """English, and those that slots are in."""
        return frozenset([ENGLISH, *(slot.alphabet for slot in self.slots)])

    def now(self) -> datetime:
        """The time in the calendar's zone. `PUZZLEMILL_NOW` sets the clock, to rehearse a day."""
        zone = ZoneInfo(self.timezone)
        typed = os.environ.get(CLOCK_VARIABLE)
        if not typed:
            return datetime.now(zone)
        try:
            moment = datetime.fromisoformat(typed)
        except ValueError:
            raise InputError(
                f"{CLOCK_VARIABLE} is {typed!r}. Write it as 2027-03-15 or 2027-03-15T04:30Z."
            ) from None
        return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)

    def today(self) -> date:
        """The date in the calendar's zone, whatever the zone of the machine or the player."""
        return self.now().date()

    def slot(self, name: str) -> Slot | None:
        return next((slot for slot in self.slots if slot.name == name), None)
