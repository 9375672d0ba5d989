"""Merging the versions of one of the editor's CSV files."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from puzzlemill.pipeline.editorial.files.formats.dates import proven_order
from puzzlemill.pipeline.editorial.files.formats.sheet_reading import parse_sheet
from puzzlemill.pipeline.editorial.files.formats.sheets import COMMENTS, Cells, Sheet
from puzzlemill.pipeline.editorial.files.records import read_records, readable_text
from puzzlemill.pipeline.editorial.files.settings.settings import Settings
from puzzlemill.pipeline.editorial.merging.rows import Choices, RowRules, merged_list
from puzzlemill.pipeline.editorial.merging.versions import CHOICE_MARKERS, Versions
from puzzlemill.wordlists.errors import InputError


@dataclass
class MergedTable:
    """A file's rows by name, such as `2027-03-16/grid` or `moist`, and its shape.

    `comments` are all those that should survive, whatever becomes of their rows.
    """

    rules: RowRules
    sheet: Sheet
    rows: dict[str, Choices]
    comments: list[str]

    @property
    def clashes(self) -> dict[str, Choices]:
        return {name: choices for name, choices in self.rows.items() if len(choices) > 1}

    def text(self, settings: Settings) -> str:
        """With markers round each row that is still to be chosen."""
        lines = list(self._lines())
        above_rows = (line.get(COMMENTS, "") for line in lines if not isinstance(line, str))
        placed = {*self.sheet.above, *self.sheet.below, *"".join(above_rows).splitlines()}
        orphans = [comment for comment in self.comments if comment not in placed]
        sheet = replace(self.sheet, below=[*orphans, *self.sheet.below])
        if self.clashes:
            return sheet.text_of(lines)
        return readable_text(sheet, [line for line in lines if not isinstance(line, str)], settings)

    def _lines(self) -> Iterator[Cells | str]:
        start, middle, end = CHOICE_MARKERS
        for first, *others in self.rows.values():
            yield from filter(None, [start, first, middle, *others, end] if others else [first])


def merge_table(path: Path, versions: Versions, rules: RowRules, settings: Settings) -> MergedTable:
    ours, theirs = (parse_sheet(t, path, rules.layout) for t in (versions.ours, versions.theirs))
    base = Sheet(path, rules.layout)
    if versions.base and versions.base.strip():
        base = parse_sheet(versions.base, path, rules.layout)
    old, mine, others = (_named_rows(sheet, rules, settings) for sheet in (base, ours, theirs))
    rows = {}
    for name in {**mine, **others}:
        # Without a base version, as between plain conflict markers, a row's past is unknown.
        past = old[name][-1] if old[name] else {} if versions.base is None else None
        first, second = (side[name][0] if side[name] else None for side in (mine, others))
        if max(len(mine[name]), len(others[name])) > 1:
            rows[name] = _repeated([*mine[name], *others[name]], past, rules, f"{path}: {name}")
        elif versions.are_choices:
            is_settled = first and second and not rules.differences(first, second)
            rows[name] = [first] if is_settled else [first, second]
        else:
            rows[name] = rules.merged(past, first, second)
    comments = merged_list(*map(_comments, (base, ours, theirs)))
    return MergedTable(rules, _shape(base, ours, theirs, rows), rows, comments)


def _named_rows(sheet: Sheet, rules: RowRules, settings: Settings) -> dict[str, list[Cells]]:
    """Each row as we would write it, so that a spreadsheet's spelling of it is no change."""
    order = proven_order(cells.get("date", "") for cells in sheet.rows.values())
    settings = replace(settings, date_order=order or settings.date_order)
    named: dict[str, list[Cells]] = defaultdict(list)
    for line, cells in sheet.rows.items():
        [record] = read_records(replace(sheet, rows={line: cells}), settings)
        row = record.as_cells()
        name = "/".join(row[column] for column in rules.key)
        while rules.is_log and name in named:
            name += "/again"
        named[name].append(row)
    return named


def _repeated(rows: Sequence[Cells], past: Cells | None, rules: RowRules, where: str) -> Choices:
    """What to make of a row that one text holds more than once."""
    changed = [row for row in rows if not past or rules.differences(past, row)] or rows[:1]
    kept: list[Cells] = []
    for row in changed:
        for index, earlier in enumerate(kept):
            joined, *clash = rules.merged(past, earlier, row)
            if joined and not clash:
                kept[index] = joined
                break
        else:
            kept.append(row)
    if len(kept) > 2:
        raise InputError(f"{where} has {len(kept)} different lines. Delete all but one or two.")
    return [*kept]


def _comments(sheet: Sheet) -> list[str]:
    above_rows = "".join(cells[COMMENTS] for cells in sheet.rows.values())
    return [*sheet.above, *above_rows.splitlines(), *sheet.below]


def _shape(base: Sheet, ours: Sheet, theirs: Sheet, rows: dict[str, Choices]) -> Sheet:
    """A column that one editor deleted stays if the other has written in it."""
    kept = merged_list(base.columns, ours.columns, theirs.columns)
    cells = [row for choices in rows.values() for row in choices if row]
    columns = dict.fromkeys([*ours.columns, *theirs.columns])
    return Sheet(
        ours.path,
        ours.layout,
        separator=(theirs if ours.separator == base.separator else ours).separator,
        columns=[c for c in columns if c in kept or any(row.get(c) for row in cells)],
        above=merged_list(base.above, ours.above, theirs.above),
        below=merged_list(base.below, ours.below, theirs.below),
    )
