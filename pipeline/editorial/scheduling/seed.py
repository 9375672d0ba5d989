"""`editor/seed.txt`: the secret that makes one editor's boards differ from everyone else's."""

import hashlib
import secrets

from puzzlemill.pipeline.editorial.editing import editing
from puzzlemill.pipeline.editorial.files.formats.conflicts import refuse_markers
from puzzlemill.pipeline.editorial.files.formats.format_mark import FORMAT_VERSION, is_format_mark
from puzzlemill.pipeline.runtime.files import atomic_path, exists
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.folding import fold
from puzzlemill.wordlists.reading.text import content_lines, read_text, split_fields

_HEADING = (
    f"# puzzlemill seed format {FORMAT_VERSION}\n"
    "# Keep this private: with it, anyone can work out the boards to come.\n"
)


def private_seed(workspace: Workspace) -> str:
    """Made on first use. It starts with letters, so that no spreadsheet rounds it."""
    path = workspace.editor / "seed.txt"
    if not exists(path):
        with editing(workspace):
            if not exists(path):  # another command may have had the lock first
                with atomic_path(path) as temporary:
                    temporary.touch(0o600)
                    temporary.write_text(f"{_HEADING}seed-{secrets.token_hex(16)}\n")
    refuse_markers(whole := read_text(path), path)
    text = "\n".join(line for line in whole.split("\n") if not is_format_mark(line, path))
    lines = [line.text for line in content_lines(text, path)]
    if len(lines) != 1:
        raise InputError(f"{path} must hold one seed. Delete the file to be given a new one.")
    return fold(split_fields(lines[0])[0])


def search_seed(secret: str, *purpose: object) -> int:
    """A seed for one search. The boards that it gives say nothing about any other search's."""
    digest = hashlib.sha256(":".join(map(str, (secret, *purpose))).encode()).digest()
    return int.from_bytes(digest[:8], "little")
