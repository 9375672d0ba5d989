"""One puzzle for a newspaper's page: as wide as its column, in black, and cropped tight."""

import re
from datetime import timedelta
from math import ceil, inf
from pathlib import Path

from reportlab.lib.units import cm, inch, mm, pica

from puzzlemill.pipeline.drawing.captions import Caption
from puzzlemill.pipeline.drawing.shapes import Picture
from puzzlemill.pipeline.drawing.svg import board_svg, picture_svg
from puzzlemill.pipeline.printing.answer_blocks import answer_block, has_answer
from puzzlemill.pipeline.printing.fonts import outline
from puzzlemill.pipeline.printing.layout import centred, in_black, rule, space, stacked
from puzzlemill.pipeline.printing.pdf import write_pdf
from puzzlemill.pipeline.printing.prose import Style, line, lines, paragraphs, spread
from puzzlemill.pipeline.printing.puzzle_blocks import (
    board_picture,
    fitted,
    instructions,
    letter_size,
)
from puzzlemill.pipeline.printing.puzzles import Puzzle, day_name
from puzzlemill.pipeline.runtime.files import write_text
from puzzlemill.wordlists.errors import InputError

NEWSPAPER = Style(title=13, text=7.5, small=6.5)

_UNITS = {"mm": mm, "cm": cm, "in": inch, "pt": 1, "pc": pica}
_NARROWEST, _WIDEST = 30, 400
"""In millimetres."""
_FIELD = re.compile(r"\{(\w*)\}")


def typed_width(typed: str) -> float:
    """A length such as `80mm`, in points."""
    parts = re.fullmatch(r"(\d*[.,]?\d+) *([a-z]+)", typed.strip().lower())
    if not parts or parts[2] not in _UNITS:
        raise InputError(
            f"--width takes a number and a unit ({', '.join(_UNITS)}), such as 80mm, "
            f"and not {typed[:40]!r}."
        )
    width = float(parts[1].replace(",", ".")) * _UNITS[parts[2]]
    if not _NARROWEST <= round(width / mm, 3) <= _WIDEST:
        raise InputError(f"--width must be from {_NARROWEST}mm to {_WIDEST}mm, not {typed[:40]}.")
    return width


def is_pattern(output: Path) -> bool:
    return bool(_FIELD.search(str(output)))


def clipping_paths(output: Path, puzzles: list[Puzzle]) -> list[Path]:
    """A file for each puzzle, with `{date}`, `{slot}` and `{id}` filled in."""
    paths = [_path(output, puzzle) for puzzle in puzzles]
    if len(set(paths)) < len(paths):
        shared = next(path for path in paths if paths.count(path) > 1)
        raise InputError(
            f"{paths.count(shared)} puzzles would go to {shared}, which holds one board. Put "
            "{date} and {slot}, or {id}, in --output, or choose one with --slot or --count 1."
        )
    return paths


def puzzle_clipping(puzzle: Puzzle, previous: Puzzle | None, style: Style, width: float) -> Picture:
    whole = board_picture(puzzle)
    if not (board := fitted(whole, style, width, inf, inf)):
        needed = ceil(whole.width * style.smallest / letter_size(whole) / mm)
        raise InputError(
            f"{puzzle.title} ({puzzle.details}) needs --width {needed}mm or more, "
            f"for letters of {style.smallest:g} pt."
        )
    words = paragraphs(instructions(puzzle), style.text, width)
    parts = [*_title_lines(puzzle, style, width), *words, space(style.gap), centred(board, width)]
    if previous and has_answer(previous):
        title = Caption(_answers_label(previous, puzzle), previous.headline)
        answer = answer_block(previous, title, style, width, brief=True, picture_share=2 / 3)
        parts += [space(style.gap), *answer]
    return in_black(stacked(parts))


def answer_clipping(puzzle: Puzzle, style: Style, width: float) -> Picture:
    title = Caption(f"{puzzle.title}: answers", day_name(puzzle.date) if puzzle.date else "")
    return in_black(stacked(answer_block(puzzle, title, style, width, brief=True)))


def size_of(clipping: Picture) -> str:
    return f"{clipping.width / mm:.1f} × {clipping.height / mm:.1f} mm"


def write_clipping(path: Path, clipping: Picture, title: str, outlines: bool) -> None:
    if path.suffix.lower() == ".pdf":
        write_pdf(path, [clipping], title)
    else:
        write_text(path, picture_svg(clipping, title, "pt", outline if outlines else None))


def write_bare_board(path: Path, puzzle: Puzzle, answer: bool, outlines: bool) -> None:
    """An SVG of the board alone, in its colours and with no words round it."""
    write_text(path, board_svg(puzzle.game, puzzle.solved, answer, outline if outlines else None))


def _path(output: Path, puzzle: Puzzle) -> Path:
    values = {"date": str(puzzle.date or ""), "slot": puzzle.slot, "id": puzzle.row.id}

    def value(field: re.Match[str]) -> str:
        if field[1] not in values:
            raise InputError(
                f"--output may hold {{date}}, {{slot}} and {{id}}, but not {field[0]}."
            )
        if not values[field[1]]:
            raise InputError(f"Only a board on the calendar has a {field[0]}. Use {{id}} instead.")
        return values[field[1]]

    return Path(_FIELD.sub(value, str(output)))


def _title_lines(puzzle: Puzzle, style: Style, width: float) -> list[Picture]:
    """A heavy rule, then the name, with the level at the right if there is room."""
    name = lines(Caption(puzzle.name, ""), style.title, width)
    level = line(puzzle.level, style.text)
    if name and name[-1].width + style.gap + level.width <= width:
        name[-1] = spread(name[-1], level, width)
    elif puzzle.level:
        name.append(level)
    headline = lines(Caption(puzzle.headline, ""), (style.title + 2 * style.text) / 3, width)
    return [rule(width, 1.5), space(2), *name, *headline, space(1)]


def _answers_label(previous: Puzzle, puzzle: Puzzle) -> str:
    assert previous.date
    if puzzle.date == previous.date + timedelta(days=1):
        return "Yesterday’s answers"
    return f"Answers for {day_name(previous.date)}"
