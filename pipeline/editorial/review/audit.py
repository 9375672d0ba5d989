"""A summary of how some of the calendar keeps to the house rules."""

from collections import defaultdict
from collections.abc import Sequence

from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Entry, Place
from puzzlemill.pipeline.editorial.review.flags import REPEATS, house_flags, repeats
from puzzlemill.pipeline.editorial.review.house_rules import PAIRED, SCREENED, STALE
from puzzlemill.pipeline.editorial.scheduling.weeks import day_before
from puzzlemill.wordlists.wording import counted


def audit(decisions: Decisions, entries: Sequence[Entry]) -> list[str]:
    flagged = [
        {flag.kind for flag in (*house_flags(decisions, entry), *repeats(decisions, entry))}
        for entry in entries
    ]

    def boards(*kinds: str) -> str:
        count = sum(not found.isdisjoint(kinds) for found in flagged)
        return f"on {counted(count, 'board')}" if count else "none"

    shortened = defaultdict(list)
    for entry in entries:
        if entry.fresh_days is not None:
            shortened[entry.slot].append(entry.fresh_days)
    windows = [
        f"; {slot} kept only {counted(min(n), 'day')} apart" for slot, n in shortened.items()
    ]
    climbs = [f"{slot} {sum(up):,} of {len(up):,}" for slot, up in _rises(decisions, entries)]
    return [
        f"Screened words: {boards(SCREENED)}.",
        f"Repeated words: {boards(STALE, PAIRED, REPEATS)}{''.join(windows)}.",
        f"Days harder than the day before: {', '.join(climbs) or 'no two days to compare'}.",
    ]


def _rises(decisions: Decisions, entries: Sequence[Entry]) -> list[tuple[str, list[bool]]]:
    """For each slot, whether each day that should be harder than the one before it is."""
    efforts = {
        entry.place: decisions.slot_of(entry).effort(decisions.recheck(entry).row)
        for entry in entries
    }
    rises = defaultdict(list)
    for entry in entries:
        day = day_before(decisions.slot_of(entry), entry.date)
        before, effort = efforts.get(Place(day, entry.slot)) if day else None, efforts[entry.place]
        if before is not None and effort is not None:
            rises[entry.slot].append(effort > before)
    return list(rises.items())
