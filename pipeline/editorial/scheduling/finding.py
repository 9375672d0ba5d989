"""Finding boards for some days of one slot. This is a worker's task: it touches no file.

The days of a week that share a level are drawn together, and then put in order of effort. That
makes the week climb without throwing boards away.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from datetime import date
from itertools import islice
from math import inf
from typing import NamedTuple

from puzzlemill.engine.order import AVOID, Order
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.files.settings.slots import Slot
from puzzlemill.pipeline.editorial.recheck import Verdict, recheck, regrade
from puzzlemill.pipeline.editorial.scheduling.freshness import families
from puzzlemill.pipeline.editorial.scheduling.seed import search_seed
from puzzlemill.pipeline.runtime.errors import ShortfallError

MAX_TRIES = 500
"""Boards looked at for one draw."""
_SPARE_DRAWS = 10
"""Draws that may be spent on boards whose effort does not fit between their neighbours'."""
_SHORT_PATIENCE = 5
"""In a slot that is short of words, the window is cut after this many candidates give no board."""


class Stretch(NamedTuple):
    """Days in a row of one week and level. They take `banked` boards, or with None new ones."""

    days: Sequence[date]
    order: Order
    seed: int
    banked: Sequence[str] | None
    nearby_words: frozenset[str]
    """The long words of boards that run near these days, in any slot."""
    theme: frozenset[str] = frozenset()
    """The editor asked for these words, however lately they ran."""
    least_letters: int = 0
    grade: str | None = None
    """What a banked board must be under the house's words, which may not be what its bank says."""
    floor: float = -inf
    ceiling: float = inf
    """With `floor`, the efforts of the week's boards on either side."""
    follows: bool = False
    """Whether the task's stretch before this one sets the floor."""
    room: tuple[int, int] = (0, 0)
    """Empty days of this level before and after, for which lower and higher efforts are left."""


class SearchTask(NamedTuple):
    slot: Slot
    ruleset: Ruleset
    stretches: Sequence[Stretch]
    used_ids: frozenset[str]
    featured: Mapping[date, Sequence[str]]
    """The words of the slot's boards that are on the calendar."""
    repeat_days: int
    long_word: int
    fresh_days: int
    window: int
    """The days for which the slot's last board kept its words fresh. At most `fresh_days`."""


class Find(NamedTuple):
    """A board that has passed its recheck, or else why there is none."""

    board: str = ""
    difficulty: str | None = None
    featured: tuple[str, ...] = ()
    effort: float = 0
    window: int = 0
    """No word that it hides is hidden again within this many days."""
    failure: str = ""


class _Objection(NamedTuple):
    """What is wrong with some boards, as the end of a sentence about them, and any more to say."""

    problem: str
    detail: str = ""


def _why_none(objections: Sequence[_Objection]) -> str:
    """Each reason for which unused boards were passed over, commonest first."""
    if not objections:
        return "Every board of that kind has been used."
    counts, details = Counter(each.problem for each in objections), dict(objections)
    lead = "The boards left" if len(counts) == 1 else "Some of the boards left"
    return " ".join(f"{lead} {p}. {details[p]}".strip() for p, _ in counts.most_common())


def find_boards(task: SearchTask) -> list[Find]:
    """A find for each day of each stretch, in order."""
    finder, finds = _Finder(task), list[Find]()
    for stretch in task.stretches:
        if stretch.follows and finds[-1].board:
            stretch = stretch._replace(floor=max(stretch.floor, finds[-1].effort))
        finds += finder.fill(stretch)
    return finds


