"""Text files as people save them: any common encoding, line ending, separator and quoting."""

import codecs
import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.folding import unquote

MAX_FILE_BYTES = 64 * 2**20
MAX_LINE_LENGTH = 10_000

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKED_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_OTHER_FORMATS = {
    b"PK\x03\x04": "a spreadsheet, document or zip archive",
    b"\xd0\xcf\x11\xe0": "an Office file",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"PAR1": "a Parquet file",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_INVISIBLE = re.compile("[\ufeff\u200b\u00ad]")
# Excel's `sep=;` line and Markdown's fences are as good as comments.
_COMMENT = re.compile(r"""["']?(#|//|```|sep=.?"?$)""", re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_SEPARATORS = "\t;,"


class Line(NamedTuple):
    number: int
    text: str


def read_text(path: Path | str, *, max_bytes: int = MAX_FILE_BYTES) -> str:
    """A file's text, as `decode` gives it. Pipes work too."""
    return decode(read_bytes(path, max_bytes=max_bytes), path)


def read_bytes(path: Path | str, *, max_bytes: int = MAX_FILE_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > max_bytes:
        raise InputError(f"{path} is over the limit of {max_bytes / 2**20:g} MiB.")
    return data


def decode(data: bytes, source: Path | str, declared: str | None = None) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252 as text, with no byte-order mark and LF line ends.

    An encoding that the file's format has `declared` takes the place of Windows-1252.
    """
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise InputError(f"{source} is {kind}. Save it as plain text or CSV.")
    for encoding in _likely_encodings(data, declared):
        try:
            text = data.decode(encoding)
        except (UnicodeError, LookupError):
            continue
        # Ctrl-Z is the end-of-file mark of old Windows tools.
        text = text.removesuffix("\x1a")
        text = text if text.isascii() else _INVISIBLE.sub("", text)
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if control := _CONTROL.search(text):
            line = text.count("\n", 0, control.start()) + 1
            raise InputError(
                f"{source} is not text: line {line} has the control character {control[0]!r}."
            )
        return text
    raise InputError(f"{source} is not text in UTF-8, UTF-16 or Windows-1252.")


def _likely_encodings(data: bytes, declared: str | None) -> tuple[str, ...]:
    for mark, encoding in _MARKED_ENCODINGS.items():
        if data.startswith(mark):
            return (encoding,)
    # Unmarked UTF-16 shows itself by a zero in every other byte.
    start = data[:4096]
    for half, encoding in (start[1::2], "utf-16-le"), (start[::2], "utf-16-be"):
        if half.count(0) > len(half) / 2:
            return (encoding,)
    return "utf-8", declared or "cp1252"


def content_lines(
    text: str, source: Path | str, *, max_length: int = MAX_LINE_LENGTH
) -> Iterator[Line]:
    """The stripped lines, numbered from 1, that are neither blank nor comments (`#`, `//`)."""
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > max_length:
            raise InputError(
                f"{source}, line {number} is over the limit of {max_length:,} characters a line."
            )
        line = line.strip()
        # A spreadsheet saves a blank row as its separators.
        if line.strip(_SEPARATORS + ' "') and not _COMMENT.match(line):
            yield Line(number, line)


def separator_of(line: str) -> str | None:
    """The first of tab, semicolon and comma that the line holds outside double quotes."""
    bare = _QUOTED.sub("", line)
    return next((separator for separator in _SEPARATORS if separator in bare), None)


def split_fields(line: str, separator: str | None = None) -> list[str]:
    """One line's cells, without their quotes and spaces. By default the line's own separator."""
    separator = separator or separator_of(line) or ","
    cells = line.split(separator)
    if '"' in line:
        # The csv module refuses a huge cell, which is of no use to any caller, split or whole.
        with suppress(csv.Error):
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [unquote(cell) for cell in cells]


def is_word(text: str) -> bool:
    """Whether the text is one or more of a-z, and nothing else."""
    return text.isascii() and text.isalpha() and text.islower()
