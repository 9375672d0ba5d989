"""What the desk's page may ask for. Each action is a call that a command also makes."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date

from puzzlemill.engine.order import DIFFICULTIES
from puzzlemill.engine.records import Json
from puzzlemill.pipeline.desk.draft import Draft
from puzzlemill.pipeline.desk.views import preview_view
from puzzlemill.pipeline.editorial.bans import proposals
from puzzlemill.pipeline.editorial.bans.preview import apply, preview_of
from puzzlemill.pipeline.editorial.bans.proposals import Proposal
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.bans import ALLOWED, Ruling
from puzzlemill.pipeline.editorial.files.calendar import Entry, Place
from puzzlemill.pipeline.editorial.files.formats.dates import read_date, typed_days
from puzzlemill.pipeline.editorial.files.formats.sheets import choice
from puzzlemill.pipeline.editorial.files.settings.slots import Slot
from puzzlemill.pipeline.editorial.files.typed_text import typed_words
from puzzlemill.pipeline.editorial.scheduling import actions, pinning
from puzzlemill.pipeline.editorial.scheduling.scheduler import Outcome, Scheduler
from puzzlemill.pipeline.editorial.scheduling.titles import giveaway
from puzzlemill.pipeline.runtime.errors import ShortfallError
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
        entry = self.decisions.calendar.get(self.place())
        slot = (
            self.decisions.slot_of(entry)
            if entry
            else self.decisions.settings.slot(self.text("slot"))
        )
        if not slot:
            raise InputError(f"There is no slot called {self.text('slot')!r}.")
        return slot

    def draft(self) -> Draft:
        theme = pinning.theme_for(self.decisions, slot := self.slot(), self.text("theme"))
        return Draft(self.decisions, self.place(), slot, self.text("pattern"), theme)

    def proposal(self) -> Proposal:
        """Without its inflections."""
        if not (words := typed_words(self.text("words"), self.decisions.ban_alphabet())):
            raise InputError("Name a word.")
        if self.flag("lift"):
            return proposals.lifting(self.decisions, words)
        tier = choice({"tier": self.text("tier")}, "tier", (*Tier, ALLOWED))
        return Proposal([Ruling(word, tier, self.text("reason")) for word in words])


def approve(form: Form, _scheduler: Scheduler) -> Json:
    entry = form.entry()
    if faults := actions.approve(form.decisions.workspace, [entry]):
        raise ShortfallError(f"It cannot be approved. {faults[entry.place]}")
    return {"message": f"Approved {entry.place}."}


def unapprove(form: Form, _scheduler: Scheduler) -> Json:
    actions.unapprove(form.decisions.workspace, [form.entry()], form.flag("force"))
    return {"message": f"{form.place()} is a draft again."}


def note(form: Form, _scheduler: Scheduler) -> Json:
    actions.add_note(form.decisions.workspace, form.entry(), form.text("note"))
    return {"message": "Saved the note."}


def reject(form: Form, scheduler: Scheduler) -> Json:
    outcome = actions.reject(scheduler, form.entry(), form.text("note"), form.flag("force"))
    return _told(outcome, "Rejected it for good.")


def replace(form: Form, scheduler: Scheduler) -> Json:
    return _told(actions.replace_boards(scheduler, [form.entry()], force=form.flag("force")))


def pin(form: Form, scheduler: Scheduler) -> Json:
    form.seen()
    asked = pinning.Pin(
        board=form.text("typed"),
        theme=form.text("theme"),
        title=form.given("title"),
        blurb=form.given("blurb"),
        force=form.flag("force"),
    )
    entry, remarks = pinning.pin(scheduler, form.place().date, form.slot(), asked)
    return {"message": f"Pinned a board to {entry.place}.", "warnings": remarks}


def title(form: Form, _scheduler: Scheduler) -> Json:
    workspace = form.decisions.workspace
    entry = actions.set_title(workspace, form.entry(), form.given("title"), form.given("blurb"))
    return {"message": "Saved the title.", "warnings": [*filter(None, [giveaway(entry)])]}


def complete(form: Form, _scheduler: Scheduler) -> Json:
    """One of the boards that complete a pattern. It changes nothing."""
    difficulty = choice({"difficulty": form.text("difficulty")}, "difficulty", ("", *DIFFICULTIES))
    return {"board": form.draft().fill(difficulty or None, form.number("number"))}


def fill(form: Form, scheduler: Scheduler) -> Json:
    slots = [form.slot()] if form.text("slot") else form.decisions.settings.slots
    return _told(actions.fill(scheduler, *form.days(), slots))


def preview(form: Form, _scheduler: Scheduler) -> Json:
    """What `ban` would do. It changes nothing."""
    proposal = form.proposal().joined_by(typed_words(form.text("inflections")))
    offered = form.proposal().inflections(form.decisions)
    return preview_view(preview_of(form.decisions, proposal), offered)


def ban(form: Form, scheduler: Scheduler) -> Json:
    """With a preview's `token`, it does what that showed or raises `StalePreviewError`."""
    proposal = form.proposal().joined_by(typed_words(form.text("inflections")))
    token = form.text("token") or preview_of(form.decisions, proposal).token
    return _told(apply(scheduler, proposal, token), f"{proposal}: saved.")


def _told(outcome: Outcome, lead: str = "") -> Json:
    for place, failure in outcome.failures.items():
        others = f" and {more:,} more" if (more := len(outcome.failures) - 1) else ""
        raise ShortfallError(f"{lead} No new board for {place}{others}. {failure}".strip())
    count = len(outcome.entries)
    found = f"{count or 'No'} new board{'s' * (count != 1)}."
    return {"message": " ".join([lead, found, *outcome.remarks]).strip()}


Action = Callable[[Form, Scheduler], Json]
ACTIONS: Mapping[str, Action] = {
    action.__name__: action
    for action in (
        approve,
        unapprove,
        note,
        reject,
        replace,
        pin,
        title,
        complete,
        fill,
        preview,
        ban,
    )
}
