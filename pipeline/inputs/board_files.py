"""Files of boards as people keep them: one a line, drawn on several lines, or in a table."""

import calendar
import json
import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.wordlists.builtin.sources import scowl_sizes
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.folding import fold, unquote
from puzzlemill.wordlists.reading.text import (
    MAX_LINE_LENGTH,
    Line,
    content_lines,
    separator_of,
    split_fields,
)

_HEADER_SEARCH_LINES = 10
_MAX_LINES_A_BOARD = 500
_MAX_ROW_LENGTH = 1_000_000
"""An exported row holds much besides its board, such as a puzzle's whole solution tree."""
_TOO_LONG = f"A board's text is limited to {MAX_LINE_LENGTH:,} characters."
_PARTED = (
    "This is ambiguous: it is read as a new board, but would make a square with the one above. "
    "For one board, delete the blank line."
)
_DATE_WORDS = {name.lower() for name in (*calendar.day_name, *calendar.month_name)}
_ROWS_AND_SLASHES = re.compile(r"(?:[^\W\d]|[.)])/(?:[^\W\d]|[.(]|$)")
_SIZE_LINE = re.compile(r"""["']?(\d{1,3})(?:[\s,;"'xX×]+(\d{1,3}))?[\s,;"']*""")
_TILE_BREAK = re.compile(r"""[\s,;|"']+""")


class Entry(NamedTuple):
    """A board; or, without one, a line that is wrong or only calls for a note."""

    line: int
    board: str | None = None
    problem: str | None = None
    is_note: bool = False


def read_boards(ruleset: Ruleset, text: str, source: str) -> Iterator[Entry]:
    lines = list(content_lines(text, source, max_length=_MAX_ROW_LENGTH))
    for index, line in enumerate(lines[:_HEADER_SEARCH_LINES]):
        names = [fold(name) for name in split_fields(line.text)]
        if "board" in names and len(names) > 1:
            yield from (_heading(title) for title in lines[:index])
            yield from _table(
                ruleset, lines[index + 1 :], names.index("board"), separator_of(line.text)
            )
            return
    if lines and _is_word_and_board(ruleset, lines[0]) and any(map(_is_board_text, lines)):
        yield _heading(lines.pop(0))  # or Wednesday would be solved as wed/nes/day
    is_at_top, above = True, ""
    for block in _blocks(lines):
        for entry in _in_block(ruleset, block, is_at_top, is_alone=len(lines) == 1):
            is_at_top = is_at_top and entry.is_note
            if entry.board and _is_spaced(block[0]) and _are_halves(above, entry.board):
                yield Entry(entry.line, problem=_PARTED, is_note=True)
            above = entry.board or ""
            yield entry


def _table(
    ruleset: Ruleset, lines: list[Line], column: int, separator: str | None
) -> Iterator[Entry]:
    for number, text in lines:
        cells = split_fields(text, separator)
        yield _parsed(ruleset, number, cells[column] if column < len(cells) else "")


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
    """Runs of lines with no blank line or comment between them.

    A line that gives a size starts a run, which goes on over blank lines until it has its rows.
    """
    block: list[Line] = []
    rows_due = 0
    for line in lines:
        size = _SIZE_LINE.fullmatch(line.text)
        if block and (size or (rows_due <= 0 and line.number > block[-1].number + 1)):
            yield block
            block = []
        block.append(line)
        rows_due = min(int(size[1]), int(size[2] or size[1])) if size else rows_due - 1
    if block:
        yield block


def _in_block(
    ruleset: Ruleset, block: list[Line], is_at_top: bool, is_alone: bool
) -> Iterator[Entry]:
    if size := _SIZE_LINE.fullmatch(block[0].text):
        sized = _drawn(ruleset, block)
        # A number alone may be a count of boards, or a board's number.
        if sized.board or (size[2] and not any(map(_is_board_text, block))):
            yield sized
            return
    if is_alone and _is_spaced(block[0]):
        yield _drawn(ruleset, block)
        return
    entries = [(line, _one_line(ruleset, line)) for line in block]
    for is_board, pairs in groupby(entries, key=lambda pair: _is_board_alone(*pair)):
        run = list(pairs)
        for entry in _one_a_line(ruleset, run) if is_board else _others(ruleset, run, is_at_top):
            is_at_top = is_at_top and entry.is_note
            yield entry


def _is_board_alone(line: Line, entry: Entry) -> bool:
    """Tiles that are set apart may be one row of a drawing, however many they are."""
    return entry.board is not None and not _is_spaced(line)


def _one_a_line(ruleset: Ruleset, run: list[tuple[Line, Entry]]) -> Iterator[Entry]:
    """Neighbouring boards. If they are bare runs of letters, they could be one board's rows."""
    lines = [line for line, _ in run]
    are_bare = len(lines) > 1 and all(line.text.isalpha() for line in lines)
    if are_bare and (whole := _drawn(ruleset, lines).board):
        doubt = f"These {len(lines)} lines are ambiguous: they could be one board, or one each."
        advice = "For one, put spaces between the tiles. For several, put blank lines between them."
        if _is_square(whole):
            yield Entry(lines[0].number, problem=f"{doubt} {advice}")
            return
        problem = f"{doubt} They are read as one each. {advice}"
        yield Entry(lines[0].number, problem=problem, is_note=True)
    yield from (entry for _, entry in run)


