"""The checker's own solver: plain Python from the rules, with nothing from the kernels.

A set of cells is an integer, with bit `row * size + column`. Marks are two such sets.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, compress
from typing import NamedTuple

from puzzlemill.engine.sieve.board import Board, line_cells
from puzzlemill.engine.sieve.recipe import STANDARD_EFFORT, Effort
from puzzlemill.wordlists.lexicon import Lexicon

MAX_BACKTRACKS = 50_000

Readings = list[list[int]]
"""For each line, the sets of cells that it could keep."""

View = tuple[int, int, int]
"""A line under some marks: how many readings fit, the open cells that those all treat alike, and
the cells that they all keep."""


class TooManyReadingsError(Exception):
    """The count of solutions was abandoned."""


class Marks(NamedTuple):
    kept: int = 0
    decided: int = 0


class Step(NamedTuple):
    technique: str
    decided: int
    """The cells decided before it."""
    forced: int
    effort: int
    """In thousandths."""


class Puzzle:
    """A board's readings, and the ways to solve it."""

    def __init__(self, board: Board, lexicon: Lexicon) -> None:
        self.size = board.size
        self.lines = _lines(self.size)
        self.spelled: list[dict[int, str]] = []
        self.forbidden_lines = []
        forbidden = lexicon.forbidden_set
        for line, (letters, clue) in enumerate(zip(board.lines, board.clues, strict=True)):
            texts = list(map("".join, combinations(letters, clue)))
            pairs = zip(_choices(self.size, line, clue), texts, strict=True)
            self.spelled.append(dict(compress(pairs, map(lexicon.word_set.__contains__, texts))))
            runs = map(letters.__getitem__, _runs(self.size))
            if not (forbidden.isdisjoint(texts) and forbidden.isdisjoint(runs)):
                self.forbidden_lines.append(line)
        self.dictionary = [list(words) for words in self.spelled]
        self.everyday = [
            [cells for cells, word in words.items() if word in lexicon.everyday_set]
            for words in self.spelled
        ]

    def solutions(self, readings: Readings) -> list[int]:
        """Up to two solutions, by trying every reading of the line that has fewest left."""
        found: list[int] = []
        budget = iter(range(MAX_BACKTRACKS))

        def extend(kept: int, waiting: list[tuple[int, int, list[int]]]) -> None:
            if not waiting:
                found.append(kept)
                return
            if next(budget, None) is None:
                raise TooManyReadingsError
            (_, line, options), *others = sorted(waiting)
            for cells in options:
                if len(found) < 2:
                    rest = []
                    for count, other, theirs in others:
                        if shared := line & other:
                            theirs = [c for c in theirs if not (c ^ cells) & shared]
                            count = len(theirs)
                        rest.append((count, other, theirs))
                    extend(kept | cells, rest)

        extend(0, list(zip(map(len, readings), self.lines, readings, strict=True)))
        return found

    def view(self, readings: Readings, line: int, marks: Marks) -> View:
        kept, decided = marks
        whole = self.lines[line]
        count, kept_by_all, kept_by_any = 0, whole, 0
        for cells in readings[line]:
            if cells & decided == kept & whole:
                count += 1
                kept_by_all &= cells
                kept_by_any |= cells
        return count, whole & ~decided & (kept_by_all | ~kept_by_any), kept_by_all

    def through(self, cells: int) -> list[int]:
        """The lines that hold any of the cells: only their views change when those are marked."""
        return [line for line, whole in enumerate(self.lines) if whole & cells]

    def follow(self, marks: Marks, fresh: int, known: Readings) -> tuple[int, bool] | None:
        """A supposition's forced steps before a line dies, and whether `known` words allow them.

        The line rules had stalled before the `fresh` cells were marked.
        """
        steps, holds, waiting = 0, True, set(self.through(fresh))
        while waiting:
            line = min(waiting)
            count, agreed, kept = self.view(self.everyday, line, marks)
            if not count:
                return steps, holds and not self.view(known, line, marks)[0]
            if agreed:
                holds = holds and agreed == self.view(known, line, marks)[1]
                marks = Marks(marks.kept | kept, marks.decided | agreed)
                waiting.update(self.through(agreed))
                steps += 1
            waiting.remove(line)
        return None

    def what_if(self, marks: Marks, known: Readings, answer: int) -> tuple[int, int] | None:
        """The cell to settle and the forced steps: the first proof that holds, or the first."""
        first = None
        for cell in (1 << number for number in range(self.size**2)):
            if cell & marks.decided:
                continue
            supposed = Marks(marks.kept | cell & ~answer, marks.decided | cell)
            if proof := self.follow(supposed, cell, known):
                if proof[1]:
                    return cell, proof[0]
                first = first or (cell, proof[0])
        return first

    def steps(
        self, used: Readings, known: Readings, answer: int, weights: Effort = STANDARD_EFFORT
    ) -> Iterator[Step]:
        """The solve by `used` readings, cheapest technique first, as far as it goes."""
        decided, fresh = 0, (1 << self.size**2) - 1
        # For each unfinished line: how many readings fit, and the cells on which they agree.
        fitting, agreed, known_fitting, known_agreed = {}, {}, {}, {}
        while True:
            marks = Marks(answer & decided, decided)
            for n in self.through(fresh):
                if self.lines[n] & ~decided:
                    fitting[n], agreed[n], _ = view = self.view(used, n, marks)
                    view = view if known is used else self.view(known, n, marks)
                    known_fitting[n], known_agreed[n], _ = view
                else:
                    del fitting[n], agreed[n], known_fitting[n], known_agreed[n]
            if not fitting:
                return
            search = weights.reading * sum(known_fitting.values())
            technique, offers = "only-word", [n for n, count in fitting.items() if count == 1]
            if not offers:
                technique, offers = "agreed", [n for n, cells in agreed.items() if cells]
            if offers:
                line = next((n for n in offers if known_agreed[n] == agreed[n]), offers[0])
                effort = weights.open_cell * (self.lines[line] & ~decided).bit_count()
                effort += search // len(offers) + weights.agreed_step * (technique == "agreed")
                yield Step(technique, decided, 0, effort)
                fresh = agreed[line]
            elif proof := self.what_if(marks, known, answer):
                fresh, forced = proof
                effort = weights.what_if + search + weights.forced_step * forced
                yield Step("what-if", decided, forced, effort)
            else:
                yield Step("stuck", decided, 0, 0)
                return
            decided |= fresh


def solution_text(kept: int, size: int) -> str:
    cells = f"{kept:0{size * size}b}"[::-1]
    return "/".join(cells[start : start + size] for start in range(0, size * size, size))


def _bits(size: int, line: int) -> list[int]:
    return [1 << cell for cell in line_cells(size, line)]


@cache
def _lines(size: int) -> list[int]:
    return [sum(_bits(size, line)) for line in range(2 * size)]


@cache
def _runs(size: int) -> list[slice]:
    return [slice(*ends) for ends in combinations(range(size + 1), 2)]


@cache
def _choices(size: int, line: int, clue: int) -> list[int]:
    return list(map(sum, combinations(_bits(size, line), clue)))
