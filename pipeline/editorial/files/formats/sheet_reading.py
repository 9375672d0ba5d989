"""Reading an editor's CSV file, which a spreadsheet may have saved since we last did.

A line that cannot be read stops the reading.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from puzzlemill.pipeline.editorial.files.formats.conflicts import refuse_markers
from puzzlemill.pipeline.editorial.files.formats.format_mark import is_format_mark
from puzzlemill.pipeline.editorial.files.formats.sheets import (
    COMMENTS,
    Layout,
    Sheet,
    column_name,
    unescaped,
)
from puzzlemill.pipeline.runtime.files import exists
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.folding import fold
from puzzlemill.wordlists.reading.text import MAX_LINE_LENGTH, read_text, separator_of, split_fields

_COMMENT = re.compile(r"""[\s"']*(#|//)""")
_BLANK = re.compile(r"""[\s,;"]*""")
_EXCEL_HINT = re.compile(r"\W*sep=.\W*", re.IGNORECASE)


def read_sheet(path: Path, layout: Layout) -> Sheet:
    """A missing file is an empty sheet."""
    if not exists(path):
        return Sheet(path, layout, columns=list(layout.columns))
    return parse_sheet(read_text(path), path, layout)


@lru_cache(maxsize=6)
def parse_sheet(text: str, path: Path, layout: Layout) -> Sheet:
    """A text with no header has the layout's columns, in order. The result is shared."""
    sheet, lines = Sheet(path, layout), list(_lines(text, path))
    header = next((i for i, (_, line) in enumerate(lines) if _is_header(line, layout)), None)
    if header is None:
        content = (line for _, line in lines if _is_content(line))
        sheet.separator = separator_of(next(content, "")) or ","
        sheet.columns = list(layout.columns)
    else:
        sheet.separator = separator_of(lines[header][1]) or ","
        sheet.columns, sheet.header_line = _columns(sheet, *lines[header]), lines[header][0]
        lines = _set_title_aside(sheet, lines[:header]) + lines[header + 1 :]
    _read_rows(sheet, iter(lines))
    return sheet


def _lines(text: str, path: Path) -> Iterator[tuple[int, str]]:
    text = text.replace("\u00a0", " ")
    refuse_markers(text, path)
    if not text.strip():  # as a failed save leaves it; carrying on would forget every decision
        raise InputError(f"{path} is empty. Restore it from a copy, or delete it to start afresh.")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE_LENGTH:
            raise InputError(f"{path}, line {number}: over {MAX_LINE_LENGTH:,} characters long.")
        if not (is_format_mark(line, path) or _EXCEL_HINT.fullmatch(line)):
            yield number, line


def _is_content(line: str) -> bool:
    return not (_BLANK.fullmatch(line) or _COMMENT.match(line))


def _is_header(line: str, layout: Layout) -> bool:
    if not _is_content(line) or layout.required[0] not in line.lower():
        return False
    names = {fold(cell) for cell in split_fields(line)} & {*layout.columns, "score"}
    # One name alone may be a record: someone has banned WORD.
    return names.issuperset(layout.required) and len(names) > 1


def _is_later_header(line: str, sheet: Sheet) -> bool:
    """Two files may have been joined, each with its own header."""
    known = {"", *sheet.layout.columns, *map(column_name, sheet.columns)}
    return _is_header(line, sheet.layout) and known.issuperset(map(column_name, split_fields(line)))


def _columns(sheet: Sheet, number: int, header: str) -> list[str]:
    columns: list[str] = []
    for place, name in enumerate(_names(split_fields(header, sheet.separator), sheet.layout), 1):
        if name in columns and name in sheet.layout.columns:
            raise InputError(f"{sheet.path}, line {number}: there are two columns called {name}.")
        unusable = name in ("", COMMENTS, *columns)
        columns.append(f"{name.strip(COMMENTS)} (column {place})".strip() if unusable else name)
    return columns


