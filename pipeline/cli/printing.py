"""`puzzlemill print`."""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from puzzlemill.pipeline.cli.common import DirOption, between, counted, out, warn
from puzzlemill.pipeline.cli.daily import chosen_entries, open_decisions
from puzzlemill.pipeline.cli.repeats import Sections, section_values
from puzzlemill.pipeline.runtime.files import atomic_path, write_text
from puzzlemill.wordlists.errors import InputError

if TYPE_CHECKING:
    from puzzlemill.pipeline.editorial.decisions import Decisions
    from puzzlemill.pipeline.printing.puzzles import Puzzle

MAX_FROM_A_BANK = 2_000
_DEFAULT_COUNT = 12


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def register(app: typer.Typer) -> None:
    each_bank = Sections("banks", ("count", "skip"))
    app.command("print", context_settings={"obj": each_bank})(print_boards)


def print_boards(
    context: typer.Context,
    wanted: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WHAT...]",
            help="Days (2027-03-15, 2027-03, today..+6), ids or board text. Default: today.",
        ),
    ] = None,
    slot: Annotated[
        str | None, typer.Option(metavar="NAME", help="Of the days, only this slot.")
    ] = None,
    game: Annotated[
        str | None, typer.Option(metavar="NAME", help="The game of the board text, if in doubt.")
    ] = None,
    banks: Annotated[
        list[str] | None,
        typer.Option(
            "--bank",
            metavar="BANK",
            help="Print from this bank. Each --bank may have its own --count and --skip.",
        ),
    ] = None,
    count: Annotated[
        int, typer.Option(callback=between(1, MAX_FROM_A_BANK), metavar="N", help="Boards a bank.")
    ] = _DEFAULT_COUNT,
    skip: Annotated[
        int, typer.Option(callback=between(0, 10**8), metavar="N", help="Start after N of them.")
    ] = 0,
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A .pdf, or a .svg for one board. Default: puzzles.pdf."),
    ] = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The page size.")] = Paper.A4,
    per_page: Annotated[int, typer.Option(metavar="N", help="1, 2, 3, 4 or 6 puzzles.")] = 4,
    answers: Annotated[
        bool | None,
        typer.Option(
            "--answers/--no-answers", help="Default: a PDF has them, and an SVG does not."
        ),
    ] = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help="The page heading.")] = "Word puzzles",
    folder: DirOption = Path(),
) -> None:
    """Make a PDF of days or boards with the answers at the back, or an SVG of one board."""
    from puzzlemill.pipeline.banks.bank import find_bank
    from puzzlemill.pipeline.drawing.svg import board_svg
    from puzzlemill.pipeline.printing.booklet import LAYOUTS, write_booklet
    from puzzlemill.pipeline.printing.puzzles import banked_puzzles

    path = output or folder / "puzzles.pdf"
    if path.suffix.lower() not in (".pdf", ".svg"):
        raise InputError(f"--output must end in .pdf or .svg, and {path.name} does not.")
    if per_page not in LAYOUTS:
        raise InputError(f"--per-page must be one of {', '.join(map(str, LAYOUTS))}.")
    decisions = open_decisions(folder)
    puzzles = list(_chosen(decisions, wanted or ([] if banks else ["today"]), slot, game))
    for name, own in zip(banks or (), section_values(context), strict=True):
        bank = find_bank(decisions.workspace, name)
        skip, count = own.get("skip", 0), own.get("count", _DEFAULT_COUNT)
        found = banked_puzzles(decisions, bank, skip, count, warn)
        if len(found) < count and "count" in own:
            warn(f"{bank.name} has only {len(found):,} of the {count:,} boards asked for.")
        puzzles += found
    if path.suffix.lower() == ".svg":
        if len(puzzles) > 1:
            raise InputError(
                f"An SVG holds one board, not {len(puzzles)}. Try --slot or --count 1."
            )
        write_text(path, board_svg(puzzles[0].game, puzzles[0].solved, bool(answers)))
        out.print(f"{path}: {puzzles[0].title}", soft_wrap=True)
        return
    with atomic_path(path) as temporary:
        pages = write_booklet(temporary, puzzles, title, paper, per_page, answers is not False)
    summary = f"{counted(len(puzzles), 'puzzle')} on {counted(pages, 'page')}"
    out.print(f"{path}: {summary}", soft_wrap=True)


def _chosen(
    decisions: "Decisions", wanted: list[str], slot: str | None, game: str | None
) -> Iterator["Puzzle"]:
    from puzzlemill.pipeline.printing.puzzles import named_puzzle, names_a_board, scheduled_puzzle

    for typed in wanted:
        if names_a_board(typed, game):
            yield named_puzzle(decisions, typed, game)
            continue
        entries = chosen_entries(decisions, typed, slot)
        yield from (scheduled_puzzle(decisions, entry) for entry in entries)
        if drafts := sum(not entry.approved for entry in entries):
            warn(f"{typed} holds {counted(drafts, 'draft')}, which nobody has approved yet.")
