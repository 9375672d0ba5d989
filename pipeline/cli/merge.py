"""`puzzlemill schedule merge`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from puzzlemill.pipeline.cli.common import DirOption, between, counted, warn
from puzzlemill.pipeline.cli.daily import faults_with_progress, open_decisions
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.files import is_folder
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError

if TYPE_CHECKING:
    from puzzlemill.pipeline.editorial.files.formats.sheets import Cells
    from puzzlemill.pipeline.editorial.merging.git import Git
    from puzzlemill.pipeline.editorial.merging.merge import Clash, Merge


def merge(
    keep: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME:N",
            help="Keep version 1 or 2 of one place or word, as in 2027-03-16/grid:2.",
        ),
    ] = None,
    keep_all: Annotated[
        int | None,
        typer.Option(
            callback=between(1, 2), metavar="N", help="Keep version 1 or 2 of all the rest."
        ),
    ] = None,
    folder: DirOption = Path(),
) -> None:
    """Settle the calendar, bans and notes after a Git merge. Exits 1 if work is left to you."""
    from puzzlemill.pipeline.editorial.merging import merge as merging
    from puzzlemill.pipeline.editorial.merging.git import Git

    workspace, chosen = Workspace(folder), dict(map(_choice, keep or ()))
    if not is_folder(workspace.editor):
        print(f"No conflicts: there is no {workspace.editor} folder.")
        return
    git, result = Git(workspace.editor), merging.merge(workspace, chosen, keep_all)
    for copy in result.copies:
        warn(f"Your edits among Git's markers were left out. They are in {copy}.")
    if result.settled:
        print(f"Settled {', '.join(result.settled)}.")
    if result.clashes:
        _ask(result.clashes, git)
    if not result.settled:
        print("No conflicts to settle.")
    if merging.refresh_labels(workspace):
        print("Refreshed the featured words that a ban had outdated.")
    next_command = git.operation().next_command
    if next_command or git.unmerged():
        _stage(result, git)
    _recheck(folder)
    if next_command:
        print(f"To finish the merge: {next_command}")


def _choice(typed: str) -> tuple[str, int]:
    if not (parts := re.fullmatch(r"(.+)[:=]\s*([12])", typed.strip().lower())):
        raise InputError(f"--keep cannot be {typed[:60]!r}. Write it as 2027-03-16/grid:2.")
    return "/".join(parts[1].split()), int(parts[2])


def _ask(clashes: list["Clash"], git: "Git") -> None:
    unmerged, owners = git.unmerged(), git.operation().owners
    for clash in clashes:
        name = clash.name.replace("/", " ") if "/" in clash.name else clash.name.upper()
        print(f"\nBoth changed {name}, in {clash.path}:")
        for number, (row, owner) in enumerate(zip(clash.choices, owners, strict=True), 1):
            whose = f" ({owner})" if owner and clash.path.name in unmerged else ""
            print(f"  --keep {clash.name}:{number}{whose}  {_described(row, clash)}")
            if row and (featured := row.get("featured")):
                print(f"      Words: {featured.upper()}")
            if row and (departure := clash.departures.get(row.get("board", ""))):
                print(f"      {departure}")
    raise ShortfallError(
        f"{counted(len(clashes), 'choice')} left to you. Run `puzzlemill schedule merge` again "
        "with a --keep for each, or with --keep-all 1 or 2. Or delete the unwanted lines and the "
        "markers from the file, and then run it again."
    )


def _described(row: "Cells | None", clash: "Clash") -> str:
    """What the row is about, and where it differs from the other choice."""
    if not row:
        return "removed"
    rules, (first, second) = clash.rules, clash.choices
    shown = rules.differences(first, second) if first and second else ["status", "reason"]
    cells = (f"{c}: {row[c] or '(blank)'}" for c in shown if c != rules.subject and c in row)
    return "; ".join([row[rules.subject], *cells])


def _stage(result: "Merge", git: "Git") -> None:
    """Mark the files as resolved, as a merge tool does, with any boards replaced since the last
    run. Committing is left to the editor."""
    from puzzlemill.pipeline.editorial.merging.merge import OWN_FILES

    names = {*result.settled, *git.modified()}.intersection(OWN_FILES)
    if names and not git.add(names):
        warn(f"Git did not take the settled files. Add them yourself: git add {git.folder}")
    elif others := git.unmerged():
        warn(f"Settle these by hand: {', '.join(others)}.")


def _recheck(folder: Path) -> None:
    from puzzlemill.pipeline.editorial.review.flags import repeats

    decisions = open_decisions(folder)
    entries = decisions.entries(decisions.settings.today())
    faulty = faults_with_progress(decisions, entries)
    print(f"Rechecked {counted(len(entries), 'board')} against the joined bans.")
    for entry in (entry for entry in entries if not decisions.is_locked(entry)):
        for flag in repeats(decisions, entry):
            warn(f"{entry.place}: {flag.text}")
    # Not `check --replace`, which would also take approved boards that break a house rule.
    for entry, fault in faulty.items():
        print(f"{entry.place}: {fault} To replace it: {decisions.replace_command(entry)}")
    # A locked board is withheld from players, and may be left so.
    if unlocked := [entry for entry in faulty if not decisions.is_locked(entry)]:
        raise ShortfallError(
            f"{counted(len(unlocked), 'board')} to replace. "
            "When you have done so, run `puzzlemill schedule merge` again."
        )