def _names(cells: Sequence[str], layout: Layout) -> Iterator[str]:
    """Our name for each cell of a header that spells one, and the rest as they were typed."""
    exact, loose = set(map(fold, cells)), set(map(column_name, cells))
    is_recent = any(name in loose for name, _ in layout.implied if name not in layout.doubtful)
    free = set(layout.columns).difference(exact, () if is_recent else layout.doubtful)
    for typed in cells:
        if fold(typed) in layout.columns:
            yield fold(typed)
        else:
            yield column_name(typed) if column_name(typed) in free else typed


def _set_title_aside(sheet: Sheet, lines: Sequence[tuple[int, str]]) -> list[tuple[int, str]]:
    """Keep what is above the header as comments, but give back any rows that a sort put there."""
    rows = []
    for number, line in lines:
        if _BLANK.fullmatch(line):
            continue
        if not _is_content(line):
            sheet.above.append(_comment(line, sheet))
        elif _looks_like_a_row(line, sheet):
            rows.append((number, line))
        else:
            sheet.above.append(f"# {_comment(line, sheet)}")
    return rows


def _looks_like_a_row(line: str, sheet: Sheet) -> bool:
    cells = dict(zip(sheet.columns, line.split(sheet.separator), strict=False))
    filled = [name for name in sheet.layout.columns if cells.get(name, "").strip('" ')]
    # A title fills one cell, and so does a bare word; only the word is all small letters.
    is_title = len(filled) == 1 and not _is_bare_word(cells[filled[0]].strip('" '))
    return not is_title and set(filled).issuperset(sheet.layout.required)


def _is_bare_word(cell: str) -> bool:
    return cell.isalpha() and cell.islower()


def _comment(line: str, sheet: Sheet) -> str:
    return line.strip().rstrip(sheet.separator)


def _read_rows(sheet: Sheet, lines: Iterator[tuple[int, str]]) -> None:
    columns, rows = sheet.columns, {}
    for number, line in lines:
        if _COMMENT.match(line):
            sheet.below.append(_comment(line, sheet))
        elif _is_later_header(line, sheet):
            columns = _columns(sheet, number, line)
            sheet.columns = list(dict.fromkeys([*sheet.columns, *columns]))
        elif _is_content(line):
            cells = _cells(sheet, columns, number, line, lines)
            rows[number] = cells | {COMMENTS: "".join(f"{c}\n" for c in sheet.below)}
            sheet.below = []
    blank = dict.fromkeys([*sheet.layout.columns, *sheet.columns], "")
    sheet.rows = {number: blank | cells for number, cells in rows.items()}
    # A spreadsheet pads every line with empty cells.
    unused = (name for name in reversed(sheet.columns) if name.startswith("(column "))
    for name in [name for name in unused if not any(r[name] for r in sheet.rows.values())]:
        sheet.columns.remove(name)


def _cells(
    sheet: Sheet, columns: Sequence[str], number: int, line: str, rest: Iterator[tuple[int, str]]
) -> dict[str, str]:
    """One row by column. It takes more lines only if a quoted cell has line breaks in it."""
    where = f"{sheet.path}, line {number}"

    def continued() -> Iterator[str]:
        yield f"{line}\n"
        for _, more in rest:
            if _looks_like_a_row(more, sheet) and more.count(sheet.separator) > 1:
                break
            yield f"{more}\n"
        raise InputError(f"{where}: A quotation mark is never closed.")

    try:
        typed = next(csv.reader(continued(), delimiter=sheet.separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"{where}: {error}.") from None
    cells = [cell.strip() for cell in typed]
    if any(cells[len(columns) :]):
        raise InputError(
            f"{where}: There are more cells than columns. "
            f"Put text that holds {sheet.separator!r} in double quotes, or name the column."
        )
    row = dict(zip(columns, cells, strict=False))
    return row | {column: unescaped(row[column]) for column in sheet.layout.prose if column in row}
