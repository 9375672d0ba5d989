"""What an editor should know about a scheduled board before approving it."""

from collections.abc import Iterator

from msgspec import Struct

from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import PINNED, Entry
from puzzlemill.pipeline.editorial.files.practice import practice_ids
from puzzlemill.pipeline.editorial.review.house_rules import breaches
from puzzlemill.pipeline.editorial.scheduling.actions import replacement
from puzzlemill.pipeline.editorial.scheduling.scheduler import Outcome, Scheduler
from puzzlemill.pipeline.editorial.scheduling.spacing import repeated_words, twin_of

FAILS, REGRADED, TWICE, REPEATS, UNSHOWN = "fails", "regraded", "twice", "repeats", "unshown"


class Flag(Struct, frozen=True):
    kind: str
    text: str


def flags(decisions: Decisions, entry: Entry) -> list[Flag]:
    """Gravest first."""
    found = troubles(decisions, entry)
    if rude := ", ".join(unshown_words(decisions, entry)).upper():
        found.append(Flag(UNSHOWN, f"Players could find {rude}, which the game never shows."))
    return found


def troubles(decisions: Decisions, entry: Entry) -> list[Flag]:
    """The flags that call for a decision. A board that has just been scheduled has none."""
    return [*faults(decisions, entry), *house_flags(decisions, entry), *repeats(decisions, entry)]


def unshown_words(decisions: Decisions, entry: Entry) -> list[str]:
    ruleset = decisions.ruleset_of(entry)
    return [word for word in ruleset.words_on(entry.board) if word in ruleset.lexicon.unshown_set]


def faults(decisions: Decisions, entry: Entry) -> Iterator[Flag]:
    """The reasons to replace a board. Only one that `fails` is kept from players."""
    verdict = decisions.recheck(entry)
    if verdict.fault:
        yield Flag(FAILS, verdict.fault)
    elif _is_regraded(entry, verdict.difficulty):
        yield Flag(REGRADED, f"Its grade has gone from {entry.difficulty} to {verdict.difficulty}.")
    if (twin := twin_of(decisions, entry)) and twin.place < entry.place:
        yield Flag(TWICE, f"The same puzzle runs on {twin.place}.")


def house_flags(decisions: Decisions, entry: Entry) -> list[Flag]:
    return [Flag(kind, text) for kind, text in breaches(decisions, entry)]


def repeats(decisions: Decisions, entry: Entry) -> Iterator[Flag]:
    for word, place in repeated_words(decisions, entry).items():
        yield Flag(REPEATS, f"{word.upper()} is also featured on {place}.")
    if not entry.published and entry.id in practice_ids(decisions.workspace):
        yield Flag(REPEATS, "This board has been published for practice, so players may know it.")


def _is_regraded(entry: Entry, difficulty: str | None) -> bool:
    """A pinned board was chosen for itself, not for its grade."""
    return entry.source != PINNED and entry.difficulty not in (None, difficulty)


def replace_faulty(scheduler: Scheduler, faulty: dict[Entry, str], force: bool = False) -> Outcome:
    """Replace each board for its reason. Locked ones are left, and count as failures."""
    decisions = Decisions(scheduler.workspace)
    locked = {entry for entry in faulty if decisions.is_locked(entry) and not force}
    requests = [replacement(decisions, e, why) for e, why in faulty.items() if e not in locked]
    outcome = scheduler.fulfil(requests)
    advice = "It is locked. To replace it: {}"
    outcome.failures |= {e.place: advice.format(decisions.replace_command(e)) for e in locked}
    return outcome
