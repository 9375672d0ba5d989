"""No puzzle twice, and no long featured word again within the set number of days."""

from datetime import timedelta

from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Entry, Place
from puzzlemill.pipeline.editorial.files.practice import practice_ids
from puzzlemill.pipeline.editorial.recheck import regrade


def spent_ids(decisions: Decisions) -> frozenset[str]:
    """Every puzzle that is on the calendar, has left it, or has been published for practice."""
    scheduled = (entry.id for entry in decisions.calendar.values())
    return frozenset(
        (*scheduled, *(note.id for note in decisions.notes), *practice_ids(decisions.workspace))
    )


def long_words(decisions: Decisions, entry: Entry) -> list[str]:
    """A line typed into the calendar does not list its featured words, so it is graded."""
    words = entry.featured or regrade(entry.board, decisions.ruleset_of(entry)).featured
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


def twin_of(decisions: Decisions, entry: Entry) -> Entry | None:
    """The earliest other place that holds the same puzzle, however it is turned."""
    twins = (e for e in decisions.calendar.values() if e.id == entry.id and e.place != entry.place)
    return min(twins, key=lambda twin: twin.place, default=None)
