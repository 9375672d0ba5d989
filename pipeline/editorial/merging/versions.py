"""Finding the versions of a file that are to be merged: in Git's index, or between its markers."""

import re
from pathlib import Path
from typing import NamedTuple

from puzzlemill.pipeline.editorial.files.formats.conflicts import has_markers
from puzzlemill.pipeline.editorial.merging.git import BASE, OURS, THEIRS, Git
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading.text import decode, read_text

CHOICE_MARKERS = "<<<<<<< choice 1", "=======", ">>>>>>> choice 2"
"""The markers that we write, round just those rows that are left to choose."""

_MARKER = re.compile(r"""["']?(<{7,}|>{7,}|\|{7,}|={7,})(?=[\s",;]|$)""")
_SECTIONS = {"<": OURS, "|": BASE, "=": THEIRS, ">": None}


class Versions(NamedTuple):
    """Both editors' texts, and the one that they began from: empty if none, None if unknown."""

    ours: str
    theirs: str
    base: str | None = None
    are_choices: bool = False
    """Whether an earlier run has settled all that it could."""
    has_hand_edits: bool = False
    """Whether the file has lines that are in none of these."""


def versions_of(path: Path, git: Git, is_unmerged: bool) -> Versions | None:
    """None if Git merged the file, or the editor has settled it."""
    text = read_text(path)
    if CHOICE_MARKERS[0] in text:
        return _between_markers(text, path)._replace(are_choices=True)
    stages = git.stages_of(path.name) if is_unmerged or has_markers(text) else {}
    if not stages.keys() >= {OURS, THEIRS}:
        return _between_markers(text, path) if has_markers(text) else None
    base, ours, theirs = (decode(stages.get(n, b""), path) for n in (BASE, OURS, THEIRS))
    if has_markers(text):
        known = {*base.split("\n"), *ours.split("\n"), *theirs.split("\n")}
        is_edited = any(not (line in known or _MARKER.match(line)) for line in text.split("\n"))
        return Versions(ours, theirs, base, has_hand_edits=is_edited)
    # Git takes UTF-16 for binary, and leaves our version in place with no markers.
    is_binary = any(b"\0" in content for content in stages.values())
    return Versions(text, theirs, base) if is_binary else None


def _between_markers(text: str, path: Path) -> Versions:
    texts, section, has_base = {BASE: "", OURS: "", THEIRS: ""}, None, False
    for number, line in enumerate(text.split("\n"), 1):
        sign = marker[1][0] if (marker := _MARKER.match(line)) else ""
        if sign and (section or sign != "="):
            if (sign == "<") == bool(section):
                raise InputError(f"{path}, line {number}: this conflict marker has lost its pair.")
            section, has_base = _SECTIONS[sign], has_base or sign == "|"
        else:
            for stage in [section] if section else texts:
                texts[stage] += f"{line}\n"
    if section:
        raise InputError(f"{path}: the last conflict has lost its >>>>>>> line.")
    return Versions(texts[OURS], texts[THEIRS], texts[BASE] if has_base else None)
