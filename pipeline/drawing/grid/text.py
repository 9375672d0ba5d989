"""A solved Word Grid board as text."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rich.text import Text

from puzzlemill.engine.grid.board import masked, tile_label, tiles_of
from puzzlemill.engine.grid.records import GridSolved
from puzzlemill.engine.grid.scoring import points_for, total_points
from puzzlemill.pipeline.drawing.text import Section
from puzzlemill.wordlists.wording import counted

COLUMN_NAMES = "abcde"


def board(solved: GridSolved) -> Text:
    """The tiles in a frame, with dead ones in brackets and the names that paths use around it."""
    size, tiles = solved.size, tiles_of(solved.board)
    text = Text(no_wrap=True)
    text.append("     " + "   ".join(COLUMN_NAMES[:size]) + "\n", "dim")
    text.append(f"  ┌{'─' * (4 * size + 1)}┐\n", "dim")
    for row in range(size):
        text.append(f"{row + 1} │ ", "dim")
        for cell in range(row * size, (row + 1) * size):
            label = tile_label(tiles[cell])
            if cell in solved.dead_tiles:
                text.append(f"({label})".ljust(4), "dim")
            else:
                text.append(f" {label}".ljust(4), "bold")
        text.append("│\n", "dim")
    text.append(f"  └{'─' * (4 * size + 1)}┘", "dim")
    return text


def summary(solved: GridSolved) -> str:
    size = solved.size
    verdict = {
        True: f"Valid, {solved.difficulty}",
        False: "Not valid",
        None: f"No validation rule for {size}x{size}",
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
                f"{word}  {kind:8}  {_cell_names(solved.paths[word], solved.size)}"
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
    tiles, size = tiles_of(solved.board), solved.size
    dead = [f"{tile_label(tiles[c])} at {_cell_names([c], size)}" for c in solved.dead_tiles]
    return [", ".join(dead)] if dead else []


def _computer_sections(solved: GridSolved) -> Iterator[Section]:
    for level, finds in (solved.computer or {}).items():
        points = total_points((word for _, word in finds), solved.scoring)
        score = f"{counted(len(finds), 'word')}, {counted(points, 'point')}"
        timed = [f"{ms // 60_000}:{ms // 1000 % 60:02} {word}" for ms, word in finds]
        yield Section(f"{level.title()} computer: {score}", [", ".join(timed) or "Nothing found"])


def _cell_names(cells: Iterable[int], size: int) -> str:
    return " ".join(f"{COLUMN_NAMES[cell % size]}{cell // size + 1}" for cell in cells)
