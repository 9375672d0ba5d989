"""Putting the editor's own choice of board on a date: typed, banked or made to a theme."""

import re
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from msgspec import structs

from puzzlemill.engine.registry import game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.editing import editing
from puzzlemill.pipeline.editorial.files.bans import typed_words
from puzzlemill.pipeline.editorial.files.calendar import PINNED, Entry, Place
from puzzlemill.pipeline.editorial.files.notes import NOTED, REPLACED, Note, one_line
from puzzlemill.pipeline.editorial.files.settings.slots import Slot
from puzzlemill.pipeline.editorial.recheck import kind_of, regrade
from puzzlemill.pipeline.editorial.scheduling.actions import add_note, require_unlocked
from puzzlemill.pipeline.editorial.scheduling.planning import BoardRequest
from puzzlemill.pipeline.editorial.scheduling.scheduler import Scheduler
from puzzlemill.pipeline.editorial.scheduling.spacing import twin_of
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.builtin.choice import ListChoice
from puzzlemill.wordlists.builtin.editions import latest_edition
from puzzlemill.wordlists.errors import InputError

if TYPE_CHECKING:
    from puzzlemill.pipeline.banks.bank import Bank


def pin(
    workspace: Workspace,
    day: date,
    slot: Slot,
    typed: str,
    note: str = "",
    force: bool = False,
    bank: str = "",
) -> Entry:
    """Put a board, given by its text or id, in a place as a draft, if it passes its recheck."""
    before = Decisions(workspace)
    entry = _chosen(before, Place(day, slot.name), slot, typed, bank)
    before.recheck(entry)  # slow the first time, so not first under the lock
    with editing(workspace) as decisions:
        verdict = decisions.recheck(entry)
        if verdict.fault:
            raise ShortfallError(f"That board cannot run. {verdict.fault}")
        if twin := twin_of(decisions, entry):
            raise InputError(f"That puzzle is already on the calendar: {twin.place}.")
        old = decisions.calendar.get(entry.place)
        entry = replace(entry, difficulty=verdict.difficulty, featured=verdict.featured)
        if old and old.board == entry.board:
            entry = replace(entry, approved=old.approved, published=old.published)
        elif old:
            require_unlocked(decisions, [old], force)
            decisions.add_note(old, REPLACED, "Another board was pinned here.")
        decisions.put(entry)
        if note:
            decisions.add_note(entry, NOTED, note)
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


def _chosen(decisions: Decisions, place: Place, slot: Slot, typed: str, bank: str) -> Entry:
    """The board that was asked for, with its bank's words and recipe, or those it last had."""
    board, source = _looked_up(decisions, slot, typed, bank)
    entry = Entry(*place, slot.game, board, source=PINNED)
    if source:
        rulesets = [slot.house.narrowed(source), source.ruleset]
    elif former := [line for line in _lines(decisions) if line.id == entry.id]:
        return replace(entry, lists=former[-1].lists, ruleset=former[-1].ruleset)
    else:
        house = slot.house.lists(slot.game, latest_edition())
        choices = house, structs.replace(house, widened=False), ListChoice()
        rulesets = [Ruleset.standard(slot.game, lists) for lists in choices]
    # The house's version comes first, but pinning overrules the house.
    passing = (each for each in rulesets if regrade(board, decisions.edited(each)).row)
    return decisions.with_ruleset(entry, next(passing, rulesets[-1]))


def _looked_up(
    decisions: Decisions, slot: Slot, typed: str, bank: str
) -> tuple[str, "Bank | None"]:
    """A board's text, and its bank unless it was typed or is in the editor's files."""
    from puzzlemill.pipeline.banks.bank import all_banks, find_bank
    from puzzlemill.pipeline.banks.lookup import find_board
    from puzzlemill.pipeline.editorial.scheduling.bank_supply import require_schedulable

    named, start = find_bank(decisions.workspace, bank) if bank else None, typed.strip().lower()
    if not re.fullmatch(r"[0-9a-f]{4,16}", start):
        game, board = slot.game, game_named(slot.game).parse(typed)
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


def pin_themed(
    scheduler: Scheduler, day: date, slot: Slot, typed: str, note: str = "", force: bool = False
) -> Entry:
    """Make a board that holds the typed words, and pin it."""
    game, decisions = game_named(slot.game), Decisions(scheduler.workspace)
    option = next((option for option in game.generator.options if option.kind == "words"), None)
    if not option:
        raise InputError(f"{game.title} boards cannot be made to a theme. Pin a typed board.")
    if not (words := sorted(typed_words(typed))):
        raise InputError("Name at least one word for the theme.")
    known = decisions.ruleset(game.name, ListChoice(edition=scheduler.edition)).lexicon.word_set
    if unknown := [word for word in words if word not in known]:
        raise InputError(
            f"{unknown[0].upper()} is not in the {game.title} dictionary. "
            f"`puzzlemill wordlists why {unknown[0]}` says why, and `puzzlemill allow` adds a word."
        )
    old = decisions.calendar.get(place := Place(day, slot.name))
    require_unlocked(decisions, [old] if old else [], force)
    note = one_line(f"Theme: {', '.join(words).upper()}. {note}")
    request = BoardRequest(
        place, slot, old, "A themed board was pinned here.", {option.name: words}
    )
    outcome = scheduler.fulfil([request])
    if not outcome.entries:
        raise ShortfallError(outcome.failures.get(place, f"Someone else has just filled {place}."))
    add_note(scheduler.workspace, outcome.entries[0], note)
    return outcome.entries[0]
