"""`puzzlemill book`."""

from pathlib import Path
from typing import Annotated

import typer

from puzzlemill.pipeline.cli.common import DirOption, JobsOption, counted, err, out, warn
from puzzlemill.pipeline.cli.daily import open_decisions
from puzzlemill.pipeline.cli.printing import LargePrintOption, PdfOption, pdf_path


def register(app: typer.Typer) -> None:
    app.command()(book)


def book(
    plan_file: Annotated[
        Path, typer.Argument(metavar="PLAN.toml", help="The title, the trim and the sections.")
    ],
    output: PdfOption = None,
    large_print: LargePrintOption = False,
    jobs: JobsOption = None,
    folder: DirOption = Path(),
) -> None:
    """Make a puzzle book's interior, ready for print on demand."""
    from puzzlemill.pipeline.printing.book.choosing import chosen_chapters
    from puzzlemill.pipeline.printing.book.examples import worked_examples
    from puzzlemill.pipeline.printing.book.interior import BOOK, interior
    from puzzlemill.pipeline.printing.book.plan import read_plan
    from puzzlemill.pipeline.printing.pdf import write_pdf
    from puzzlemill.pipeline.printing.prose import LARGE_PRINT
    from puzzlemill.pipeline.runtime.workers import Workers

    path, plan = pdf_path(output or folder / "book.pdf"), read_plan(plan_file)
    decisions = open_decisions(folder, quietly=True)
    with err.status("Rechecking the puzzles"):
        chapters = chosen_chapters(decisions, plan, Workers(jobs))
    examples = worked_examples(decisions, (each.puzzles[0].game for each in chapters), warn)
    pages, gutter, notes = interior(plan, chapters, examples, LARGE_PRINT if large_print else BOOK)
    for note in notes:
        warn(note)
    write_pdf(path, pages, plan.title, plan.author)
    puzzles = counted(sum(len(chapter.puzzles) for chapter in chapters), "puzzle")
    summary = f"{puzzles} on {counted(len(pages), 'page')}, with a gutter of {gutter:g} in"
    out.print(f"{path}: {summary}", soft_wrap=True)
