"""A solved Word Grid board as text."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from string import ascii_lowercase

from rich.text import Text

from puzzlemill.engine.grid.board import masked
from puzzlemill.engine.grid.recipe import PLAYED_SIZES
from puzzlemill.engine.grid.records import GridSolved
from puzzlemill.engine.grid.rectangles import Rectangle
from puzzlemill.engine.grid.scoring import points_for, total_points
from puzzlemill.pipeline.drawing.text import Section
from puzzlemill.wordlists.wording import counted


def board(solved: GridSolved) -> Text:
    """The tiles in a frame, with dead ones in brackets and the names that paths use around it."""
    rows, columns, cells = solved.rows, solved.columns, _labels(solved)
    pitch, margin = max(2, *map(len, cells)) + 2, " " * len(str(rows))
    names = "".join(_column_name(column).ljust(pitch) for column in range(columns))
    edge = "─" * (pitch * columns + 1)
    text = Text(no_wrap=True)
    text.append(f"{margin}    {names.rstrip()}\n{margin} ┌{edge}┐\n", "dim")
    for row in range(rows):
        text.append(f"{row + 1:>{len(margin)}} │ ", "dim")
        for cell in range(row * columns, (row + 1) * columns):
            label = cells[cell]
            if cell in solved.dead_tiles:
                text.append(f"({label})".ljust(pitch), "dim")
            else:
                text.append(f" {label or '·'}".ljust(pitch), "bold" if label else "dim")
        text.append("│\n", "dim")
    text.append(f"{margin} └{edge}┘", "dim")
    return text


def summary(solved: GridSolved) -> str:
    size = f"{solved.rows}x{solved.columns}"
    is_played_size = solved.rows == solved.columns in PLAYED_SIZES
    verdict = {
        True: f"Valid, {solved.difficulty}",
        False: "Not valid",
        None: f"No validation rule for {'holes or longer tiles' if is_played_size else size}",
    }[solved.valid]
    scoring = " (classic scoring)" if solved.scoring == "classic" else ""
    words, points = counted(len(solved.words), "word"), counted(solved.points, "point")
    return f"{verdict}: {words} ({len(solved.everyday):,} everyday), {points}{scoring}"


def sections(solved: GridSolved) -> list[Section]:
    found = [
        Section("Why it is not valid", solved.reasons),
        *_word_sections(solved),
        Section("Words that score but are never shown to players", _unshown(solved)),
        Section("Dead tiles, in no everyday word", _dead_tiles(solved)),
        *_computer_sections(solved),
    ]
    return [section for section in found if section.lines]


def _word_sections(solved: GridSolved) -> Iterator[Section]:
    everyday, unshown = set(solved.everyday), set(solved.unshown)
    shown = sorted((w for w in solved.words if w not in unshown), key=len, reverse=True)
    for letters, group in groupby(shown, len):
        words = list(group)
        kinds = {
            "everyday": [word for word in words if word in everyday],
            "rare": [word for word in words if word not in everyday],
        }
        if solved.paths is not None:
            lines = [
                f"{word}  {kind:8}  {_cell_names(solved.paths[word], solved.columns)}"
                for kind, listed in kinds.items()
                for word in listed
            ]
        else:
            lines = [f"{kind.title()}: {' '.join(ws)}" for kind, ws in kinds.items() if ws]
        points = counted(points_for(letters, solved.scoring), "point")
        yield Section(f"{letters} letters, {points} each ({len(words):,})", lines)


def _unshown(solved: GridSolved) -> list[str]:
    return [" ".join(map(masked, solved.unshown))] if solved.unshown else []


def _dead_tiles(solved: GridSolved) -> list[str]:
    columns, cells = solved.columns, _labels(solved)
    dead = [f"{cells[c]} at {_cell_names([c], columns)}" for c in solved.dead_tiles]
    return [", ".join(dead)] if dead else []


def _computer_sections(solved: GridSolved) -> Iterator[Section]:
    for level, finds in (solved.computer or {}).items():
        points = total_points((word for _, word in finds), solved.scoring)
        score = f"{counted(len(finds), 'word')}, {counted(points, 'point')}"
        timed = [f"{ms // 60_000}:{ms // 1000 % 60:02} {word}" for ms, word in finds]
        yield Section(f"{level.title()} computer: {score}", [", ".join(timed) or "Nothing found"])


def _labels(solved: GridSolved) -> list[str]:
    cells = Rectangle.of(solved.board, solved.alphabet).cells
    return [solved.alphabet.upper(letters[:1]) + letters[1:] for letters in cells]


def _cell_names(cells: Iterable[int], columns: int) -> str:
    return " ".join(f"{_column_name(cell % columns)}{cell // columns + 1}" for cell in cells)


def _column_name(column: int) -> str:
    """As in a spreadsheet: after z come aa and ab."""
    laps, letter = divmod(column, len(ascii_lowercase))
    return (_column_name(laps - 1) if laps else "") + ascii_lowercase[letter]
