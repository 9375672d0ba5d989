"""The line that gives the format of an editor's file."""

import re
from pathlib import Path

from puzzlemill.wordlists.errors import InputError

FORMAT_VERSION = 1
_MARK = re.compile(r"\W*puzzlemill \w+ format (\d{1,9})\W*", re.IGNORECASE)


def check_format(version: int, path: Path) -> None:
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path} is in format {version}, and this puzzlemill reads format {FORMAT_VERSION}. "
            "Upgrade puzzlemill."
        )


def is_format_mark(line: str, path: Path) -> bool:
    """Whether the line gives the file's format. A newer one is refused."""
    if mark := _MARK.fullmatch(line):
        check_format(int(mark[1]), path)
    return bool(mark)
