"""The checker's own solver: plain Python from the rules, with nothing from the kernels.

A set of cells is an integer, with bit `row * size + column`. Marks are two such sets.
"""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import combinations, compress
from operator import and_, or_
from typing import NamedTuple

from puzzlemill.engine.sieve.board import Board, line_cells
from puzzlemill.wordlists.lexicon import Lexicon

MAX_BACKTRACKS = 50_000

Readings = list[list[int]]
"""For each line, the sets of cells that it could keep."""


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
        self.lines = [sum(_bits(self.size, line)) for line in range(2 * self.size)]
        self.spelled: list[dict[int, str]] = []
        self.forbidden_lines = []
        forbidden = _frozen(lexicon.forbidden)
        for line, (letters, clue) in enumerate(zip(board.lines, board.clues, strict=True)):
            texts = list(map("".join, combinations(letters, clue)))
            pairs = zip(_choices(self.size, line, clue), texts, strict=True)
            self.spelled.append(dict(compress(pairs, map(lexicon.word_set.__contains__, texts))))
            runs = (letters[start:stop] for start, stop in combinations(range(self.size + 1), 2))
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

        def extend(kept: int, waiting: list[tuple[int, list[int]]]) -> None:
            if not waiting:
                found.append(kept)
                return
            if next(budget, None) is None:
                raise TooManyReadingsError
            (line, options), *others = sorted(waiting, key=lambda pair: len(pair[1]))
            for cells in options:
                if len(found) < 2:
                    rest = [
                        (other, [c for c in theirs if not (c ^ cells) & line & other])
                        for other, theirs in others
                    ]
                    extend(kept | cells, rest)

        extend(0, list(zip(self.lines, readings, strict=True)))
        return found

    def fitting(self, readings: Readings, line: int, marks: Marks) -> list[int]:
        decided, kept = marks.decided, marks.kept & self.lines[line]
        return [cells for cells in readings[line] if cells & decided == kept]

    def agreed(self, fitting: list[int], line: int, marks: Marks) -> int:
        """A line's open cells that all its fitting readings treat alike."""
        disputed = reduce(or_, fitting) ^ reduce(and_, fitting)
        return self.lines[line] & ~marks.decided & ~disputed

    def follow(self, marks: Marks, known: Readings) -> tuple[int, bool] | None:
        """A supposition's forced steps before a line dies, and whether `known` words allow them."""
        steps, holds, line = 0, True, 0
        while line < len(self.lines):
            fitting = self.fitting(self.everyday, line, marks)
            if not fitting:
                return steps, holds and not self.fitting(known, line, marks)
            if cells := self.agreed(fitting, line, marks):
                holds = holds and cells == self.agreed(
                    self.fitting(known, line, marks), line, marks
                )
                marks = Marks(marks.kept | fitting[0] & cells, marks.decided | cells)
                steps, line = steps + 1, 0
            else:
                line += 1
        return None

    def what_if(self, marks: Marks, known: Readings, answer: int) -> tuple[int, int] | None:
        """The cell to settle and the forced steps: the first proof that holds, or the first."""
        first = None
        for cell in (1 << number for number in range(self.size**2)):
            supposed = Marks(marks.kept | cell & ~answer, marks.decided | cell)
            if not cell & marks.decided and (proof := self.follow(supposed, known)):
                if proof[1]:
                    return cell, proof[0]
                first = first or (cell, proof[0])
        return first

    def steps(self, used: Readings, known: Readings, answer: int) -> Iterator[Step]:
        """The solve by `used` readings, cheapest technique first, as far as it goes."""
        decided = 0
        while unfinished := [n for n, line in enumerate(self.lines) if line & ~decided]:
            marks = Marks(answer & decided, decided)
            fitting = {n: self.fitting(used, n, marks) for n in unfinished}
            rarer = {n: self.fitting(known, n, marks) for n in unfinished}
            search = 250 * sum(map(len, rarer.values()))
            technique, offers = "only-word", [n for n in unfinished if len(fitting[n]) == 1]
            if not offers:
                technique = "agreed"
                offers = [n for n in unfinished if self.agreed(fitting[n], n, marks)]
            if offers:
                news = {n: self.agreed(fitting[n], n, marks) for n in offers}
                holding = (n for n in offers if self.agreed(rarer[n], n, marks) == news[n])
                line = next(holding, offers[0])
                effort = 500 * (self.lines[line] & ~decided).bit_count() + search // len(offers)
                yield Step(technique, decided, 0, effort + 8_000 * (technique == "agreed"))
                decided |= news[line]
            elif proof := self.what_if(marks, known, answer):
                yield Step("what-if", decided, proof[1], 25_000 + search + 4_000 * proof[1])
                decided |= proof[0]
            else:
                yield Step("stuck", decided, 0, 0)
                return


def solution_text(kept: int, size: int) -> str:
    cells = f"{kept:0{size * size}b}"[::-1]
    return "/".join(cells[start : start + size] for start in range(0, size * size, size))


def _bits(size: int, line: int) -> list[int]:
    return [1 << cell for cell in line_cells(size, line)]


@cache
def _choices(size: int, line: int, clue: int) -> list[int]:
    return list(map(sum, combinations(_bits(size, line), clue)))


@cache
def _frozen(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(words)
