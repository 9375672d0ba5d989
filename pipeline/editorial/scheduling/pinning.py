"""Putting the editor's own choice of board on a date: typed, banked or made to a theme."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING

from msgspec import structs

from puzzlemill.engine.order import INCLUDE, theme_in
from puzzlemill.engine.registry import game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.editing import editing
from puzzlemill.pipeline.editorial.files.calendar import PINNED, Entry, Place
from puzzlemill.pipeline.editorial.files.notes import NOTED, REPLACED, Note
from puzzlemill.pipeline.editorial.files.rulesets import has_own_words
from puzzlemill.pipeline.editorial.files.settings.slots import LEVELS, Slot
from puzzlemill.pipeline.editorial.files.typed_text import (
    one_line,
    typed_blurb,
    typed_title,
    typed_words,
)
from puzzlemill.pipeline.editorial.recheck import kind_of, regrade, theme_on
from puzzlemill.pipeline.editorial.scheduling.actions import (
    add_note,
    require_unlocked,
    set_title,
    titled,
)
from puzzlemill.pipeline.editorial.scheduling.planning import BoardRequest
from puzzlemill.pipeline.editorial.scheduling.scheduler import Scheduler
from puzzlemill.pipeline.editorial.scheduling.spacing import twin_of
from puzzlemill.pipeline.editorial.scheduling.titles import giveaway, lost_title
from puzzlemill.pipeline.inputs.themes import MAX_THEME_WORDS, possible_slips, refuse_blocked
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.builtin.choice import ListChoice
from puzzlemill.wordlists.builtin.editions import latest_edition
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.wording import listed

if TYPE_CHECKING:
    from puzzlemill.pipeline.banks.bank import Bank

_IN_ORDER = "in_order"


@dataclass(frozen=True, kw_only=True)
class Pin:
    """What an editor typed. With no `board`, one is made to the `theme`, at the day's own size
    unless one is given.

    A board that has been on the calendar keeps its theme, title and blurb unless they are given.
    """

    board: str = ""
    theme: str = ""
    in_order: bool = False
    size: int | None = None
    bank: str = ""
    title: str | None = None
    blurb: str | None = None
    note: str = ""
    force: bool = False

    def __post_init__(self) -> None:
        """What cannot be done or kept is refused before any search."""
        if self.board and (self.in_order or self.size):
            raise InputError("--in-order and --size are for making a board. Leave out the BOARD.")
        typed_title(self.title or "")
        typed_blurb(self.blurb or "")


def pin(scheduler: Scheduler, day: date, slot: Slot, asked: Pin) -> tuple[Entry, list[str]]:
    """Gives the new entry, and what the editor should know about it."""
    old = Decisions(scheduler.workspace).calendar.get(Place(day, slot.name))
    if asked.theme and not asked.board:
        entry = _pin_themed(scheduler, day, slot, asked)
    else:
        entry = _pin_typed(scheduler.workspace, day, slot, asked)
    decisions = Decisions(scheduler.workspace)
    remarks = [
        *possible_slips(decisions.ruleset_of(replace(entry, theme=())), entry.theme),
        *filter(None, [level_note(decisions, entry), giveaway(entry)]),
    ]
    if old and (old.title or old.blurb) and old.id != entry.id and asked.title is None:
        remarks.append(lost_title(old))
    return entry, remarks


def _pin_typed(workspace: Workspace, day: date, slot: Slot, asked: Pin) -> Entry:
    """Put a board, given by its text or id, in a place as a draft, if it passes its recheck."""
    before = Decisions(workspace)
    entry = titled(_chosen(before, Place(day, slot.name), slot, asked), asked.title, asked.blurb)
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


def level_note(decisions: Decisions, entry: Entry) -> str:
    """A sentence if the board is not of the kind that its day usually has. Otherwise nothing."""
    slot, found = decisions.slot_of(entry), decisions.recheck(entry).order
    try:
        usual = slot.order(slot.level_on(entry.date), decisions.ruleset_of(entry))
    except InputError:
        return ""
    if not found or not slot.runs_on(entry.date):
        return ""
    # A slot's other options, such as a theme, are no part of a board's grade.
    graded = {name: usual.options[name] for name in found.options if name in usual.options}
    asked = replace(usual, difficulty=usual.difficulty or found.difficulty, options=graded)
    was, now = (f"{o.size}x{o.size} {kind_of(o)}".strip() for o in (asked, found))
    if was == now:
        return ""
    usually = f"{entry.date:%A}'s {slot.name} is usually {was}"
    return f"This changes the day's level: {usually}, and this board is {now}."


def twin_note(decisions: Decisions, entry: Entry) -> str:
    twin = twin_of(decisions, entry)
    return f"That puzzle is already on the calendar: {twin.place}." if twin else ""


def missing_theme(decisions: Decisions, entry: Entry, theme: tuple[str, ...]) -> str:
    """A sentence if a sound board lacks some of the words. Otherwise nothing."""
    ruleset = decisions.ruleset_of(entry)
    held = theme_on(entry.board, ruleset) if regrade(entry.board, ruleset).row else theme
    verb = "hide" if ruleset.game.presenter.hides_words else "hold"
    absent = [word for word in theme if word not in held]
    return f"That board does not {verb} {listed(absent)}." if absent else ""


def _chosen(decisions: Decisions, place: Place, slot: Slot, asked: Pin) -> Entry:
    theme = theme_for(decisions, slot, asked.theme)
    board, source = _looked_up(decisions, slot, asked.board, asked.bank)
    board_id = game_named(slot.game).board_id(board)
    if not source and all(line.id != board_id for line in _lines(decisions)):
        source = _themed_bank_with(decisions.workspace, board_id)
    entry = entry_for(decisions, place, slot, board, theme, source)
    refuse_blocked(decisions.ruleset_of(entry), theme)
    if missing := missing_theme(decisions, entry, theme):
        raise InputError(missing)
    return entry


def entry_for(
    decisions: Decisions,
    place: Place,
    slot: Slot,
    board: str,
    theme: tuple[str, ...],
    source: "Bank | None" = None,
) -> Entry:
    """The board's line: with its bank's words and recipe, or those it last had, or the house's."""
    entry = Entry(*place, slot.game, board, source=PINNED)
    if former := [line for line in _lines(decisions) if line.id == entry.id]:
        last = former[-1]
        entry = replace(entry, title=last.title, blurb=last.blurb)
    if source:
        rulesets = [slot.house.narrowed(source), source.ruleset]
    elif former and (last.ruleset or slot.alphabet.is_english):
        return replace(entry, lists=last.lists, ruleset=last.ruleset, theme=theme or last.theme)
    else:
        rulesets = [own := decisions.slot_ruleset(slot, latest_edition())]
        if not has_own_words(own):
            choices = structs.replace(own.lists, widened=False), ListChoice()
            rulesets += [Ruleset.standard(slot.game, lists) for lists in choices]
    # The house's version comes first, but pinning overrules the house.
    passing = (r for r in rulesets if regrade(board, decisions.edited(r.themed(theme))).row)
    entry = decisions.with_ruleset(entry, next(passing, rulesets[-1]))
    return replace(entry, theme=tuple(dict.fromkeys([*theme, *entry.theme])))


