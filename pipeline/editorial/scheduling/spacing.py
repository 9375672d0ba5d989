"""No puzzle twice, and no featured word again too soon."""

from datetime import date, timedelta

from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Entry, Place
from puzzlemill.pipeline.editorial.files.formats.dates import days_around
from puzzlemill.pipeline.editorial.files.practice import practice_ids
from puzzlemill.pipeline.editorial.recheck import regrade
from puzzlemill.pipeline.editorial.scheduling.freshness import families


def used_ids(decisions: Decisions) -> frozenset[str]:
    """Every puzzle that is on the calendar, has left it, or has been published for practice."""
    scheduled = (entry.id for entry in decisions.calendar.values())
    return frozenset(
        (*scheduled, *(note.id for note in decisions.notes), *practice_ids(decisions.workspace))
    )


def featured_by(decisions: Decisions, entry: Entry) -> tuple[str, ...]:
    """A line typed into the calendar does not list its featured words, so it is graded."""
    return entry.featured or regrade(entry.board, decisions.ruleset_of(entry)).featured


def long_words(decisions: Decisions, entry: Entry) -> list[str]:
    words = featured_by(decisions, entry)
    return [word for word in words if len(word) >= decisions.settings.long_word]


def nearby_words(decisions: Decisions, place: Place) -> dict[str, Place]:
    """The long words of every other board that runs within `repeat_days`, each with a place."""
    if not decisions.settings.repeat_days:
        return {}
    reach = timedelta(decisions.settings.repeat_days)
    nearby = decisions.entries(place.date - reach, place.date + reach)
    others = (entry for entry in nearby if entry.place != place)
    return {word: entry.place for entry in others for word in long_words(decisions, entry)}


def repeated_words(decisions: Decisions, entry: Entry) -> dict[str, Place]:
    nearby = nearby_words(decisions, entry.place)
    return {word: nearby[word] for word in long_words(decisions, entry) if word in nearby}


def stale_words(decisions: Decisions, entry: Entry, ahead: bool) -> dict[str, date]:
    """Its hidden words that the slot hides, in any form, within `fresh_days`, each with a date.

    It looks back, and if asked `ahead`. A board for which the window was shortened keeps its own.
    """
    ruleset = decisions.unthemed_ruleset_of(entry)
    slot = decisions.slot_of(entry)
    reach = slot.house.fresh_days * ruleset.game.presenter.hides_words
    found: dict[str, date] = {}
    for day in days_around(entry.date, entry.date, reach):
        other = decisions.calendar.get(Place(day, entry.slot))
        if other and (day < entry.date or (ahead and day > entry.date)):
            windows = (board.fresh_days for board in (entry, other) if board.fresh_days is not None)
            if abs(day - entry.date).days <= min(windows, default=reach):
                theirs = families(ruleset.lexicon).of(featured_by(decisions, other))
                found |= {word: day for word in featured_by(decisions, entry) if word in theirs}
    return {word: day for word, day in found.items() if word not in slot.theme}


def twin_of(decisions: Decisions, entry: Entry) -> Entry | None:
    """The earliest other place that holds the same puzzle, however it is turned."""
    twins = (e for e in decisions.calendar.values() if e.id == entry.id and e.place != entry.place)
    return min(twins, key=lambda twin: twin.place, default=None)