class _Finder:
    def __init__(self, task: SearchTask) -> None:
        self._task, self._game, self._window = task, task.ruleset.game, task.window
        self._used, self._featured = set(task.used_ids), list(task.featured.items())

    def fill(self, stretch: Stretch) -> list[Find]:
        """Draw boards for the stretch and for the empty days round it, and keep its own share."""

        def distance(find: Find) -> float:
            """How far its effort lies outside its neighbours'. Negative if it is between them."""
            return max(stretch.floor - find.effort, find.effort - stretch.ceiling)

        count, (before, after) = len(stretch.days), stretch.room
        wanted, drawn, failure = before + count + after, list[Find](), ""
        try:
            for _ in range(wanted + _SPARE_DRAWS):
                drawn.append(self._draw(stretch, drawn))
                if sum(distance(find) < 0 for find in drawn) == wanted:
                    break
        except ShortfallError as shortfall:
            failure = str(shortfall)
        fitting = max(count, sum(distance(find) < 0 for find in drawn))
        ranked = sorted(sorted(drawn, key=distance)[:fitting], key=lambda find: find.effort)
        first = max(0, min(before, len(ranked) - count))
        kept = ranked[first : first + count]
        self._used.update(self._game.board_id(find.board) for find in kept)
        self._featured += zip(stretch.days, (find.featured for find in kept), strict=False)
        return kept + [Find(failure=failure)] * (count - len(kept))

    def _draw(self, stretch: Stretch, drawn: Sequence[Find]) -> Find:
        """One more board, with hidden words that are fresh for as many days as can be had."""
        task, window = self._task, min(self._task.fresh_days, self._window + 2)
        recent = self._words_within(task.repeat_days, stretch, drawn)
        nearby = stretch.nearby_words.union(w for w in recent if len(w) >= task.long_word)
        while True:
            stale = self._words_within(window, stretch, drawn)
            stale = families(task.ruleset.lexicon).of(stale) if stale else stale
            try:
                found = self._first_fit(
                    stretch, drawn, nearby - stretch.theme, stale - stretch.theme
                )
            except ShortfallError:
                if not stale:
                    raise
                window = self._window = window * 7 // 8
                # A shorter window often bars the same words, so the same seed would fail again.
                stretch = stretch._replace(seed=search_seed(str(stretch.seed), "window", window))
            else:
                self._window = window
                return found._replace(window=window)

    def _words_within(self, reach: int, stretch: Stretch, drawn: Sequence[Find]) -> set[str]:
        """A drawn board may end up on any of the stretch's days, so the reach is from them all."""
        if not reach:
            return set()
        first, last = stretch.days[0], stretch.days[-1]
        near = (w for day, w in self._featured if 0 < max(first - day, day - last).days <= reach)
        return set[str]().union(*near, *(find.featured for find in drawn))

    def _first_fit(
        self, stretch: Stretch, drawn: Sequence[Find], nearby: Set[str], stale: Set[str]
    ) -> Find:
        ruleset, objections = self._task.ruleset, list[_Objection]()
        taken = {self._game.board_id(find.board) for find in drawn}
        for board in islice(self._boards(stretch, len(drawn), nearby, stale), MAX_TRIES):
            if (board_id := self._game.board_id(board)) in self._used or board_id in taken:
                continue
            graded = regrade(board, ruleset)
            objection = self._objection(graded, stretch, nearby, stale)
            if not objection and (fault := recheck(board, ruleset).fault):
                objection = _Objection("fail their recheck", fault)
            if not objection:
                effort = self._task.slot.effort(graded.row) or 0
                return Find(board, graded.difficulty, graded.featured, effort)
            objections.append(objection)
        raise ShortfallError(_why_none(objections))

    def _objection(
        self, graded: Verdict, stretch: Stretch, nearby: Set[str], stale: Set[str]
    ) -> _Objection | None:
        if repeated := nearby & {*graded.featured}:
            advice = f"One is {min(repeated).upper()}. Lower repeat_days in puzzlemill.toml."
            return _Objection("repeat a word from nearby days", advice)
        if not stale.isdisjoint(graded.featured):
            return _Objection("hide a word that ran lately")
        if self._hides_a_pair(graded, stretch):
            return _Objection("hide a word beside its own inflection")
        if any(len(word) < stretch.least_letters for word in graded.featured):
            advice = f"To allow those, set {self._game.presenter.letters_option} = 0 for the slot."
            return _Objection(f"lean on a word of under {stretch.least_letters} letters", advice)
        if misfit := self._task.slot.misfit(graded.row, self._task.ruleset):
            return _Objection(f"have {misfit}", f"That does not suit {self._task.slot.mode}.")
        if graded.row and stretch.grade not in (None, graded.difficulty):
            return _Objection(f"are not {stretch.grade}")
        return None

    def _hides_a_pair(self, graded: Verdict, stretch: Stretch) -> bool:
        if not self._game.presenter.hides_words:
            return False
        pair = families(self._task.ruleset.lexicon).pair_among(graded.featured)
        return pair is not None and not stretch.theme.issuperset(pair)

    def _boards(
        self, stretch: Stretch, draw: int, nearby: Set[str], stale: Set[str]
    ) -> Iterator[str]:
        from puzzlemill.pipeline.banks.search import found_boards

        if stretch.banked is not None:
            return iter(stretch.banked)
        order, seed = stretch.order, search_seed(str(stretch.seed), draw)
        if any(option.name == AVOID for option in self._game.generator.options):
            avoided = sorted({*order.options.get(AVOID, ()), *nearby, *stale})
            order = replace(order, options={**order.options, AVOID: avoided})
        patience = _SHORT_PATIENCE if stale and self._window < self._task.fresh_days else None
        return found_boards(order, self._task.ruleset.lexicon, seed, patience)