def _themed_bank_with(workspace: Workspace, board_id: str) -> "Bank | None":
    """A board's text does not say what its theme is, but a bank that holds it does."""
    from puzzlemill.pipeline.banks.bank import bank_paths, open_bank
    from puzzlemill.pipeline.banks.lookup import find_board

    for path in bank_paths(workspace):
        with suppress(InputError):
            bank = open_bank(path)
            if theme_in(bank.origin.order.options) and not bank.origin.custom_lists:
                return find_board([bank], board_id)[0]
    return None


def _looked_up(
    decisions: Decisions, slot: Slot, typed: str, bank: str
) -> tuple[str, "Bank | None"]:
    """A board's text, and its bank unless it was typed or is in the editor's files."""
    from puzzlemill.pipeline.banks.bank import all_banks, find_bank
    from puzzlemill.pipeline.banks.lookup import find_board
    from puzzlemill.pipeline.editorial.scheduling.bank_supply import require_schedulable

    named, start = find_bank(decisions.workspace, bank) if bank else None, typed.strip().lower()
    if not re.fullmatch(r"[0-9a-f]{4,16}", start):
        alphabet = named.origin.alphabet if named else decisions.alphabet_of(slot)
        game, board = slot.game, game_named(slot.game).parse(typed, alphabet)
    else:
        known = {line.id: (line.game, line.board) for line in _lines(decisions)}
        matches = [board_id for board_id in known if board_id.startswith(start)]
        if len(matches) == 1:
            game, board = known[matches[0]]
        else:
            named, row = find_board([named] if named else all_banks(decisions.workspace), start)
            game, board = named.game.name, named.board_of(row)
    if game != slot.game:
        raise InputError(f"{start} is a {game} board, and the slot {slot.name} is for {slot.game}.")
    if named and named.game.name != game:
        raise InputError(f"{named.name} holds {named.game.title} boards, not the slot's.")
    return board, named and require_schedulable(named)


def _lines(decisions: Decisions) -> list[Note | Entry]:
    return [*decisions.notes, *decisions.calendar.values()]


def _pin_themed(scheduler: Scheduler, day: date, slot: Slot, asked: Pin) -> Entry:
    """Make a board that holds the theme's words, and pin it."""
    decisions = Decisions(scheduler.workspace)
    words = theme_for(decisions, slot, asked.theme)
    if not words:
        raise InputError("Name at least one word for the theme.")
    own = decisions.slot_ruleset(slot, scheduler.edition)
    refuse_blocked(decisions.edited(own.themed(words)), words)
    old = decisions.calendar.get(place := Place(day, slot.name))
    require_unlocked(decisions, [old] if old else [], asked.force)
    note = one_line(f"Theme: {', '.join(words).upper()}. {asked.note}")
    if asked.in_order and not _has_option(slot.game, _IN_ORDER):
        raise InputError(f"{own.game.title} has no rows to put words in. Leave out --in-order.")
    theme = {INCLUDE: list(words)} | ({_IN_ORDER: True} if asked.in_order else {})
    if asked.size:
        slot = replace(slot, sizes=(asked.size,) * len(LEVELS))
    request = BoardRequest(place, slot, old, "A themed board was pinned here.", theme)
    outcome = scheduler.fulfil([request])
    if not outcome.entries:
        raise ShortfallError(outcome.failures.get(place, f"Someone else has just filled {place}."))
    entry = set_title(scheduler.workspace, outcome.entries[0], asked.title, asked.blurb)
    add_note(scheduler.workspace, entry, note)
    return entry


def takes_themes(game_name: str) -> bool:
    return _has_option(game_name, INCLUDE)


def _has_option(game_name: str, name: str) -> bool:
    return any(option.name == name for option in game_named(game_name).generator.options)


def theme_for(decisions: Decisions, slot: Slot, typed: str) -> tuple[str, ...]:
    words = tuple(typed_words(typed, decisions.alphabet_of(slot)))
    if typed and not takes_themes(slot.game):
        title = game_named(slot.game).title
        raise InputError(f"{title} boards cannot be made to a theme. Pin a typed board.")
    if len(words) > MAX_THEME_WORDS:
        raise InputError(f"A theme has at most {MAX_THEME_WORDS} words, not {len(words):,}.")
    return words
