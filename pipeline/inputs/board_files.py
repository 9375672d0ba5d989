"""Files of boards as people keep them: one a line, drawn on several lines, or in a table."""

import calendar
import json
import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from puzzlemill.engine.game import Game
from puzzlemill.wordlists.builtin.sources import scowl_sizes
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading.text import (
    MAX_LINE_LENGTH,
    Line,
    content_lines,
    fold,
    separator_of,
    split_fields,
    unquote,
)

_HEADER_SEARCH_LINES = 10
_MAX_LINES_A_BOARD = 32
_MAX_ROW_LENGTH = 1_000_000
"""An exported row holds much besides its board, such as a puzzle's whole solution tree."""
_TOO_LONG = f"A board's text is limited to {MAX_LINE_LENGTH:,} characters."
_DATE_WORDS = {name.lower() for name in (*calendar.day_name, *calendar.month_name)}
_ROWS_AND_SLASHES = re.compile(r"[a-z]/[a-z]", re.IGNORECASE)


class Entry(NamedTuple):
    """A board; or, without one, a line that is wrong or is only a heading."""

    line: int
    board: str | None = None
    problem: str | None = None
    is_heading: bool = False


def read_boards(game: Game, text: str, source: str) -> Iterator[Entry]:
    lines = list(content_lines(text, source, max_length=_MAX_ROW_LENGTH))
    for index, line in enumerate(lines[:_HEADER_SEARCH_LINES]):
        names = [fold(name) for name in split_fields(line.text)]
        if "board" in names and len(names) > 1:
            yield from (_heading(title) for title in lines[:index])
            yield from _table(
                game, lines[index + 1 :], names.index("board"), separator_of(line.text)
            )
            return
    if lines and _is_word_and_board(game, lines[0]) and any(map(_is_board_text, lines)):
        yield _heading(lines.pop(0))  # or Wednesday would be solved as wed/nes/day
    is_at_top = True
    for block in _blocks(lines):
        entries = [(line, _one_line(game, line)) for line in block]
        for is_board, run in groupby(entries, key=lambda pair: pair[1].board is not None):
            for entry in (e for _, e in run) if is_board else _others(game, list(run), is_at_top):
                is_at_top = is_at_top and entry.is_heading
                yield entry


def _table(game: Game, lines: list[Line], column: int, separator: str | None) -> Iterator[Entry]:
    for number, text in lines:
        cells = split_fields(text, separator)
        yield _parsed(game, number, cells[column] if column < len(cells) else "")


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
    """Runs of lines with no blank line or comment between them."""
    for _, run in groupby(enumerate(lines), key=lambda pair: pair[1].number - pair[0]):
        yield [line for _, line in run]


def _one_line(game: Game, line: Line) -> Entry:
    """The line as a board, as a line of JSON, or as cells of which just one is a board."""
    number, text = line
    if text.startswith("{"):
        try:
            return _parsed(game, number, str(json.loads(text)["board"]))
        except (ValueError, KeyError, RecursionError):
            return Entry(number, problem="This is not a JSON object with a `board`.")
    whole = _parsed(game, number, unquote(text))
    if whole.board or whole.problem == _TOO_LONG or not separator_of(text):
        return whole
    boards = [cell for text in split_fields(text) if (cell := _parsed(game, number, text)).board]
    if len(boards) > 1:
        return Entry(number, problem="The line holds several boards. Put each on its own line.")
    return boards[0] if boards else whole


def _others(game: Game, run: list[tuple[Line, Entry]], is_at_top: bool) -> Iterator[Entry]:
    """Neighbouring lines that are no boards alone: a drawn board, headings, or mistakes."""
    lines = [line for line, _ in run]
    if 1 < len(run) <= _MAX_LINES_A_BOARD and not any(_is_board_text(line) for line in lines):
        drawn = _drawn(game, lines)
        if drawn.board:
            yield drawn
            return
        if _is_prose(lines[0]) and (below := _drawn(game, lines[1:])).board:
            yield from (_heading(lines[0]), below)
            return
        if len(run) > 2 and _are_even(lines):
            yield drawn
            return
    for line, entry in run:
        is_at_top = is_at_top and _is_prose(line)
        yield _heading(line) if is_at_top else entry


def _drawn(game: Game, lines: list[Line]) -> Entry:
    return _parsed(game, lines[0].number, "\n".join(line.text for line in lines))


def _parsed(game: Game, number: int, text: str) -> Entry:
    if len(text) > MAX_LINE_LENGTH:
        return Entry(number, problem=_TOO_LONG)
    try:
        return Entry(number, game.parse(text))
    except InputError as error:
        return Entry(number, problem=str(error))


def _heading(line: Line) -> Entry:
    return Entry(line.number, problem=f"Skipped the heading {line.text[:60]!r}.", is_heading=True)


def _is_board_text(line: Line) -> bool:
    return bool(_ROWS_AND_SLASHES.search(line.text))


def _are_even(lines: list[Line]) -> bool:
    """Whether the lines hold about as many letters as there are lines, like one board's rows."""
    return all(sum(map(str.isalpha, line.text)) <= len(lines) + 2 for line in lines)


def _is_word_and_board(game: Game, line: Line) -> bool:
    return line.text.isalpha() and bool(_one_line(game, line).board) and _is_prose(line)


def _is_prose(line: Line) -> bool:
    """Whether at least half of the line's words are English ones."""
    words = re.findall(r"[a-z]{3,}", fold(line.text))
    english = scowl_sizes()
    known = sum(word in english or word in _DATE_WORDS for word in words)
    return known > 0 and 2 * known >= len(words) and not _is_board_text(line)
