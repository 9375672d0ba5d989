"""What is on a PDF's pages, read back from the file."""

from typing import NamedTuple

from pypdf import PdfReader
from reportlab.pdfbase.pdfmetrics import stringWidth

from puzzlemill.pipeline.printing.fonts import font_name


class Text(NamedTuple):
    text: str
    x: float
    y: float
    size: float
    bold: bool

    @property
    def right(self):
        return self.x + stringWidth(self.text.rstrip(), font_name(self.bold), self.size)


class Page(NamedTuple):
    width: float
    height: float
    texts: list[Text]
    operations: list

    @property
    def text(self):
        """On one line."""
        return " ".join(" ".join(each.text for each in self.texts).split())

    @property
    def bold(self):
        return " ".join(each.text for each in self.texts if each.bold)

    def operands(self, *operators):
        return [values for values, operator in self.operations if operator.decode() in operators]


def read_pages(path):
    return [_read(page) for page in PdfReader(path).pages]


def _read(page):
    texts, operations = [], []

    def note(text, _matrix, text_matrix, font, size):
        if text.strip():
            is_bold = "Bold" in font["/BaseFont"]
            texts.append(Text(text.strip(), text_matrix[4], text_matrix[5], size, is_bold))

    page.extract_text(
        visitor_text=note,
        visitor_operand_before=lambda operator, values, *_: operations.append((values, operator)),
    )
    return Page(float(page.mediabox.width), float(page.mediabox.height), texts, operations)