def _one_line(ruleset: Ruleset, line: Line) -> Entry:
    """The line as a board, as a line of JSON, or as cells of which just one is a board."""
    number, text = line
    if text.startswith("{"):
        try:
            return _parsed(ruleset, number, str(json.loads(text)["board"]))
        except (ValueError, KeyError, RecursionError):
            return Entry(number, problem="This is not a JSON object with a `board`.")
    whole = _parsed(ruleset, number, unquote(text))
    if whole.board and not _is_played(ruleset, whole.board) and not _is_board_text(line):
        if _is_prose(line):
            return Entry(number, problem="This reads as words. Part a board's rows with slashes.")
        if "/" not in whole.board.rstrip("/"):
            return Entry(number, problem="This is one row. If it is a board, end it with a slash.")
    if whole.board or whole.problem == _TOO_LONG or not separator_of(text):
        return whole
    boards = [
        board for text in split_fields(text) if (board := _parsed(ruleset, number, text).board)
    ]
    # A cell such as `n/a` is a rectangle too.
    boards = [board for board in boards if _is_played(ruleset, board)] or boards
    if len(boards) > 1:
        return Entry(number, problem="The line holds several boards. Put each on its own line.")
    return Entry(number, boards[0]) if boards else whole


def _others(ruleset: Ruleset, run: list[tuple[Line, Entry]], is_at_top: bool) -> Iterator[Entry]:
    """Neighbouring lines that need not be boards alone: a drawn board, headings, or mistakes."""
    lines = [line for line, _ in run]
    if len(run) > 1 and not any(map(_is_board_text, lines)):
        drawn = _drawn(ruleset, lines)
        if _is_prose(lines[0]) and not (drawn.board and _is_played(ruleset, drawn.board)):
            below = _drawn(ruleset, lines[1:])
            # A heading can be as long as a row.
            if below.board and (not drawn.board or _is_played(ruleset, below.board)):
                yield from (_heading(lines[0]), below)
                return
        if drawn.board and all(entry.board for _, entry in run) and not _is_square(drawn.board):
            problem = "These lines are read as one board. For several, put blank lines between."
            yield Entry(drawn.line, problem=problem, is_note=True)
        if drawn.board or _are_one_drawing(run):
            yield drawn
            return
    for line, entry in run:
        is_at_top = is_at_top and _is_prose(line)
        yield _heading(line) if is_at_top else entry


def _drawn(ruleset: Ruleset, lines: list[Line]) -> Entry:
    if len(lines) > _MAX_LINES_A_BOARD:
        return Entry(lines[0].number, problem=f"A board may take {_MAX_LINES_A_BOARD} lines.")
    return _parsed(ruleset, lines[0].number, "\n".join(line.text for line in lines))


def _parsed(ruleset: Ruleset, number: int, text: str) -> Entry:
    if len(text) > MAX_LINE_LENGTH:
        return Entry(number, problem=_TOO_LONG)
    try:
        return Entry(number, ruleset.parse_any(text))
    except InputError as error:
        return Entry(number, problem=str(error))


def _heading(line: Line) -> Entry:
    return Entry(line.number, problem=f"Skipped the heading {line.text[:60]!r}.", is_note=True)


def _is_board_text(line: Line) -> bool:
    return bool(_ROWS_AND_SLASHES.search(line.text))


def _is_played(ruleset: Ruleset, board: str) -> bool:
    try:
        ruleset.parse(board)
    except InputError:
        return False
    return True


def _is_square(board: str) -> bool:
    rows = board.split("/")
    return len(rows) == len(rows[0])


def _are_halves(above: str, below: str) -> bool:
    return bool(above) and _is_square(f"{above}/{below}")


def _is_spaced(line: Line) -> bool:
    """Whether the line is single tiles with spaces or commas between them."""
    groups = _TILE_BREAK.sub(" ", line.text).split()
    singles = sum(len(group) == 1 or group.lower() == "qu" for group in groups)
    return len(groups) > 1 and 2 * singles > len(groups) and not _is_board_text(line)


def _are_one_drawing(run: list[tuple[Line, Entry]]) -> bool:
    """Whether lines that make no board together look like one with a mistake in it."""
    lengths = [sum(map(str.isalpha, line.text)) for line, _ in run]
    if 2 * sum(entry.board is not None for _, entry in run) > len(run):
        return all(abs(length - len(run)) <= 2 for length in lengths)
    are_short = 2 < len(run) <= _MAX_LINES_A_BOARD and max(lengths) <= len(run) + 2
    return are_short or all(_is_spaced(line) for line, _ in run)


def _is_word_and_board(ruleset: Ruleset, line: Line) -> bool:
    return line.text.isalpha() and bool(_one_line(ruleset, line).board) and _is_prose(line)


def _is_prose(line: Line) -> bool:
    """Whether at least half of the line's words are English ones."""
    words = re.findall(r"[a-z]{3,}", fold(line.text))
    english = scowl_sizes()
    known = sum(word in english or word in _DATE_WORDS for word in words)
    return known > 0 and 2 * known >= len(words) and not _is_board_text(line)
