"""`editor/bans.csv`: the words that an editor has banned or allowed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.files.sheets import Cells, Layout, Sheet, choice, read_sheet
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Tier
from puzzlemill.wordlists.reading.text import read_text, typed_word
from puzzlemill.wordlists.reading.word_file import read_word_list

BANS = Layout("bans", ("word", "tier", "reason", "added"), required=("word",), prose=("reason",))
ALLOWED = "allowed"
DEFAULT_TIER = Tier.NEVER_ON_A_BOARD
# A header of ours, or a tier in any cell.
_TABLE = re.compile(
    r"""^\W*word[\t;,"' ]+(tier|reason)\b|\b(never.on.a.board|not.accepted|never.shown)\b""",
    re.IGNORECASE,
)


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


def read_ban_file(path: Path, tier: str, reason: str) -> tuple[list[Ruling], Sequence[str]]:
    """The rulings in a file that an editor brings, and a message for each line that was skipped.

    It is any word list, or a table like `bans.csv`. `tier` and `reason` fill in what it leaves out.
    """
    lines = (line for line in read_text(path).split("\n") if not line.lstrip().startswith("#"))
    if not any(map(_TABLE.search, lines)):
        listed = read_word_list(path)
        return [Ruling(word, tier, reason) for word in listed.words], listed.notes
    rulings = read_rulings(read_sheet(path, BANS), tier)
    return [Ruling(ruling.word, ruling.tier, ruling.reason or reason) for ruling in rulings], ()


def typed_words(text: str) -> list[str]:
    """Words with spaces or commas between them, each once."""
    return list(dict.fromkeys(map(typed_word, text.replace(",", " ").split())))


def with_rulings(usual: Ruleset, rulings: Iterable[Ruling]) -> Ruleset:
    """The ruleset, with these bans and additions laid over its words."""
    return _edited(usual, frozenset((ruling.word, ruling.tier) for ruling in rulings))


@lru_cache(maxsize=16)
def _edited(usual: Ruleset, tiers: frozenset[tuple[str, str]]) -> Ruleset:
    bans = {word: Tier(tier) for word, tier in tiers if tier != ALLOWED}
    additions = [word for word, tier in tiers if tier == ALLOWED]
    if additions:
        # A game that has no two-letter words, or none of seven, does not gain one.
        lengths = set(map(len, usual.lexicon.words))
        additions = [word for word in additions if min(lengths) <= len(word) <= max(lengths)]
    lexicon = usual.game.lists.edited_lexicon(usual.lexicon, bans, additions, usual.edition)
    return replace(usual, lexicon=lexicon)
