"""`puzzlemill solve`."""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from puzzlemill.engine import records
from puzzlemill.engine.game import Game
from puzzlemill.engine.records import Solved
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.cli.common import DirOption, JsonOption, counted, out, say, warn
from puzzlemill.pipeline.cli.game_commands import add_game_commands
from puzzlemill.pipeline.cli.list_options import (
    ListOptions,
)
from puzzlemill.pipeline.inputs.orders import chosen_options
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading.diagnosis import typed_folding_notes
from puzzlemill.wordlists.reading.text import MAX_FILE_BYTES, decode, read_text

_STANDARD_INPUT = Path("-")


def register(app: typer.Typer) -> None:
    add_game_commands(app, "solve", solve, lambda game: game.solver.options)


def solve(
    game: Game,
    board: Annotated[
        list[str] | None,
        typer.Argument(metavar="BOARD", help="Board text. Without it, paste or pipe boards in."),
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option(metavar="FILE", allow_dash=True, help="Solve every board in this file."),
    ] = None,
    theme: Annotated[
        list[str] | None,
        typer.Option(
            "--theme",
            "--include",
            metavar="WORDS",
            help="Count these words, separated by commas, as everyday words.",
        ),
    ] = None,
    as_json: JsonOption = False,
    folder: DirOption = Path(),
    *,
    lists: ListOptions,
    **options: Any,
) -> None:
    """Solve and grade any board, or a file of them."""
    if board and file:
        raise InputError("Give a board or --file, not both.")
    chosen = chosen_options(game.solver.options, options)
    ruleset = lists.load(game).for_solving(lists.edition, theme or ())

    def answer(text: str) -> None:
        show_solved(game, ruleset.solve(text, chosen), as_json)

    _note_folding(" ".join([*(board or ()), *(theme or ())]), ruleset)
    if board and board != ["-"]:
        answer(_typed_board(ruleset, " ".join(board)))
    else:
        _answer_all(ruleset, file or _STANDARD_INPUT, answer, spaced=not as_json)


def _note_folding(typed: str, ruleset: Ruleset) -> None:
    for note in typed_folding_notes(typed, ruleset.alphabet):
        warn(note)


def _typed_board(ruleset: Ruleset, typed: str) -> str:
    try:
        return ruleset.parse_any(typed)
    except InputError:
        if os.path.isfile(typed):  # noqa: PTH113 - Path's fails on text too long to be a name
            raise InputError(f"{typed} is a file. To solve its boards, give --file.") from None
        raise


def show_solved(game: Game, solved: Solved, as_json: bool, **labels: str) -> None:
    """`labels` go first in the JSON."""
    if as_json:
        print(json.dumps(labels | records.as_json(solved)))
    else:
        from puzzlemill.pipeline.drawing.text import draw

        out.print(solved.board, style="dim", soft_wrap=True)
        out.print()
        out.print(draw(game.name, solved))


def _answer_all(ruleset: Ruleset, file: Path, answer: Callable[[str], None], spaced: bool) -> None:
    """A bad line is reported, and the rest are still solved."""
    from puzzlemill.pipeline.inputs.board_files import read_boards

    source = "standard input" if file == _STANDARD_INPUT else str(file)
    text = _pasted(source) if file == _STANDARD_INPUT else read_text(file)
    _note_folding(text, ruleset)
    solved = failed = 0
    for line, board, problem, is_note in read_boards(ruleset, text, source):
        if board is not None:
            if spaced and solved:
                out.rule(style="dim")
            try:
                answer(board)
                solved += 1
                continue
            except InputError as error:
                problem = str(error)
        warn(f"{source}, line {line}: {problem}")
        failed += not is_note
    if failed:
        raise InputError(f"Solved {counted(solved, 'board')}; {failed:,} could not be.")
    if not solved:
        raise InputError(f"There is no board in {source}. Give board text, or --file.")


def _pasted(source: str) -> str:
    if sys.stdin.isatty():
        say("Type or paste a board, then press Ctrl-D on a new line.")
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"The {source} is over the limit of {MAX_FILE_BYTES >> 20} MiB.")
    return decode(data, source)
