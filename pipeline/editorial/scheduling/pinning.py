"""Putting the editor's own choice of board on a date: typed, banked or made to a theme."""

from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from puzzlemill.engine.order import INCLUDE, POOL
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.editing import editing
from puzzlemill.pipeline.editorial.files.calendar import Entry, Place
from puzzlemill.pipeline.editorial.files.notes import NOTED, REPLACED
from puzzlemill.pipeline.editorial.files.settings.slots import LEVELS, Slot
from puzzlemill.pipeline.editorial.files.typed_text import (
    one_line,
    typed_blurb,
    typed_title,
)
from puzzlemill.pipeline.editorial.scheduling.actions import (
    add_note,
    require_unlocked,
    set_title,
    titled,
)
from puzzlemill.pipeline.editorial.scheduling.chosen_board import chosen_entry
from puzzlemill.pipeline.editorial.scheduling.planning import BoardRequest
from puzzlemill.pipeline.editorial.scheduling.remarks import level_note, twin_note
from puzzlemill.pipeline.editorial.scheduling.scheduler import Scheduler
from puzzlemill.pipeline.editorial.scheduling.themes import theme_for, theme_options
from puzzlemill.pipeline.editorial.scheduling.titles import giveaway, lost_title
from puzzlemill.pipeline.inputs.themes import possible_slips, refuse_blocked
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError


@dataclass(frozen=True, kw_only=True)
class Pin:
    """What an editor typed. With no `board`, one is made to the `theme` or from the `pool` of
    words, at the day's own size unless one is given.

    A board that has been on the calendar keeps its theme, title and blurb unless they are given.
    """

    board: str = ""
    theme: str = ""
    in_order: bool = False
    pool: Path | None = None
    pool_min: int | None = None
    size: int | None = None
    bank: str = ""
    title: str | None = None
    blurb: str | None = None
    note: str = ""
    force: bool = False

    def __post_init__(self) -> None:
        """What cannot be done or kept is refused before any search."""
        if self.board and (self.in_order or self.size or self.pool or self.pool_min):
            raise InputError(
                "--in-order, --pool and --size are for making a board. Leave out the BOARD."
            )
        if self.bank and not self.board:
            raise InputError("--bank says where to find a BOARD. Give the board's id too.")
        typed_title(self.title or "")
        typed_blurb(self.blurb or "")


def pin(scheduler: Scheduler, day: date, slot: Slot, asked: Pin) -> tuple[Entry, list[str]]:
    """Gives the new entry, and what the editor should know about it."""
    old = Decisions(scheduler.workspace).calendar.get(Place(day, slot.name))
    remarks: list[str] = []
    if (asked.theme or asked.pool) and not asked.board:
        entry = _pin_themed(scheduler, day, slot, asked, remarks)
    else:
        entry = _pin_typed(scheduler.workspace, day, slot, asked)
    decisions = Decisions(scheduler.workspace)
    remarks += [
        *possible_slips(decisions.unthemed_ruleset_of(entry), entry.theme),
        *filter(None, [level_note(decisions, entry), giveaway(entry)]),
    ]
    if old and (old.title or old.blurb) and old.id != entry.id and asked.title is None:
        remarks.append(lost_title(old))
    return entry, remarks


def _pin_typed(workspace: Workspace, day: date, slot: Slot, asked: Pin) -> Entry:
    """Put a board, given by its text or id, in a place as a draft, if it passes its recheck."""
    before = Decisions(workspace)
    theme = theme_for(before, slot, asked.theme)
    entry = chosen_entry(before, Place(day, slot.name), slot, asked.board, theme, asked.bank)
    entry = titled(entry, asked.title, asked.blurb)
    before.recheck(entry)  # slow the first time, so not first under the lock
    with editing(workspace) as decisions:
        verdict = decisions.recheck(entry)
        if verdict.fault:
            raise ShortfallError(f"That board cannot run. {verdict.fault}")
        if twin := twin_note(decisions, entry):
            raise InputError(twin)
        old = decisions.calendar.get(entry.place)
        entry = replace(entry, difficulty=verdict.difficulty, featured=verdict.featured)
        if old and old.board == entry.board:
            entry = replace(entry, approved=old.approved, published=old.published)
        elif old:
            require_unlocked(decisions, [old], asked.force)
            decisions.add_note(old, REPLACED, "Another board was pinned here.")
        decisions.put(entry)
        if asked.note:
            decisions.add_note(entry, NOTED, asked.note)
    return entry


def _pin_themed(
    scheduler: Scheduler, day: date, slot: Slot, asked: Pin, remarks: list[str]
) -> Entry:
    """Make a board to the theme, and pin it. `remarks` gains any about words that a pool loses."""
    decisions = Decisions(scheduler.workspace)
    words = theme_for(decisions, slot, asked.theme)
    if not (words or asked.pool):
        raise InputError("Name at least one word for the theme.")
    own = decisions.slot_ruleset(slot, scheduler.edition)
    refuse_blocked(decisions.edited(own.themed(words)), words)
    old = decisions.calendar.get(place := Place(day, slot.name))
    require_unlocked(decisions, [old] if old else [], asked.force)
    about = [*map(str.upper, words), *([f"words from {asked.pool.name}"] if asked.pool else [])]
    note = one_line(f"Theme: {', '.join(about)}. {asked.note}")
    if asked.size:
        slot = replace(slot, sizes=(asked.size,) * len(LEVELS))
    given = {
        INCLUDE: words or None,
        "in_order": asked.in_order or None,
        POOL: asked.pool,
        "pool_min": asked.pool_min,
    }
    options = theme_options(decisions, slot, given, remarks.append)
    request = BoardRequest(place, slot, old, "A themed board was pinned here.", options)
    outcome = scheduler.fulfil([request])
    if not outcome.entries:
        raise ShortfallError(outcome.failures.get(place, f"Someone else has just filled {place}."))
    ruleset = decisions.house_ruleset(request.themed_slot, scheduler.edition)
    order = request.themed_slot.order(slot.level_on(day), ruleset)
    remarks += ruleset.game.generator.plan(order, ruleset.lexicon).notes
    entry = set_title(scheduler.workspace, outcome.entries[0], asked.title, asked.blurb)
    add_note(scheduler.workspace, entry, note)
    return entry
