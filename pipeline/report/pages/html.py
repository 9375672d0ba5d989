"""A document as one HTML file that needs no other file, no script and no network."""

import re
from collections.abc import Sequence
from itertools import pairwise

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from puzzlemill.pipeline.report.pages.document import Block, Charts, Document, Heading, Table, Terms

SHORT_LABEL = 14
FEW_COLUMNS = 4


def to_html(document: Document) -> str:
    templates = Environment(
        loader=PackageLoader("puzzlemill.pipeline.report.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {
        "prose": _prose,
        "kind": lambda block: type(block).__name__,
        "interval_widths": _interval_widths,
    }
    templates.tests["wordy"] = _is_wordy
    page = templates.get_template("report.html")
    blocks = document.blocks
    return page.render(document=document, anchors=_anchors(blocks), pairs=_pairs(blocks))


def _prose(text: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _interval_widths(table: Table) -> list[str]:
    """Room for each column's longest interval, so that the values before them line up."""
    longest = (
        max(len(cell.interval) for cell in cells) for cells in zip(*table.cells, strict=True)
    )
    return [f"{0.85 * (letters + 2):.1f}ch" if letters else "" for letters in longest]


def _is_wordy(table: Table) -> bool:
    """Whether a phone has no room for the labels beside the rest."""
    has_long_label = any(len(row[0].text) > SHORT_LABEL or row[-1].note for row in table.cells)
    return has_long_label or len(table.header) > FEW_COLUMNS


def _pairs(blocks: Sequence[Block]) -> set[int]:
    """The places of lone charts that can stand beside the block after them."""
    return {
        place
        for place, (block, after) in enumerate(pairwise(blocks))
        if isinstance(block, Charts) and len(block.charts) == 1 and isinstance(after, Table | Terms)
    }


def _anchors(blocks: Sequence[Block]) -> dict[int, str]:
    """A link target for each heading, by its place. A section's name starts with its chapter's."""
    anchors, chapter = {}, ""
    for place, block in enumerate(blocks):
        if isinstance(block, Heading):
            slug = "-".join(re.findall(r"[a-z0-9]+", block.text.lower().replace("×", "x")))
            chapter = slug if block.level == 2 else chapter
            anchors[place] = slug if block.level == 2 else f"{chapter}-{slug}"
    return anchors
