"""The markers that Git leaves in a file which it could not merge."""

import re
from pathlib import Path

from puzzlemill.wordlists.errors import InputError

MERGE_COMMAND = "puzzlemill schedule merge"
# A spreadsheet may have saved them, with quotes and empty cells.
_MARKER = re.compile(r"""^["']?(<{7,}|>{7,}|\|{7,})(?=[\s",;]|$)""", re.MULTILINE)


def has_markers(text: str) -> bool:
    return bool(_MARKER.search(text))


def refuse_markers(text: str, path: Path, remedy: str = f"Run: {MERGE_COMMAND}") -> None:
    if marker := _MARKER.search(text):
        line = text.count("\n", 0, marker.start()) + 1
        raise InputError(f"{path}, line {line}: a Git merge is unfinished here. {remedy}")
