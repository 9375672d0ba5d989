"""A file of plays, as rows of text: a table, JSON, or JSON Lines."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading.text import read_text, separator_of, split_fields

MAX_FILE_BYTES = 512 * 2**20
_HEADER_WITHIN = 100
_SYNONYMS = {"player id": "player", "board id": "board", "time": "seconds", "points": "score"}
_JSON = re.compile(r"\s*[\[{]\s*[\[\]{\"]")
_THOUSANDS_POINTS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+(,\d+)?")
_DECIMAL_POINT = re.compile(r'(^|;)[ "]*\d+\.(\d\d?|\d{4,})[ "]*(;|$)', re.MULTILINE)
_COMMENT = ("#", "//")


class Cells(NamedTuple):
    """A row as it was written. What it lacks is empty."""

    player: str
    board: str
    seconds: str
    score: str
    finished: str
    hints: str
    game: str
    mode: str
    type: str
    source: str

    @property
    def is_other_event(self) -> bool:
        """A log holds much besides finished games. A table may have its own `type` or `source`."""
        if self.source == "puzzlemill":
            return self.type not in ("", "complete")
        return self.type in ("load", "progress", "resize") or bool(self.source and not self.board)


Rows = Iterator[tuple[int, Cells | None]]
"""Each row with its number. None stands for one that is damaged."""


def read_rows(path: Path) -> tuple[str, Rows]:
    """What the rows' numbers count, `line` or `record`, and the rows."""
    text = read_text(path, max_bytes=MAX_FILE_BYTES).replace("\N{NO-BREAK SPACE}", " ")
    if not text.strip():
        raise InputError(f"{path} is empty.")
    if not _JSON.match(text):
        return "line", _table(text, path)
    try:
        whole = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return "line", _json_lines(text, path)
    if isinstance(whole, dict):  # one event, or a log that keeps its events under some key
        lists = [value for value in whole.values() if isinstance(value, list)]
        whole = lists[0] if len(lists) == 1 and "board" not in whole else [whole]
    return "record", enumerate(map(_record, whole), 1)


def _lines(text: str) -> Iterator[str]:
    """One at a time, since a list of them all would take several times the file's size."""
    return (line[0] for line in re.finditer(r".*\n|.+", text))


def _json_lines(text: str, path: Path) -> Rows:
    is_any_sound = False
    for number, line in enumerate(_lines(text), 1):
        # A list that a logger never closed has its records a line each too.
        if (record := line.strip("[], \t\n")) and not record.startswith(_COMMENT):
            try:
                cells = _record(msgspec.json.decode(record))
            except (msgspec.DecodeError, RecursionError):
                cells = None
            is_any_sound |= cells is not None
            yield number, cells
    if not is_any_sound:
        raise InputError(f"{path} starts as JSON, but is neither valid JSON nor JSON Lines.")


def _record(record: Any) -> Cells | None:
    if not isinstance(record, dict):
        return None
    values = map(record.get, Cells._fields)
    return Cells._make(["" if value is None else str(value).strip() for value in values])


def _table(text: str, path: Path) -> Rows:
    lines = _lines(text)
    above, header = _header(lines, path)
    separator = separator_of(header) or ","
    typed = split_fields(header, separator)
    names = _names(header)
    if twice := [name for name in Cells._fields if names.count(name) > 1]:
        raise InputError(f"{path}, line {above}: there are two columns called {twice[0]}.")
    width = len(names)
    wanted = itemgetter(*(names.index(n) if n in names else width for n in Cells._fields))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    # Spreadsheets that separate with semicolons write 1250 as 1.250.
    has_thousands_points = separator == ";" and not _DECIMAL_POINT.search(text)
    number = above + 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any("\n" in cell and cell.count(separator) >= width for cell in cells):
                raise csv.Error  # it has swallowed other rows
            if any(cells[width:]):
                yield number, None
            elif any(cells) and cells != typed and not _is_comment(cells):
                cells += [""] * (width + 1 - len(cells))
                found = Cells._make(wanted(cells))
                if has_thousands_points and _THOUSANDS_POINTS.fullmatch(found.seconds):
                    found = found._replace(seconds=found.seconds.replace(".", ""))
                yield number, found
            number = above + reader.line_num + 1
    except csv.Error:
        raise InputError(f"{path}, line {number}: a quotation mark is never closed.") from None


def _is_comment(cells: list[str]) -> bool:
    """A player may be called #7."""
    return cells[0].startswith(_COMMENT) and not any(cells[2:])


def _header(lines: Iterator[str], path: Path) -> tuple[int, str]:
    """The first line that names the columns, and its number. A title may stand above it."""
    nearest: set[str] = set()
    for number, line in enumerate(islice(lines, _HEADER_WITHIN), 1):
        names = {"seconds" if name == "score" else name for name in _names(line)}
        found = names & {"player", "board", "seconds"}
        if len(found) == 3:
            return number, line
        nearest = max(nearest, found, key=len)
    missing = [f"`{name}`" for name in ("player", "board", "seconds") if name not in nearest]
    raise InputError(
        f"{path} has no column called {' or '.join(missing)}. Its first row should name the "
        "columns player, board and seconds (or score, for a game of points)."
    )


def _names(header: str) -> list[str]:
    """`Time (m:ss)` is `seconds`, unless another column is."""
    names = [
        " ".join(re.findall(r"[a-z]+", cell.lower().partition("(")[0]))
        for cell in split_fields(header.strip("\n"))
    ]
    return [name if _SYNONYMS.get(name) in names else _SYNONYMS.get(name, name) for name in names]
