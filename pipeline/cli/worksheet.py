"""`puzzlemill worksheet`."""

from pathlib import Path
from typing import Annotated

import typer

from puzzlemill.engine.registry import GAME_NAMES
from puzzlemill.pipeline.cli.common import DirOption, SeedOption, between, counted, err, out, warn
from puzzlemill.pipeline.cli.daily import open_decisions
from puzzlemill.pipeline.cli.printing import (
    LargePrintOption,
    Paper,
    PaperOption,
    PdfOption,
    pdf_path,
)
from puzzlemill.pipeline.inputs.orders import one_of
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.wording import listed

MAX_WORDS = 60
MAX_VERSIONS = 26


def register(app: typer.Typer) -> None:
    app.command()(worksheet)


def worksheet(
    words_file: Annotated[Path, typer.Argument(metavar="WORDS.txt", help="The spelling words.")],
    output: PdfOption = None,
    game: Annotated[str, typer.Option(metavar="GAME", help="grid or sieve.")] = GAME_NAMES[0],
    size: Annotated[
        int | None,
        typer.Option(metavar="N", help="Cells along one side. Default: 5 for grid, 7 for sieve."),
    ] = None,
    word_bank: Annotated[
        bool, typer.Option("--word-bank", help="List each board's words over it.")
    ] = False,
    versions: Annotated[
        int,
        typer.Option(
            callback=between(1, MAX_VERSIONS),
            metavar="N",
            help="How many sheets, each with its own boards.",
        ),
    ] = 1,
    key: Annotated[
        bool, typer.Option("--key/--no-key", help="Put the teacher's key at the back, as is usual.")
    ] = True,
    keep_words: Annotated[
        bool,
        typer.Option(
            "--keep-words", help="Use a word such as CLASS, whose own letters spell a rude one."
        ),
    ] = False,
    title: Annotated[
        str, typer.Option(metavar="TEXT", help="The page heading.")
    ] = "Spelling words",
    paper: PaperOption = Paper.A4,
    large_print: LargePrintOption = False,
    seed: SeedOption = 1,
    folder: DirOption = Path(),
) -> None:
    """Make a worksheet of puzzles that hold a class's spelling words."""
    from puzzlemill.pipeline.inputs.themes import possible_slips
    from puzzlemill.pipeline.printing.pages import PAPERS, Sheet
    from puzzlemill.pipeline.printing.pdf import write_pdf
    from puzzlemill.pipeline.printing.prose import LARGE_PRINT
    from puzzlemill.pipeline.printing.worksheet.boards import FOR_PUPILS, BoardMaker, class_ruleset
    from puzzlemill.pipeline.printing.worksheet.packing import packed
    from puzzlemill.pipeline.printing.worksheet.sheets import WORKSHEET, worksheet_pages

    path, game = (
        pdf_path(output or folder / "worksheet.pdf"),
        one_of("game", game, list(FOR_PUPILS)),
    )
    sheet = Sheet(PAPERS[paper], LARGE_PRINT if large_print else WORKSHEET)
    title, words = sheet.checked_title(title), _spelling_words(words_file)
    ruleset = class_ruleset(open_decisions(folder, quietly=True), game)
    size = FOR_PUPILS[game].size if size is None else size
    maker = BoardMaker(ruleset.themed(words), size, seed, keep_words)
    maker.check_size()

    with err.status("Finding boards for the words"):
        reasons = {word: reason for word in words if (reason := maker.admit(word))}
        placed = tuple(word for word in words if word not in reasons)
        for message in *reasons.values(), *possible_slips(ruleset, placed):
            warn(message)
        if not placed:
            raise InputError(f"No word of {words_file} fits a board, so nothing was written.")
        puzzles_by_version = maker.versions(packed(placed, maker.fits), versions)
    pages = worksheet_pages(puzzles_by_version, title, sheet, word_bank, key)
    write_pdf(path, pages, title)
    summary = f"{counted(len(placed), 'word')} on {counted(len(puzzles_by_version[0]), 'board')}"
    summary += f", in {versions} versions" * (versions > 1)
    out.print(f"{path}: {summary} ({counted(len(pages), 'page')})", soft_wrap=True)
    for number, puzzle in enumerate(puzzles_by_version[0], 1):
        out.print(f"Puzzle {number}: {listed(sorted(puzzle.theme), MAX_WORDS)}", soft_wrap=True)
    if reasons:
        warn(f"Left out, since they fit nowhere: {listed(reasons, MAX_WORDS)}.")


def _spelling_words(path: Path) -> tuple[str, ...]:
    from puzzlemill.wordlists.reading.diagnosis import OTHER_ALPHABET
    from puzzlemill.wordlists.reading.word_file import read_word_list

    def for_a_teacher(message: str) -> str:
        """This command has no option for another language."""
        return message.replace(OTHER_ALPHABET, "A worksheet needs a list in the letters A to Z")

    try:
        file = read_word_list(path)
    except InputError as refusal:
        raise InputError(for_a_teacher(str(refusal))) from None
    if len(file.words) > MAX_WORDS:
        raise InputError(
            f"{path} has {len(file.words):,} words, and a worksheet takes up to {MAX_WORDS}."
        )
    for note in file._replace(names=()).account(MAX_WORDS):
        warn(for_a_teacher(note))
    if file.names:
        warn(
            f"Taken as spelling words, though they have capitals: {listed(file.names, MAX_WORDS)}. "
            "To leave out a heading, start its line with #."
        )
    return file.words
