"""What a change to the word lists would do to banked boards. The banks themselves never change."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from puzzlemill.pipeline.banks.bank import Bank, bank_paths, open_bank
from puzzlemill.pipeline.editorial.bans.impact import Change, Effect
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.bans import Ruling
from puzzlemill.pipeline.runtime.progress import tracked
from puzzlemill.wordlists.errors import InputError

# In a large bank, a quick look stops at whichever comes first.
BOARDS_TRACED = 20_000
BOARDS_MEASURED = 1_000
_WORDS_WORTH_SIFTING = 30


@dataclass
class AffectedBank:
    """The effects, by board id, in the first `examined` of a bank's `count` rows."""

    name: str
    count: int = 0
    examined: int = 0
    effects: dict[str, Effect] = field(default_factory=dict)
    trouble: str = ""

    @property
    def is_sampled(self) -> bool:
        return self.examined < self.count

    @property
    def summary(self) -> str:
        """A bank's rows are independent draws, so its first ones are a fair sample."""
        if self.trouble:
            return f"not examined: {self.trouble}"
        kinds = Counter(effect.kind for effect in self.effects.values())
        found = ", ".join(f"{count:,} with {kind}" for kind, count in kinds.most_common()) or "none"
        if not self.is_sampled:
            return f"{found}, of {self.count:,}"
        estimate = float(f"{len(self.effects) * self.count / self.examined:.2g}")
        in_all = f"about {estimate:,.0f} of all" if estimate else "there are"
        return f"{found}, of the first {self.examined:,} ({in_all} {self.count:,})"


def affected_banks(
    decisions: Decisions, rulings: Sequence[Ruling], thorough: bool = False
) -> list[AffectedBank]:
    """The banks with something to report. A damaged one does not stand in the way of a ban."""
    after, reports = decisions.under(rulings), []
    ruled = decisions.words_ruled_otherwise(after)
    for path in tracked(bank_paths(decisions.workspace), "Checking banks"):
        try:
            bank = open_bank(path)
            change = Change(decisions.ruleset_of(bank), after.ruleset_of(bank), ruled)
            reports.append(_examine(bank, change, thorough))
        except InputError as error:
            reports.append(AffectedBank(path.stem, trouble=str(error)))
    return [r for r in reports if r.effects or r.trouble or r.is_sampled]


def _examine(bank: Bank, change: Change, thorough: bool) -> AffectedBank:
    report, measured = AffectedBank(bank.name, bank.count, bank.count), 0
    for traced, (row, board_id, board) in enumerate(_suspects(bank, change.sought.words)):
        if not thorough and (traced == BOARDS_TRACED or measured == BOARDS_MEASURED):
            report.examined = row
            break
        if effect := change.effect_on(board):
            measured += 1
            if effect.is_seen:
                report.effects[board_id] = effect
    return report


def _suspects(bank: Bank, words: Sequence[str]) -> Iterator[tuple[int, str, str]]:
    """The row number, id and text of each board that has the letters of one of the words."""
    first = 0
    for table in bank.tables(columns=("id", "board")) if words else ():
        numbered = table.append_column("row", pa.array(range(first, first + len(table))))
        first += len(table)
        if len(words) <= _WORDS_WORTH_SIFTING:
            numbered = numbered.filter(_has_letters(table["board"], words))
        yield from zip(*(numbered[c].to_pylist() for c in ("row", "id", "board")), strict=True)


def _has_letters(boards: pa.ChunkedArray, words: Sequence[str]) -> pa.ChunkedArray:
    # A Q may stand for Qu.
    needs = [Counter(word.replace("qu", "q")) for word in words]
    counts = {letter: pc.count_substring(boards, letter) for letter in set().union(*needs)}
    anywhere = pa.scalar(False)
    for need in needs:
        enough = pa.scalar(True)
        for letter, count in need.items():
            enough = pc.and_(enough, pc.greater_equal(counts[letter], count))
        anywhere = pc.or_(anywhere, enough)
    return anywhere
