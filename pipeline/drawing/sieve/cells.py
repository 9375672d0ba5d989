"""Word Sieve in the board editor."""

from itertools import combinations

from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.engine.sieve.board import Board, hidden_lengths, line_cells, line_name
from puzzlemill.engine.sieve.records import SieveSolved
from puzzlemill.pipeline.drawing.cells import EMPTY, Mark, WordGroup
from puzzlemill.pipeline.drawing.sieve.text import differences


def blank(size: int) -> str:
    line = EMPTY * size
    return f"{'/'.join([line] * size)}:{line}:{line}"


def marks(solved: SieveSolved) -> list[Mark]:
    kept = (solved.solution or "").replace("/", "")
    both_ways = differences(solved) if solved.differences else []
    line = solved.unreadable_line
    unreadable = [] if line is None else list(line_cells(solved.size, line))
    return [
        Mark("crossed", "Crossed out", [cell for cell, mark in enumerate(kept) if mark == "0"]),
        Mark("differs", "Two solutions differ here", solved.differences, both_ways),
        Mark("dead", "This line holds no word", unreadable),
    ]


def words_so_far(pattern: str, ruleset: Ruleset) -> list[WordGroup]:
    """The everyday words in each line's letters, of its clue's length if it has one."""
    rows, across, down = pattern.split(":")
    board, lexicon = Board(tuple(rows.split("/")), ()), ruleset.lexicon
    groups, held = [], set[str]()
    for line, (cells, clue) in enumerate(zip(board.lines, across + down, strict=True)):
        letters = cells.replace(EMPTY, "")
        lengths = hidden_lengths(board.size) if clue == EMPTY else [int(clue)]
        spelt = {"".join(kept) for n in lengths for kept in combinations(letters, n)}
        held |= spelt.intersection(lexicon.forbidden)
        held.update(word for word in lexicon.forbidden if word in cells)
        words = sorted(spelt & lexicon.everyday_set, key=lambda word: (-len(word), word))
        groups.append(WordGroup(line_name(board.size, line).capitalize(), words))
    return [WordGroup("Blocked or screened", sorted(held)), *groups]
