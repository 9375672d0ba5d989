"""Sentences that tell an editor about their choice of board. Each is empty if all is well."""

from dataclasses import replace

from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Entry
from puzzlemill.pipeline.editorial.recheck import kind_of, regrade, theme_on
from puzzlemill.pipeline.editorial.scheduling.spacing import twin_of
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.wording import listed


def level_note(decisions: Decisions, entry: Entry) -> str:
    """A sentence if the board is not of the kind that its day usually has."""
    slot, found = decisions.slot_of(entry), decisions.recheck(entry).order
    ruleset = decisions.unthemed_ruleset_of(entry).themed(slot.theme)
    try:
        usual = slot.order(slot.level_on(entry.date), ruleset)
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
    """A sentence if a sound board lacks some of the words."""
    ruleset = decisions.ruleset_of(entry)
    held = theme_on(entry.board, ruleset) if regrade(entry.board, ruleset).row else theme
    verb = "hide" if ruleset.game.presenter.hides_words else "hold"
    absent = [word for word in theme if word not in held]
    return f"That board does not {verb} {listed(absent)}." if absent else ""
