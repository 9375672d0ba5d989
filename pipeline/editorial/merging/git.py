"""What Git knows about a merge. With no Git, or outside a repository, it knows nothing."""

import os
import subprocess
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from puzzlemill.pipeline.runtime.files import exists

BASE, OURS, THEIRS = 1, 2, 3
"""The index's stages."""


class Operation(NamedTuple):
    """What Git is in the middle of: whose the `OURS` and `THEIRS` stages are, and how to go on."""

    owners: tuple[str, str] = ("", "")
    next_command: str = ""


@dataclass(frozen=True)
class Git:
    """Git, as seen from one folder. Files are named relative to that."""

    folder: Path

    def unmerged(self) -> dict[str, dict[int, str]]:
        """Each file in conflict, with the object that is at each of its stages."""
        return self._stages("--unmerged")

    def modified(self) -> list[str]:
        """The files with changes that are not staged."""
        return os.fsdecode(self._run("ls-files", "-z", "--modified") or b"").split("\0")[:-1]

    def stages_of(self, name: str) -> dict[int, bytes]:
        """A file's versions, even if it has been added with its conflict markers still in it."""
        objects = self.unmerged().get(name) or self._stages("--resolve-undo").get(name, {})
        found = {n: self._run("cat-file", "blob", each) for n, each in objects.items()}
        return {stage: content for stage, content in found.items() if content is not None}

    def operation(self) -> Operation:
        if self._has("MERGE_HEAD"):
            return Operation(("yours", "theirs"), "git commit")
        if self._has("rebase-merge") or self._has("rebase-apply"):
            return Operation(("theirs", "yours"), "git rebase --continue")
        return Operation()

    def add(self, names: Iterable[str]) -> bool:
        return self._run("add", "--force", "--", *names) is not None

    def _has(self, name: str) -> bool:
        path = self._run("rev-parse", "--git-path", name)
        return bool(path and exists(self.folder / os.fsdecode(path).strip()))

    def _stages(self, which: str) -> dict[str, dict[int, str]]:
        files: dict[str, dict[int, str]] = defaultdict(dict)
        listing = (self._run("ls-files", "-z", which) or b"").decode(errors="replace")
        for line in filter(None, listing.split("\0")):
            about, name = line.split("\t", 1)
            _mode, each, stage = about.split()
            files[name][int(stage)] = each
        return dict(files)

    def _run(self, *arguments: str) -> bytes | None:
        try:
            command = ["git", *arguments]
            return subprocess.run(command, cwd=self.folder, capture_output=True, check=True).stdout
        except (OSError, subprocess.CalledProcessError):
            return None
