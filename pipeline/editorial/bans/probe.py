"""Whether each slot could still be filled under other rulings."""

from collections.abc import Set

from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.settings.slots import LEVELS, Slot
from puzzlemill.pipeline.runtime.cancellation import stop_if_cancelled
from puzzlemill.pipeline.runtime.progress import tracked
from puzzlemill.wordlists.builtin.editions import latest_edition
from puzzlemill.wordlists.errors import InputError

MAX_CANDIDATES = 512
"""For each level of a slot. Most games give up on a search sooner, and so does the probe."""
_SHORT_WORD = 2
_MANY_WORDS = 50


def unfillable_slots(before: Decisions, after: Decisions) -> list[str]:
    """A sentence for each generated slot that has a level with no board after, but had before."""
    searches, troubles = _is_sweeping(before.words_ruled_otherwise(after)), []
    # A few words cannot empty a slot that has the built-in lists and asks for nothing special.
    at_risk = (
        slot for slot in after.settings.slots if searches or slot.options or slot.has_own_lists
    )
    for slot in tracked([s for s in at_risk if s.is_running and not s.bank], "Checking slots"):
        for level in (level for level in LEVELS if level in slot.week):
            trouble = _trouble(after, slot, level, searches)
            if trouble and not _trouble(before, slot, level, searches):
                troubles.append(f"It would leave a slot empty. {trouble}")
                break
    return troubles


def _is_sweeping(words: Set[str]) -> bool:
    """A few words of ordinary length are on few boards, so they are not worth a search."""
    return len(words) >= _MANY_WORDS or any(len(word) <= _SHORT_WORD for word in words)


def _trouble(decisions: Decisions, slot: Slot, level: str, searches: bool) -> str:
    ruleset = decisions.house_ruleset(slot, latest_edition())
    try:
        order = slot.order(level, ruleset)
    except InputError as refusal:
        return str(refusal)
    if not searches:
        return ""
    generator = ruleset.game.generator
    tries = min(generator.plan(order, ruleset.lexicon).patience, MAX_CANDIDATES)
    for candidate in range(tries):
        stop_if_cancelled()
        columns, _ = generator.search(order, ruleset.lexicon, 0, range(candidate, candidate + 1))
        if len(columns["board"]):
            return ""
    return f"In {tries} tries, no board was found for the slot {slot.name} on a {level} day."
