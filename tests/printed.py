"""What is on a PDF's pages, read back from the file."""

import re
from typing import NamedTuple

from pypdf import PdfReader
from reportlab.pdfbase.pdfmetrics import stringWidth

from puzzlemill.pipeline.printing.fonts import font_name

_SETTING = re.compile(r"(\S+) (\S+) Tm|(/\S+) (\S+) Tf|\(((?:\\.|[^\\)])*)\) Tj")
_ESCAPE = re.compile(r"\\(\d{3}|.)")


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
    drawing: str
    """The operators other than those that set text."""

    @property
    def text(self):
        """On one line."""
        return " ".join(" ".join(each.text for each in self.texts).split())

    @property
    def bold(self):
        return " ".join(each.text for each in self.texts if each.bold)

    def operands(self, *operators):
        """The numbers before each use of those operators."""
        uses = re.findall(rf"((?:[\d.]+ )+)(?:{'|'.join(operators)})\s", self.drawing)
        return [list(map(float, numbers.split())) for numbers in uses]


def read_pages(path):
    """Reads just the operators that ReportLab writes, many times faster than `extract_text`."""
    pages = PdfReader(path).pages
    fonts = {name: _font(font) for name, font in pages[0]["/Resources"]["/Font"].items()}
    return [_read(page, fonts) for page in pages]


def _font(font):
    """Whether it is bold, and the character that each code stands for."""
    codes = re.findall(r"<(\w\w)> <(\w{4})>", font["/ToUnicode"].get_data().decode())
    return "Bold" in font["/BaseFont"], {int(code, 16): int(each, 16) for code, each in codes}


def _read(page, fonts):
    content, texts = page["/Contents"].get_data().decode("latin-1"), []
    for left, baseline, font, font_size, string in _SETTING.findall(content):
        if left:
            x, y = float(left), float(baseline)
        elif font:
            (bold, characters), size = fonts[font], float(font_size)
        else:
            text = _ESCAPE.sub(_unescaped, string).translate(characters)
            texts.append(Text(text.strip(), x, y, size, bold))
            x += stringWidth(text, font_name(bold), size)
    box = page.mediabox
    return Page(float(box.width), float(box.height), texts, _SETTING.sub("", content))


def _unescaped(escape):
    return chr(int(escape[1], 8)) if escape[1].isdigit() else escape[1]
