"""`puzzlemill print`."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from puzzlemill.pipeline.cli.common import DirOption, between, counted, out, warn
from puzzlemill.pipeline.cli.daily import chosen_entries, open_decisions
from puzzlemill.pipeline.cli.repeats import Sections, section_values
from puzzlemill.wordlists.errors import InputError

if TYPE_CHECKING:
    from puzzlemill.pipeline.editorial.decisions import Decisions
    from puzzlemill.pipeline.printing.puzzles import Puzzle

MAX_FROM_A_BANK = 2_000
_DEFAULT_COUNT = 12


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


PaperOption = Annotated[
    Paper, typer.Option(case_sensitive=False, metavar="SIZE", help="The page size: a4 or letter.")
]
LargePrintOption = Annotated[
    bool, typer.Option("--large-print", help="Set every letter at 16 pt or more.")
]
PdfOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="The PDF to write. Default: the command's name, with .pdf."),
]


def pdf_path(path: Path) -> Path:
    if path.suffix.lower() != ".pdf":
        raise InputError(f"--output must end in .pdf, and {path.name} does not.")
    return path


def register(app: typer.Typer) -> None:
    each_bank = Sections("banks", ("count", "skip"))
    app.command("print", context_settings={"obj": each_bank})(print_boards)


def print_boards(
    context: typer.Context,
    wanted: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="WHAT",
            help="Days (2027-03-15, 2027-03, today..+6), ids or board text. Default: today.",
        ),
    ] = None,
    slot: Annotated[
        str | None, typer.Option(metavar="SLOT", help="Print only this slot of each day.")
    ] = None,
    game: Annotated[
        str | None,
        typer.Option(
            metavar="GAME", help="The game that board text is for, if it could be either."
        ),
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
        int,
        typer.Option(
            callback=between(1, MAX_FROM_A_BANK), metavar="N", help="Boards to take from a bank."
        ),
    ] = _DEFAULT_COUNT,
    skip: Annotated[
        int,
        typer.Option(callback=between(0, 10**8), metavar="N", help="Skip a bank's first N boards."),
    ] = 0,
    output: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A .pdf, or a .svg for one board. Put {date} and {slot}, or {id}, in the name "
            "to get a cropped file for each puzzle. Default: puzzles.pdf.",
        ),
    ] = None,
    paper: PaperOption = Paper.A4,
    per_page: Annotated[
        int, typer.Option(metavar="N", help="Puzzles on a page: 1, 2, 3, 4 or 6.")
    ] = 4,
    answers: Annotated[
        bool | None,
        typer.Option(
            "--answers/--no-answers",
            help="Print the answers. A booklet has them at the back unless you say not, and a "
            "file of one puzzle only if you ask.",
        ),
    ] = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help="The page heading.")] = "Word puzzles",
    width: Annotated[
        str | None,
        typer.Option(
            metavar="LENGTH", help="A cropped file's width, such as 3.25in. Default: 80mm."
        ),
    ] = None,
    yesterday: Annotated[
        bool, typer.Option("--yesterday", help="Add the answers to the slot's previous puzzle.")
    ] = False,
    outlines: Annotated[
        bool, typer.Option("--outlines", help="Draw an SVG's letters as shapes, needing no font.")
    ] = False,
    large_print: LargePrintOption = False,
    folder: DirOption = Path(),
) -> None:
    """Print days or boards as a PDF booklet, or as a file for each puzzle."""
    from puzzlemill.pipeline.printing import clipping
    from puzzlemill.pipeline.printing.booklet import BOOKLET, booklet_pages
    from puzzlemill.pipeline.printing.choosing import previous_puzzle
    from puzzlemill.pipeline.printing.pages import PAPERS, Sheet
    from puzzlemill.pipeline.printing.pdf import write_pdf
    from puzzlemill.pipeline.printing.prose import LARGE_PRINT

    path = output or folder / "puzzles.pdf"
    is_svg = path.suffix.lower() == ".svg"
    _check_options(path, per_page, outlines, yesterday and bool(answers))
    is_cropped = (
        clipping.is_pattern(output or Path()) or width or yesterday or (is_svg and large_print)
    )
    points = clipping.typed_width(width or ("180mm" if large_print else "80mm"))
    decisions = open_decisions(folder)
    puzzles = list(_chosen(decisions, wanted or ([] if banks else ["today"]), slot, game))
    puzzles += _banked(decisions, zip(banks or (), section_values(context), strict=True))

    if is_cropped:
        files = clipping.clipping_paths(path, puzzles)
        style = LARGE_PRINT if large_print else clipping.NEWSPAPER
        pictures = []  # all are made before any is written, so that a refusal leaves no files
        for puzzle in puzzles:
            previous = previous_puzzle(decisions, puzzle, warn) if yesterday else None
            pictures.append(
                clipping.answer_clipping(puzzle, style, points)
                if answers
                else clipping.puzzle_clipping(puzzle, previous, style, points)
            )
        for file, puzzle, picture in zip(files, puzzles, pictures, strict=True):
            clipping.write_clipping(file, picture, puzzle.title, outlines)
            out.print(f"{file}: {puzzle.title}, {clipping.size_of(picture)}", soft_wrap=True)
    elif is_svg:
        [file], [puzzle] = clipping.clipping_paths(path, puzzles), puzzles
        clipping.write_bare_board(file, puzzle, bool(answers), outlines)
        out.print(f"{file}: {puzzle.title}", soft_wrap=True)
    else:
        sheet = Sheet(PAPERS[paper], LARGE_PRINT if large_print else BOOKLET)
        pages = booklet_pages(puzzles, title, sheet, per_page, answers is not False, warn)
        write_pdf(path, pages, title)
        summary = f"{counted(len(puzzles), 'puzzle')} on {counted(len(pages), 'page')}"
        out.print(f"{path}: {summary}", soft_wrap=True)


def _check_options(path: Path, per_page: int, outlines: bool, has_both_answers: bool) -> None:
    from puzzlemill.pipeline.printing.puzzle_blocks import LAYOUTS

    kind = path.suffix.lower()
    if kind not in (".pdf", ".svg"):
        raise InputError(f"--output must end in .pdf or .svg, and {path.name} does not.")
    if per_page not in LAYOUTS:
        raise InputError(f"--per-page must be one of {', '.join(map(str, LAYOUTS))}.")
    if outlines and kind != ".svg":
        raise InputError("--outlines is for an SVG. A PDF carries its own fonts.")
    if has_both_answers:
        raise InputError(
            "Give --yesterday or --answers, not both: the second leaves out the puzzle."
        )


def _banked(
    decisions: "Decisions", sections: Iterable[tuple[str, Mapping[str, int]]]
) -> Iterator["Puzzle"]:
    from puzzlemill.pipeline.banks.bank import find_bank
    from puzzlemill.pipeline.printing.choosing import banked_puzzles

    for name, own in sections:
        bank = find_bank(decisions.workspace, name)
        skip, count = own.get("skip", 0), own.get("count", _DEFAULT_COUNT)
        found = banked_puzzles(decisions, bank, skip, count, warn)
        if len(found) < count and "count" in own:
            warn(f"{bank.name} has only {len(found):,} of the {count:,} boards asked for.")
        yield from found


def _chosen(
    decisions: "Decisions", wanted: list[str], slot: str | None, game: str | None
) -> Iterator["Puzzle"]:
    from puzzlemill.pipeline.printing.choosing import named_puzzle, names_a_board, scheduled_puzzle

    for typed in wanted:
        if names_a_board(typed, game):
            yield named_puzzle(decisions, typed, game, warn)
            continue
        entries = chosen_entries(decisions, typed, slot)
        yield from (scheduled_puzzle(decisions, entry, warn) for entry in entries)
        if drafts := sum(not entry.approved for entry in entries):
            warn(f"{typed} holds {counted(drafts, 'draft')}, which nobody has approved yet.")
