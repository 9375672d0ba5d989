"""Lists kept as lines of text: words, runs of words, tables and words with their meanings."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.folding import fold
from puzzlemill.wordlists.reading.entries import is_entry, name_and_run, numbered_entries
from puzzlemill.wordlists.reading.layout import Layout, has_letters, layout_of
from puzzlemill.wordlists.reading.meanings import are_sentences
from puzzlemill.wordlists.reading.rows import Listing, Row
from puzzlemill.wordlists.reading.text import Line, content_lines

MAX_LIST_LINE_LENGTH = 4_000_000

_SAMPLED_LINES = 200
_LINES_IN_A_CELL = 20
_OPEN_CELL = re.compile(r'[,;\t] *"')


def text_listing(text: str, source: Path | str) -> Listing:
    lines = _whole_rows(content_lines(text, source, max_length=MAX_LIST_LINE_LENGTH))
    sample = list(islice(lines, _SAMPLED_LINES))
    unnamed = [Line(number, name_and_run(text)[1]) for number, text in sample]
    layout = layout_of(unnamed)
    if _is_running_text([line.text for line in unnamed], layout):
        raise InputError(
            f"{source} is not a word list. It looks like running text. Put one word on each line."
        )
    guesses: list[str] = []
    return Listing(_rows(chain(sample, lines), layout, guesses), guesses, "line", layout.is_ranked)


def _is_running_text(lines: list[str], layout: Layout) -> bool:
    """A table of clues is mostly sentences too, but nearly every row has its word."""
    if layout.has_meanings or layout.header or not are_sentences(lines):
        return False
    if layout.column is None:
        return True
    cells = (layout.cells(line)[layout.column :][:1] for line in lines)
    return 4 * sum(any(map(is_entry, cell)) for cell in cells) < 3 * len(lines)


def _rows(lines: Iterable[Line], layout: Layout, guesses: list[str]) -> Iterator[Row]:
    column, counted = layout.column, layout.frequency_column
    is_plain = not (layout.header or layout.titles or layout.has_meanings or counted is not None)
    for line in lines:
        if is_plain and line.text.replace("'", "", 1).isalpha():  # only to save time
            yield Row(*line, (line.text,))
            continue
        if numbered := numbered_entries(line.text):
            yield Row(*line, numbered)
            continue
        name, run = name_and_run(line.text)
        if name:
            yield Row(line.number, name, (), role="title")
            yield Row(*line, [cell.strip() for cell in run.split(",") if cell])
            continue
        cells = layout.cells(line.text)
        if line.number in layout.titles:
            yield Row(*line, (), role="title")
            continue
        if layout.header and list(map(fold, cells)) == layout.header:
            yield Row(*line, (), role="header")
            continue
        entries = list(filter(has_letters, cells))
        if len(entries) > 1 and not guesses and (guess := _guess(layout)):
            guesses.append(f"line {line.number}: {guess}")
        if column is not None and len(cells) > 1:
            entries = list(filter(has_letters, cells[column : column + 1]))
        frequency = cells[counted] if counted is not None and counted < len(cells) else ""
        yield Row(*line, entries, frequency)


def _guess(layout: Layout) -> str:
    """What is done with a line that has text in several cells, unless a header settles it."""
    column, header = layout.column, layout.header
    if layout.has_meanings:
        return "this looks like a word and its meaning, so only each line's first word is read"
    if header and header[column or 0] in ("word", "words"):
        return ""
    taken = "all are read as words" if column is None else f"only column {column + 1} is read"
    return (
        f"several cells hold text, and {taken}. "
        "To choose a column, add a header such as 'word,notes'"
    )


def _whole_rows(lines: Iterable[Line]) -> Iterator[Line]:
    """Join up a quoted cell that has line breaks in it, such as a long definition."""
    row: list[Line] = []
    for line in lines:
        odd = line.text.count('"') % 2
        if row and odd and not _OPEN_CELL.search(line.text[:-1]):
            yield Line(row[0].number, " ".join(part.text for part in (*row, line)))
            row = []
        elif row and '"' not in line.text.replace('""', "") and len(row) < _LINES_IN_A_CELL:
            row.append(line)
        else:
            yield from row  # the quote was a stray one
            row = [line] if odd and _OPEN_CELL.search(line.text) else []
            if not row:
                yield line
    yield from row
