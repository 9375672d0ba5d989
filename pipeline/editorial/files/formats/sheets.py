"""One of the editor's CSV files: its rows, its shape and the text that it is saved as.

Nothing that an editor typed is lost in a rewrite: comment lines and added columns travel with their
rows.
"""

import csv
import io
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from puzzlemill.pipeline.editorial.files.formats.format_mark import FORMAT_VERSION
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.folding import fold

Cells = Mapping[str, str]
Record = TypeVar("Record")

COMMENTS = "#"
"""The key under which a row's cells hold the comment lines above it."""

# What a spreadsheet would run as a formula, or turn into a number or a date.
_NOT_TEXT = re.compile(r"'*([=+@-]|\d[\d\s.,:/%e+-]*$)", re.IGNORECASE)
_FAULTS_NAMED = 5


class Layout(NamedTuple):
    """A kind of file. A header names at least the `required` columns. `prose` is free text.

    `implied` gives the value that a column has in a file without it. Such a file gains the column
    only when a row needs another value, since a new column changes every line.

    `doubtful` columns have names that an editor may have used for a private column, in a file
    older than the `implied` ones. In such a file, only their exact spelling counts as ours.
    """

    name: str
    columns: tuple[str, ...]
    required: tuple[str, ...]
    prose: tuple[str, ...] = ()
    implied: tuple[tuple[str, str], ...] = ()
    doubtful: tuple[str, ...] = ()


@dataclass
class Sheet:
    """A file's rows by line number, and its shape, to write it back in."""

    path: Path
    layout: Layout
    separator: str = ","
    columns: list[str] = field(default_factory=list)
    rows: dict[int, Cells] = field(default_factory=dict)
    above: list[str] = field(default_factory=list)
    below: list[str] = field(default_factory=list)
    header_line: int = 0
    """Zero if the file has no header."""

    def records(self, read: Callable[[Cells, int], Record]) -> list[Record]:
        """What `read(cells, line)` makes of each row. Its refusals become one error."""
        records, faults = [], {}
        for line, cells in self.rows.items():
            try:
                records.append(read(cells, line))
            except InputError as fault:
                faults[line] = fault
        if faults:
            first, *others = faults
            more = ", ".join(map(str, others[:_FAULTS_NAMED]))
            more += f" and {len(others) - _FAULTS_NAMED} more" * (len(others) > _FAULTS_NAMED)
            also = f" Also at fault: line{'s' * (len(others) > 1)} {more}." if others else ""
            raise InputError(f"{self.path}, line {first}: {faults[first]}{also}")
        return records

    def text_of(self, lines: Sequence[Cells | str]) -> str:
        """The file with these rows in place of its own. A string is written as it stands."""
        rows = [line for line in lines if not isinstance(line, str)]
        unneeded = [c for c, value in self.layout.implied if all(r[c] == value for r in rows)]
        # Beside a private `Theme words`, ours is written too, or the next reading would take it.
        alike = {column_name(column) for column in self.columns}
        needed = [c for c in self.layout.columns if c not in unneeded or c in alike]
        columns = list(dict.fromkeys([*self.columns, *needed]))
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self.separator, lineterminator="\n")
        mark = f"# puzzlemill {self.layout.name} format {FORMAT_VERSION}"
        text.writelines(f"{line}\n" for line in (mark, *self.above))
        writer.writerow(columns)
        for line in lines:
            if isinstance(line, str):
                text.write(f"{line}\n")
            else:
                text.write(line.get(COMMENTS, ""))
                writer.writerow(self._as_text(column, line.get(column, "")) for column in columns)
        # A comment outlives the row that it stood above.
        kept = {cells.get(COMMENTS) for cells in rows}
        text.writelines(c[COMMENTS] for c in self.rows.values() if c[COMMENTS] not in kept)
        text.writelines(f"{line}\n" for line in self.below)
        # Without a byte-order mark, Excel garbles accents.
        return "\ufeff" * (not text.getvalue().isascii()) + text.getvalue()

    def _as_text(self, column: str, cell: str) -> str:
        return f"'{cell}" if column in self.layout.prose and _NOT_TEXT.match(cell) else cell


def unescaped(cell: str) -> str:
    """Prose without the apostrophe that kept a spreadsheet from running it."""
    return cell.removeprefix("'") if _NOT_TEXT.match(cell) else cell


def hyphenated(cell: str) -> str:
    """`Never shown` gives `never-shown`."""
    return "-".join(fold(cell).replace("_", " ").split())


def column_name(cell: str) -> str:
    """`Public title`, `public-title` and `PUBLIC_TITLE` give `public_title`."""
    return hyphenated(cell).replace("-", "_")


def choice(cells: Cells, column: str, choices: Sequence[str], default: str = "") -> str:
    """A cell that must be one of a few words, in any letter case."""
    chosen = hyphenated(cells[column]) or default
    if chosen not in choices:
        named = ", ".join(filter(None, choices))
        raise InputError(f"The {column} cannot be {cells[column][:40]!r}. Choose from {named}.")
    return chosen
