"""A document's files: the page, the Markdown, its charts and a CSV."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from puzzlemill.pipeline.report.pages.document import Document
from puzzlemill.pipeline.report.pages.html import to_html
from puzzlemill.pipeline.report.pages.markdown import chart_file, to_markdown
from puzzlemill.pipeline.runtime.files import is_file, write_text
from puzzlemill.wordlists.errors import InputError

PAGE = "index.html"
MARKDOWN = "README.md"
FIGURES = "figures.csv"
MEASURES = "measures.csv"
SIGNATURE = "<!-- Written by puzzlemill. Changes will be overwritten. -->"


def check_folder(folder: Path) -> None:
    """Refuse a folder whose README or front page is somebody's own."""
    for path in folder / PAGE, folder / MARKDOWN:
        if is_file(path) and SIGNATURE not in _text(path):
            raise InputError(
                f"{path} is not from a report, and would be lost. "
                "Move it, or choose another folder with --output."
            )


def save(document: Document, folder: Path, tables: Mapping[str, str]) -> None:
    """Write every file, and remove the charts that only an earlier report here had."""
    check_folder(folder)
    earlier = re.findall(r"\]\((charts/[\w-]+\.svg)\)", _text(folder / MARKDOWN))
    contents = {
        **{chart_file(chart): chart.svg for chart in document.charts},
        **tables,
        PAGE: f"{to_html(document)}{SIGNATURE}\n",
        MARKDOWN: f"{to_markdown(document)}\n{SIGNATURE}\n",
    }
    for name, text in contents.items():
        write_text(folder / name, text)
    for name in set(earlier) - contents.keys():
        (folder / name).unlink(missing_ok=True)


def csv_text(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    """A cell that a row lacks is empty."""
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if is_file(path) else ""
