"""Merging two editors' versions of one row, cell by cell."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from puzzlemill.pipeline.editorial.files.bans import BANS
from puzzlemill.pipeline.editorial.files.board_columns import BLURB, THEME, TITLE
from puzzlemill.pipeline.editorial.files.calendar import CALENDAR, MODE
from puzzlemill.pipeline.editorial.files.formats.sheets import COMMENTS, Cells, Layout
from puzzlemill.pipeline.editorial.files.notes import NOTES

Choices = list[Cells | None]
"""One outcome for a row, or two to choose from. None is no row."""


@dataclass(frozen=True)
class RowRules:
    """How a file's rows merge.

    key         the columns that say which row it is
    subject     what the row's other columns are about: an approval is of one board
    incidental  columns that no decision rests on
    joined      columns of text, where both editors' can be kept
    fresh       the cells of a new row that are not blank
    is_log      whether rows may repeat, and are never worth a question
    """

    layout: Layout
    key: tuple[str, ...]
    subject: str
    incidental: tuple[str, ...]
    joined: tuple[str, ...] = ()
    fresh: tuple[tuple[str, str], ...] = ()
    is_log: bool = False

    def differences(self, one: Cells, other: Cells, within: Iterable[str] = ()) -> list[str]:
        """The columns where two rows differ in a way that matters."""
        columns = (c for c in within or {**one, **other} if c not in (*self.incidental, COMMENTS))
        return [column for column in columns if one.get(column, "") != other.get(column, "")]

    def merged(self, base: Cells | None, ours: Cells | None, theirs: Cells | None) -> Choices:
        """`base` is None for a row that is new, and empty if nothing is known of its past."""
        if ours and theirs:
            first, second = self._cells(base, ours, theirs), self._cells(base, theirs, ours)
            return [first, second] if self.differences(first, second) else [first]
        if not (kept := ours or theirs) or not base:
            return [kept]
        if not self.differences(base, kept):
            return [None]
        return [kept] if self.is_log else [ours, theirs]

    def _cells(self, base: Cells | None, chosen: Cells, other: Cells) -> Cells:
        """Both rows' changes, with those of `chosen` wherever they cannot both be had."""
        own, start = self.layout.columns, dict(base or {})
        if chosen[self.subject] != other[self.subject]:
            is_unchanged = base and not self.differences(base, chosen, own)
            whole = {column: (other if is_unchanged else chosen)[column] for column in own}
            chosen, other = {**chosen, **whole}, {**other, **whole}
        elif base is None or (base and base[self.subject] != chosen[self.subject]):
            start |= dict.fromkeys(own, "") | dict(self.fresh)
        return {
            column: self._cell(column, *(row.get(column, "") for row in (start, chosen, other)))
            for column in {**chosen, **other}
        }

    def _cell(self, column: str, base: str, chosen: str, other: str) -> str:
        if column == COMMENTS:
            return "".join(merged_list(*(text.splitlines(True) for text in (base, chosen, other))))
        if other in (base, chosen) or chosen == base:
            return other if chosen == base else chosen
        if column in self.joined or (self.is_log and column not in self.incidental):
            return " | ".join(sorted(filter(None, (chosen, other))))
        return chosen


def merged_list(base: Sequence[str], ours: Sequence[str], theirs: Sequence[str]) -> list[str]:
    """What either has added, and what neither has taken away."""
    gone = set(base) - (set(ours) & set(theirs))
    return [each for each in (*ours, *(t for t in theirs if t not in ours)) if each not in gone]


# In the order of saving: a crash must not leave a board without its rejection or its ban.
ROW_RULES = (
    RowRules(
        NOTES,
        ("slot", "action", "note", "board", "edition", "lists", "ruleset", THEME, TITLE, BLURB),
        "board",
        ("written", "date"),
        is_log=True,
    ),
    RowRules(BANS, ("word",), "tier", ("added",), joined=("reason",)),
    RowRules(CALENDAR, ("date", "slot"), "board", ("featured", MODE), fresh=(("status", "draft"),)),
)
