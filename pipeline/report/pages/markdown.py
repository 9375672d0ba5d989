"""A document as Markdown, with its charts as files beside it."""

import re
from collections.abc import Iterable

from puzzlemill.pipeline.report.pages.document import (
    Block,
    Cell,
    Chart,
    Charts,
    Document,
    Examples,
    Heading,
    Paragraph,
    Scores,
    Table,
    Terms,
)


def chart_file(chart: Chart) -> str:
    return f"charts/{chart.name}.svg"


def to_markdown(document: Document) -> str:
    parts = (f"# {_escaped(document.title)}", *map(_block, document.blocks))
    return "\n\n".join(filter(None, parts)) + "\n"


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_escaped(text)}"
        case Paragraph(text, is_warning):
            return f"> **{_escaped(text)}**" if is_warning else _escaped(text)
        case Terms(entries):
            return "\n".join(f"- **{_escaped(term)}.** {_escaped(text)}" for term, text in entries)
        case Scores(counts):
            return " · ".join(f"{verdict.mark} **{count} {verdict}**" for verdict, count in counts)
        case Table():
            return _table(block)
        case Charts(charts):
            return "\n\n".join(map(_chart, charts))
        case Examples(examples):
            return "\n".join(f"- {_escaped(e.title)}, `{e.id}`: `{e.board}`" for e in examples)


def _table(table: Table) -> str:
    rules = ("---" if column < table.labels else "--:" for column in range(len(table.header)))
    rows = (_row(map(_cell, row)) for row in table.cells)
    title = f"**{_escaped(table.title)}**\n\n" if table.shows_title else ""
    return title + "\n".join((_row(map(_escaped, table.header)), _row(rules), *rows))


def _row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _cell(cell: Cell) -> str:
    text = f"**{_escaped(cell.text)}**" if cell.is_strong else _escaped(cell.text)
    mark = f"{cell.verdict.mark} " if cell.verdict else ""
    interval = f" ({cell.interval})" if cell.interval else ""
    note = f"<br>{_escaped(cell.note)}" if cell.note else ""
    return f"{mark}{text}{interval}{note}"


def _chart(chart: Chart) -> str:
    title = _escaped(chart.title)
    return f"![{title}]({chart_file(chart)})\n\n**{title}.** {_escaped(chart.caption)}"


def _escaped(text: str) -> str:
    """Bank names and settings come from users. Code spans are kept as they are."""
    flat = " ".join(text.split())
    return re.sub(r"(`[^`]+`)|[\\*_<\[\]`]", lambda found: found[1] or f"\\{found[0]}", flat)
