"""`editor/bans.csv`: the words that an editor has banned or allowed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.files.formats.conflicts import MERGE_COMMAND
from puzzlemill.pipeline.editorial.files.formats.sheets import (
    Cells,
    Layout,
    Sheet,
    choice,
    hyphenated,
)
from puzzlemill.wordlists.alphabet import ANY_LETTERS, Alphabet, joined
from puzzlemill.wordlists.builtin.choice import Screen, screened_words
from puzzlemill.wordlists.builtin.editions import edition_numbered
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Tier

BANS = Layout("bans", ("word", "tier", "reason", "added"), required=("word",), prose=("reason",))
ALLOWED = "allowed"
DEFAULT_TIER = Tier.NEVER_ON_A_BOARD
_TIERS = (*Tier, ALLOWED)


@dataclass(frozen=True)
class Ruling:
    """A ban, whose `tier` is a `Tier`, or an addition to the dictionaries, whose is `allowed`."""

    word: str
    tier: str
    reason: str = ""
    added: str = ""
    cells: Cells = field(default_factory=dict, compare=False, repr=False)

    def as_cells(self) -> Cells:
        return {**self.cells, **{column: getattr(self, column) for column in BANS.columns}}


def read_rulings(
    sheet: Sheet, default_tier: str = DEFAULT_TIER, alphabet: Alphabet = ANY_LETTERS
) -> list[Ruling]:
    """Every line's ruling. A word may come twice, so long as the two agree.

    By default a word keeps its accents, since only a board's alphabet can say which ones matter.
    """
    earlier: dict[str, tuple[int, str]] = {}
    others = [column for column in sheet.columns if column not in ("word", "tier")]
    rows = sheet.rows.values()
    tier_columns = [column for column in others if any(is_tier(row[column]) for row in rows)]

    def read(cells: Cells, line: int) -> Ruling:
        word = alphabet.word(cells["word"])
        if cells["tier"].isdigit():  # a crossword constructor's score
            cells = {**cells, "tier": "", "reason": cells["reason"] or f"score {cells['tier']}"}
        tier = _tier_in(cells, tier_columns) or default_tier
        first, first_tier = earlier.setdefault(word, (line, tier))
        if first_tier != tier:
            raise InputError(
                f"{word.upper()} is {tier} here but {first_tier} on line {first}. "
                f"Delete one of the two, or after a Git merge run `{MERGE_COMMAND}`."
            )
        return Ruling(word, str(tier), cells["reason"], cells["added"], cells)

    return sheet.records(read)


def is_tier(cell: str) -> bool:
    """`allow` counts, so that it is refused as a wrong tier and the word is not banned instead."""
    return hyphenated(cell) in (*_TIERS, "allow")


def _tier_in(cells: Cells, tier_columns: Sequence[str]) -> str:
    """With no `tier`, any column that holds tier names gives it, whatever its header."""
    if cells["tier"]:
        return choice(cells, "tier", _TIERS)
    filled = [c for c in tier_columns if (is_tier(cells[c]) if c in BANS.prose else cells[c])]
    tiers = {choice(cells, column, _TIERS) for column in filled}
    if len(tiers) > 1:
        raise InputError(f"The columns {' and '.join(filled)} give different tiers.")
    return tiers.pop() if tiers else ""


def tiers_in(
    alphabet: Alphabet, rulings: Iterable[Ruling], in_use: frozenset[Alphabet]
) -> dict[str, str]:
    """The tier of each word that is ruled on, as the alphabet spells it.

    With German in use, a ban on BÄR is not one on the English BAR. Without, CAFÉ is CAFE.
    """
    apart = joined(in_use | {alphabet})
    spelt = ((alphabet.fold(ruling.word), ruling) for ruling in rulings)
    meant = ((word, ruling) for word, ruling in spelt if word == apart.fold(ruling.word))
    return {word: ruling.tier for word, ruling in meant if alphabet.is_word(word)}


def with_rulings(usual: Ruleset, rulings: Iterable[Ruling], in_use: frozenset[Alphabet]) -> Ruleset:
    """The ruleset, with these bans and additions laid over its words."""
    tiers = tiers_in(usual.alphabet, rulings, in_use)
    return _edited(usual, frozenset(tiers.items())) if tiers else usual


@lru_cache(maxsize=64)
def _edited(usual: Ruleset, tiers: frozenset[tuple[str, str]]) -> Ruleset:
    bans = {word: Tier(tier) for word, tier in tiers if tier != ALLOWED}
    additions = [word for word, tier in tiers if tier == ALLOWED]
    if additions:
        # A game that has no two-letter words, or none of seven, does not gain one.
        lengths = set(map(len, usual.lexicon.words)) or {0}
        additions = [word for word in additions if min(lengths) <= len(word) <= max(lengths)]
    lexicon = usual.game.lists.edited_lexicon(usual.lexicon, bans, additions, usual.lists.source)
    # A theme word that was blocked, and has been allowed, can now be an everyday one.
    return replace(usual, lexicon=lexicon.with_everyday({*usual.theme} & {*additions}))


@lru_cache(maxsize=16)
def with_screen(usual: Ruleset, screen: Screen, allowed: frozenset[str]) -> Ruleset:
    """The ruleset under a screen's latest words, whatever its edition, but for those allowed."""
    if not usual.alphabet.is_english:
        return usual
    words = screened_words(screen, edition_numbered()) - allowed
    return replace(usual, lexicon=usual.lexicon.barring(words))
