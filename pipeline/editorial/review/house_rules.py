"""How a scheduled board breaks its slot's house rules. Such a board is flagged, never withheld."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Entry
from puzzlemill.pipeline.editorial.files.rulesets import has_own_words, kept_ruleset
from puzzlemill.pipeline.editorial.recheck import regrade, words_held
from puzzlemill.pipeline.editorial.scheduling.freshness import families
from puzzlemill.pipeline.editorial.scheduling.spacing import featured_by, stale_words
from puzzlemill.wordlists.builtin.choice import ListChoice
from puzzlemill.wordlists.lexicon import Lexicon
from puzzlemill.wordlists.wording import listed

SCREENED, AMBIGUOUS, UNFAMILIAR, SHORT = "screened", "ambiguous", "unfamiliar", "short"
STALE, PAIRED, FOREIGN, MISFIT = "stale", "paired", "foreign", "misfit"


def breaches(decisions: Decisions, entry: Entry) -> Iterator[tuple[str, str]]:
    """The kind of each breach, and a sentence about it."""
    slot, own = decisions.slot_of(entry), decisions.ruleset_of(entry)
    house, whole = slot.house, decisions.unthemed_ruleset_of(entry)
    if not slot.alphabet.is_english and own.alphabet.letters != slot.alphabet.letters:
        yield FOREIGN, f"It is played with the letters {own.alphabet.described}, not the slot's."
    screened = _only_in(decisions.screened(whole, house.screen).lexicon, whole.lexicon)
    if held := words_held(entry.board, own, screened):
        yield (
            SCREENED,
            f"It holds {listed(held)}, which the {house.screen} screen keeps off boards.",
        )

    kept = kept_ruleset(decisions.workspace, entry.ruleset) if entry.ruleset else None
    if own.alphabet.is_english and not (kept and has_own_words(kept)):
        yield from _list_breaches(decisions, entry, house.within(entry.game, entry.lists))

    least = slot.least_letters(entry.date, whole)
    if least and (short := [word for word in featured_by(decisions, entry) if len(word) < least]):
        yield SHORT, f"It leans on {listed(short)}, and the slot asks for {least} letters or more."

    if slot.mode and (misfit := slot.misfit(regrade(entry.board, own).row, own)):
        yield MISFIT, f"It has {misfit}, which does not suit {slot.mode}."

    if own.game.presenter.hides_words:
        earlier = stale_words(decisions, entry, ahead=False)
        if uses := [f"{word.upper()} ({day})" for word, day in earlier.items()]:
            yield STALE, f"Words that it hides, or forms of them, ran lately: {', '.join(uses)}."
        if pair := families(whole.lexicon).pair_among(featured_by(decisions, entry)):
            yield PAIRED, "It hides {} beside {}.".format(*map(str.upper, pair))


def _list_breaches(
    decisions: Decisions, entry: Entry, wanted: ListChoice
) -> Iterator[tuple[str, str]]:
    """Where the board's built-in lists are not the `wanted` ones, and that makes a difference."""

    def under(lists: ListChoice) -> Ruleset:
        return decisions.themed(Ruleset.standard(entry.game, lists), entry.board, entry.theme)

    wider = replace(entry.lists, widened=True)
    if wanted.widened and wider != entry.lists and regrade(entry.board, under(wider)).is_ambiguous:
        yield AMBIGUOUS, "A player who knows newer words can find a second solution."
    if (wanted.spelling, wanted.vocabulary) != (entry.lists.spelling, entry.lists.vocabulary):
        familiar = under(wanted).lexicon.everyday_set
        if strange := [w for w in _put_forward(decisions, entry) if w not in familiar]:
            problem = "outside the house's spelling and vocabulary"
            yield UNFAMILIAR, f"It has words from {problem}: {listed(strange, 6)}."


@lru_cache(maxsize=16)
def _only_in(screened: Lexicon, usual: Lexicon) -> tuple[str, ...]:
    return tuple(sorted(set(screened.forbidden).difference(usual.forbidden)))


def _put_forward(decisions: Decisions, entry: Entry) -> list[str]:
    """The words that a player is told of: the hidden ones, or else all the everyday ones."""
    ruleset = decisions.ruleset_of(entry)
    if ruleset.game.presenter.hides_words:
        return list(featured_by(decisions, entry))
    return [word for word in ruleset.words_on(entry.board) if word in ruleset.lexicon.everyday_set]
