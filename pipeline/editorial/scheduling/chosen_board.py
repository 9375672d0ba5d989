"""Finding the board that an editor names by its text or id, and the words that go with it."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from msgspec import structs

from puzzlemill.engine.order import theme_in
from puzzlemill.engine.registry import game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import PINNED, Entry, Place
from puzzlemill.pipeline.editorial.files.notes import Note
from puzzlemill.pipeline.editorial.files.rulesets import has_own_words
from puzzlemill.pipeline.editorial.files.settings.slots import Slot
from puzzlemill.pipeline.editorial.recheck import regrade
from puzzlemill.pipeline.editorial.scheduling.remarks import missing_theme
from puzzlemill.pipeline.inputs.themes import refuse_blocked
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.builtin.choice import ListChoice
from puzzlemill.wordlists.builtin.editions import latest_edition
from puzzlemill.wordlists.errors import InputError

if TYPE_CHECKING:
    from puzzlemill.pipeline.banks.bank import Bank


def chosen_entry(
    decisions: Decisions, place: Place, slot: Slot, typed: str, theme: tuple[str, ...], bank: str
) -> Entry:
    """The calendar line for a typed text or id. The board must hold all of the theme."""
    board, source = _looked_up(decisions, slot, typed, bank)
    board_id = game_named(slot.game).board_id(board)
    if not source and all(line.id != board_id for line in _known_boards(decisions)):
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
    if former := [line for line in _known_boards(decisions) if line.id == entry.id]:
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
    passing = (r for r in rulesets if regrade(board, decisions.themed(r, board, theme)).row)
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
        known = {line.id: (line.game, line.board) for line in _known_boards(decisions)}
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


def _known_boards(decisions: Decisions) -> list[Note | Entry]:
    return [*decisions.notes, *decisions.calendar.values()]
