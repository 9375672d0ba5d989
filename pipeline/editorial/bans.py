"""`editor/bans.csv`: the words that an editor has banned or allowed."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from puzzlemill.pipeline.editorial.sheets import Cells, Layout, Sheet, choice
from puzzlemill.wordlists.builtin import builtin_lexicon
from puzzlemill.wordlists.edits import edited_lexicon
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon, Tier
from puzzlemill.wordlists.text import typed_word

BANS = Layout("bans", ("word", "tier", "reason", "added"), required=("word",), prose=("reason",))
ALLOWED = "allowed"
DEFAULT_TIER = Tier.NEVER_ON_A_BOARD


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


def read_rulings(sheet: Sheet, default_tier: str = DEFAULT_TIER) -> list[Ruling]:
    """Every line's ruling. A word may come twice, so long as the two agree."""
    earlier: dict[str, tuple[int, str]] = {}

    def read(cells: Cells, line: int) -> Ruling:
        word = typed_word(cells["word"])
        if cells["tier"].isdigit():  # a crossword constructor's score
            cells = {**cells, "tier": "", "reason": cells["reason"] or f"score {cells['tier']}"}
        tier = choice(cells, "tier", (*Tier, ALLOWED), default_tier)
        first, first_tier = earlier.setdefault(word, (line, tier))
        if first_tier != tier:
            raise InputError(f"{word.upper()} is {tier} here but {first_tier} on line {first}.")
        return Ruling(word, str(tier), cells["reason"], cells["added"], cells)

    return sheet.records(read)


def lexicon_under(game: str, rulings: Iterable[Ruling]) -> Lexicon:
    """A game's built-in lexicon, with these bans and additions."""
    return _lexicon(game, frozenset((ruling.word, ruling.tier) for ruling in rulings))


@lru_cache(maxsize=8)
def _lexicon(game: str, tiers: frozenset[tuple[str, str]]) -> Lexicon:
    usual = builtin_lexicon(game)
    bans = {word: Tier(tier) for word, tier in tiers if tier != ALLOWED}
    additions = [word for word, tier in tiers if tier == ALLOWED]
    if additions:
        # A game that has no two-letter words, or none of seven, does not gain one.
        lengths = set(map(len, usual.words))
        additions = [word for word in additions if min(lengths) <= len(word) <= max(lengths)]
    return edited_lexicon(game, usual, bans, additions)
