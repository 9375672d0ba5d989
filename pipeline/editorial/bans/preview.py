"""Showing what a proposal would do, and then doing just that. Commands and the desk share it."""

import hashlib
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from puzzlemill.pipeline.editorial.bans.impact import Change, Effect
from puzzlemill.pipeline.editorial.bans.probe import unfillable_slots
from puzzlemill.pipeline.editorial.bans.proposals import Proposal
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.editing import editing
from puzzlemill.pipeline.editorial.files.calendar import PINNED, Entry
from puzzlemill.pipeline.editorial.review.flags import replace_faulty
from puzzlemill.pipeline.editorial.scheduling.scheduler import Outcome, Scheduler
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.progress import tracked

if TYPE_CHECKING:
    from puzzlemill.pipeline.editorial.bans.bank_impact import AffectedBank


class AffectedDay(NamedTuple):
    entry: Entry
    effect: Effect
    is_locked: bool

    @property
    def is_replaced(self) -> bool:
        """A board that merely gains or loses a word keeps its place, with its words refreshed."""
        is_spoilt = self.effect.fails or (self.effect.is_regraded and self.entry.source != PINNED)
        return is_spoilt and not self.is_locked

    @property
    def is_withheld(self) -> bool:
        return self.effect.fails and self.is_locked

    @property
    def marks(self) -> list[str]:
        """The editors' work on the day: any of `approved`, `pinned`, `titled` and `published`."""
        entry = self.entry
        marks = {
            "approved": entry.approved,
            PINNED: entry.source == PINNED,
            "titled": bool(entry.title or entry.blurb),
            "published": entry.published,
        }
        return [mark for mark, holds in marks.items() if holds]

    @property
    def outcome(self) -> str:
        if self.is_replaced:
            return "to be replaced"
        return "locked, so withheld from players" if self.is_withheld else "kept, words refreshed"


@dataclass(frozen=True)
class Preview:
    """What a proposal would do to the files as they stood `before`."""

    proposal: Proposal
    before: Decisions
    after: Decisions
    days: list[AffectedDay]

    @property
    def changes_rulings(self) -> bool:
        return self.after.rulings != self.before.rulings

    @property
    def token(self) -> str:
        """Equal for two previews that promise the same. The reason given plays no part."""
        days = [
            (str(d.entry.place), d.entry.board, d.marks, str(d.effect), d.outcome)
            for d in self.days
        ]
        made = [(ruling.word, ruling.tier) for ruling in self.proposal.made]
        promise = made, list(self.proposal.lifted), self.proposal.overruled(self.before), days
        return hashlib.sha256(repr(promise).encode()).hexdigest()[:32]

    def banks(self, thorough: bool = False) -> list["AffectedBank"]:
        from puzzlemill.pipeline.editorial.bans.bank_impact import affected_banks

        return affected_banks(self.before, self.after.rulings, thorough)

    def warnings(self) -> list[str]:
        """What to read before applying it. For a sweeping ban, this searches for a few boards."""
        return unfillable_slots(self.before, self.after) + self.proposal.overruled(self.before)


class StalePreviewError(ShortfallError):
    """The files have changed since the preview. `preview` is what would happen now."""

    def __init__(self, preview: Preview) -> None:
        super().__init__(
            "The calendar or the bans have changed since the preview, so nothing was applied."
        )
        self.preview = preview


def preview_of(decisions: Decisions, proposal: Proposal) -> Preview:
    """It also takes in what an interrupted run of the same proposal left undone."""
    after = decisions.under(proposal.rulings_after(decisions))
    named, days = frozenset(ruling.word for ruling in proposal.made), []
    ruled = decisions.words_ruled_otherwise(after)
    for entry in tracked(decisions.entries(), "Checking scheduled boards"):
        change = Change(decisions.ruleset_of(entry), after.ruleset_of(entry), ruled, named)
        if effect := change.effect_on(entry.board):
            day = AffectedDay(entry, effect, decisions.is_locked(entry))
            if effect.is_seen or day.is_replaced or _has_stale_label(day):
                days.append(day)
    return Preview(proposal, decisions, after, days)


def _has_stale_label(day: AffectedDay) -> bool:
    shown = day.effect.after.featured
    gone = (word for word in day.effect.words if word in day.entry.featured and word not in shown)
    return not day.effect.fails and any(gone)


def apply(scheduler: Scheduler, proposal: Proposal, token: str) -> Outcome:
    """Do what the preview with this token showed, or raise `StalePreviewError` and do nothing.

    The rulings are saved first. A spoilt board that is not then replaced fails its recheck, so it
    never goes out.
    """
    preview_of(Decisions(scheduler.workspace), proposal)  # slow once, so not first under the lock
    with editing(scheduler.workspace) as decisions:
        preview = preview_of(decisions, proposal)
        if preview.token != token:
            raise StalePreviewError(preview)
        decisions.rulings = preview.after.rulings
        for day in preview.days:
            if not day.is_replaced:
                decisions.put(day.effect.after.labelling(day.entry, day.effect.words))
    spoilt = {day.entry: f"{proposal}: {day.effect}." for day in preview.days if day.is_replaced}
    return replace_faulty(scheduler, spoilt)
