"""`editor/practice/`: the ids of the boards that have been published for practice.

A run that publishes new ones adds a file, named after what it holds. No file is ever changed, so
two editors' records merge in Git without a conflict.
"""

import hashlib
import re
from collections.abc import Set
from functools import lru_cache
from pathlib import Path

from puzzlemill.pipeline.runtime.files import paths_in, stamp_of, write_text
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.reading.text import read_text

_HEADING = "# The ids of boards that have been published for practice.\n"
_ID = re.compile(r"\b[0-9a-f]{16}\b")


def practice_ids(workspace: Workspace) -> frozenset[str]:
    paths = paths_in(_folder(workspace), "[!.]*.txt")
    return _ids_in(tuple((path, stamp_of(path)) for path in paths))


def record_practice(workspace: Workspace, ids: Set[str]) -> None:
    if new := sorted(ids - practice_ids(workspace)):
        text = _HEADING + "".join(f"{board_id}\n" for board_id in new)
        name = hashlib.sha256(text.encode()).hexdigest()[:12]
        write_text(_folder(workspace) / f"{name}.txt", text)


def _folder(workspace: Workspace) -> Path:
    return workspace.editor / "practice"


@lru_cache(maxsize=1)
def _ids_in(dated_paths: tuple[tuple[Path, object], ...]) -> frozenset[str]:
    return frozenset(each for path, _ in dated_paths for each in _ID.findall(read_text(path)))
