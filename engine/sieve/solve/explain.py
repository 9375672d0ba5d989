"""The next step of a solve from any marks, as a person would find it.

It reads nothing but the board for play, so the browser's hints can do just the same. Marks are text
like a solution, with `.` for an open cell.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from puzzlemill.engine.sieve.board import line_cells
from puzzlemill.engine.sieve.records import SievePlay, Step, Supposition, Technique
from puzzlemill.engine.sieve.solve.sentences import sentences

KEPT, CROSSED, OPEN = "1", "0", "."
MOST_CHAINS = 1_000
"""Bounds the search for the shortest what-if. Past it, a longer one may be found."""


class _Option(NamedTuple):
    """A reading, as marks along its line."""

    marks: str
    word: str | None
    trusted: bool
    """Whether it may be the hidden word: an everyday one, unless the board hides a rarer word."""


class _Chain(NamedTuple):
    """The cell of a supposition, and steps that follow from it."""

    cell: int
    links: list[Step]


def next_step(play: SievePlay, marks: str) -> Step | None:
    """Point out a wrong mark, or else make the cheapest deduction. None if nothing is left."""
    return _Solver(play).step(marks.replace("/", ""))


def all_steps(play: SievePlay) -> list[Step]:
    """The whole solve, from the blank board."""
    return list(_Solver(play).steps())


def measured_steps(play: SievePlay) -> list[Step]:
    """The solve that effort counts. Its what-ifs are the first found, and may be long."""
    return list(_MeasuredSolver(play).steps())


def marked(marks: str, keep: Iterable[int], cross: Iterable[int]) -> str:
    """Marks without slashes, after a step."""
    changes = dict.fromkeys(keep, KEPT) | dict.fromkeys(cross, CROSSED)
    return "".join(changes.get(cell, mark) for cell, mark in enumerate(marks))


class _Solver:
    def __init__(self, play: SievePlay) -> None:
        self.size = play.size
        self.letters = play.board.partition(":")[0].replace("/", "")
        self.solution = play.solution.replace("/", "")
        self.lines = range(2 * self.size)
        self.readings = [
            [_Option(f"{r.cells:0{self.size}b}"[::-1], r.word, bool(r.everyday)) for r in listed]
            for listed in play.readings
        ]
        # Once a hidden word is a rare one, no reading can be set aside for being rare.
        if not all(self._hides_everyday(line) for line in self.lines):
            self.readings = [[r._replace(trusted=True) for r in line] for line in self.readings]
        self._deduction = lru_cache(maxsize=None)(self._deduction_in)

    def steps(self) -> Iterator[Step]:
        marks = OPEN * self.size**2
        while step := self.step(marks):
            yield step
            marks = marked(marks, step.keep, step.cross)

    def step(self, marks: str) -> Step | None:
        step = self._mistake(marks) or self._line_step(marks) or self._what_if(marks)
        if not step and OPEN in marks:
            step = self._from_solution("search", marks.index(OPEN))
        return step and replace(step, sentences=sentences(step, self.letters, self.size))

    def _along(self, line: int, marks: str) -> str:
        cells = line_cells(self.size, line)
        return marks[cells.start : cells.stop : cells.step]

    def _hides_everyday(self, line: int) -> bool:
        answer = self._along(line, self.solution)
        return any(reading.trusted and reading.marks == answer for reading in self.readings[line])

    def _from_solution(self, technique: Technique, cell: int) -> Step:
        keep, cross = ([cell], []) if self.solution[cell] == KEPT else ([], [cell])
        return _step(technique, None, keep, cross)

    def _mistake(self, marks: str) -> Step | None:
        wrong = [cell for cell, mark in enumerate(marks) if mark not in (OPEN, self.solution[cell])]
        return self._from_solution("mistake", wrong[0]) if wrong else None

    def _deduction_in(self, line: int, marks: str) -> Step | None:
        """What one line's readings say, given the marks along it."""
        fitting = [reading for reading in self.readings[line] if _fits(reading, marks)]
        trusted = [reading for reading in fitting if reading.trusted]
        if not trusted:
            return _step("dead", line, [], [], rivals=fitting)
        columns = zip(*(reading.marks for reading in trusted), strict=True)
        agreed = "".join(column[0] if len(set(column)) == 1 else OPEN for column in columns)
        if agreed == marks:
            return None
        news = list(zip(line_cells(self.size, line), marks, agreed, strict=True))
        keep = [cell for cell, old, new in news if (old, new) == (OPEN, KEPT)]
        cross = [cell for cell, old, new in news if (old, new) == (OPEN, CROSSED)]
        rivals = [reading for reading in fitting if not _fits(reading, agreed)]
        technique: Technique = "only-word" if len(trusted) == 1 else "agreed"
        return _step(technique, line, keep, cross, trusted, rivals)

    def _deductions(self, marks: str) -> Iterable[Step]:
        return filter(None, (self._deduction(n, self._along(n, marks)) for n in self.lines))

    def _line_step(self, marks: str) -> Step | None:
        """The first step of the cheaper line rule, and of those the plainest to tell."""
        return min(
            self._deductions(marks),
            key=lambda step: (step.technique != "only-word", self._awkwardness(step)),
            default=None,
        )

    def _awkwardness(self, step: Step) -> int:
        """A rare word that spoils a step needs a sentence, and a blocked one cannot be named."""
        return bool(step.rivals) + (None in step.rivals)

    def _what_if(self, marks: str) -> Step | None:
        """The what-if with the fewest steps, each of which it therefore needs.

        Every doomed supposition is followed one step further at a time, by every line that can.
        """
        chains = {supposed: _Chain(cell, []) for cell, supposed, _ in self._doomed(marks)}
        while chains:
            ended, longer = [], dict[str, _Chain]()
            for supposed, (cell, links) in chains.items():
                for link in self._deductions(supposed):
                    chain = _Chain(cell, [*links, link])
                    if link.technique == "dead":
                        ended.append(chain)
                    elif len(longer) < MOST_CHAINS:
                        longer.setdefault(marked(supposed, link.keep, link.cross), chain)
            if ended:
                plainest = min(ended, key=lambda chain: sum(map(self._awkwardness, chain.links)))
                return self._supposing(*plainest)
            chains = longer
        return None

    def _doomed(self, marks: str) -> Iterator[tuple[int, str, list[Step]]]:
        """Each cell whose wrong mark kills a line, with the marks then and one way that it does."""
        for cell in (cell for cell, mark in enumerate(marks) if mark == OPEN):
            right = self._from_solution("what-if", cell)
            supposed = marked(marks, right.cross, right.keep)
            if forced := self._follow(supposed):
                yield cell, supposed, forced

    def _supposing(self, cell: int, forced: list[Step]) -> Step:
        right = self._from_solution("what-if", cell)
        return replace(
            right,
            line=forced[-1].line,
            rivals=_sorted_words(word for link in forced for word in link.rivals),
            suppose=Supposition(cell=cell, keep=not right.keep),
            forced=forced,
        )

    def _follow(self, marks: str) -> list[Step] | None:
        """The steps that a supposition forces, up to a dead line. None if no line dies."""
        forced = []
        while step := next(iter(self._deductions(marks)), None):
            forced.append(step)
            if step.technique == "dead":
                return forced
            marks = marked(marks, step.keep, step.cross)
        return None


class _MeasuredSolver(_Solver):
    """Takes the first step on offer that no rare word spoils, as the kernel behind effort does."""

    def _awkwardness(self, step: Step) -> int:
        return bool(step.rivals)

    def _what_if(self, marks: str) -> Step | None:
        steps = (self._supposing(cell, forced) for cell, _, forced in self._doomed(marks))
        return min(steps, key=self._awkwardness, default=None)


def _fits(reading: _Option, marks: str) -> bool:
    return all(mark in (OPEN, wanted) for mark, wanted in zip(marks, reading.marks, strict=True))


def _step(
    technique: Technique,
    line: int | None,
    keep: list[int],
    cross: list[int],
    fitting: Sequence[_Option] = (),
    rivals: Sequence[_Option] = (),
) -> Step:
    return Step(
        technique=technique,
        line=line,
        keep=keep,
        cross=cross,
        words=_sorted_words(reading.word for reading in fitting),
        rivals=_sorted_words(reading.word for reading in rivals),
    )


def _sorted_words(words: Iterable[str | None]) -> list[str | None]:
    """Each word once, in order, and then None if any must not be shown."""
    return sorted(set(words), key=lambda word: (word is None, word))
