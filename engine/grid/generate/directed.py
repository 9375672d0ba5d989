"""Directed search: start from a shake, and change a tile or swap two until the board fits.

It is simulated annealing. A change that leaves the board further from its order is kept by
chance, less and less often as a climb goes on. Fixed cells and laid words never move.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.batches import Batch, Meter
from puzzlemill.engine.grid.generate.orders import (
    Target,
    climb_steps,
    fixed_tiles,
    has_room,
    spelling_that_fits,
    theme_of,
)
from puzzlemill.engine.grid.generate.search import (
    KEPT,
    NO_LAYOUT,
    REPEATS,
    Shaker,
    batch_of,
    judge,
    most_repeats,
    new_shaken,
    new_shaker,
    shake,
)
from puzzlemill.engine.grid.generate.theme import Theme, lay_words, new_theme
from puzzlemill.engine.grid.recipe import FACES, MAX_WORDS, Rules, read_recipe
from puzzlemill.engine.grid.solve.tables import (
    EVERYDAY,
    FORBIDDEN,
    Tables,
    Tiles,
    points_by_length,
    tables_for,
)
from puzzlemill.engine.grid.solve.tally import Tally, new_seen, tally, tally_boards
from puzzlemill.engine.grid.solve.tracer import HIT_NODE, TOO_MANY_PATHS, scratch
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import Ints, count_bits
from puzzlemill.engine.kernels.streams import Stream, random_below, random_halvings, start_stream
from puzzlemill.engine.order import Order
from puzzlemill.wordlists.lexicon import Lexicon

_MAX_CLIMBS, _ENOUGH_BOARDS = 32, 5_000
"""A search for one board starts no new climb after either of these."""
_HOT, _COLD = 26, 13
"""The heat at the start of a climb and at its end.

A change that loses this many thousandths of the board's score is kept half the time.
"""
_FROZEN = 2
"""The heat at the end of a climb that must meet a limit, where the last few words matter."""
_SHORTER = 8
"""Long climbs mostly end on the same few boards, so every third one is this much shorter."""
_NOT_FOUND = -1


class Climb(NamedTuple):
    """One climb's settings, and where it leaves its results."""

    steps: int
    maximises: bool
    worth: NDArray[np.uint8]
    """What each word adds to a board's score."""
    tiles: Tiles
    movable: NDArray[np.int64]
    best: Tiles
    rejections: NDArray[np.int64]
    tried: NDArray[np.int64]


def search(order: Order, lexicon: Lexicon, seed: int, candidates: range, meter: Meter) -> Batch:
    climber = _Climber(order, lexicon, seed, np.zeros(1, np.int64) if meter is None else meter)
    shaken, attempts = new_shaken(len(candidates), order.size), []
    for row, candidate in enumerate(candidates):
        if tried := climber.run(candidate, shaken.boards[row], shaken.rejections[row]):
            shaken.kept[row] = True
            attempts.append(tried)
    found = tally_boards(shaken.boards[shaken.kept], order.size, climber.tables)
    return batch_of(order, lexicon, candidates, shaken, found, np.array(attempts, np.int64))


class _Climber:
    """Runs one order's candidates."""

    def __init__(self, order: Order, lexicon: Lexicon, seed: int, meter: NDArray[np.int64]) -> None:
        self.lexicon, self.tables, self.meter = lexicon, tables_for(lexicon), meter
        self.rules = read_recipe(order.recipe).rules(order.size)
        self.theme, self.fixed = theme_of(order, lexicon), fixed_tiles(order)
        self.shaker = new_shaker(order, lexicon, seed, "directed", *self.theme)
        self.seen = new_seen(self.tables)
        self.maximised = order.options.get("maximise")
        cells = order.size**2
        self.climb = Climb(
            steps=0,
            maximises=self.maximised not in (None, "longest"),
            worth=_worth(self.tables, self.maximised, order.options.get("scoring", "standard")),
            tiles=np.zeros(cells, np.uint8),
            movable=np.zeros(cells, np.int64),
            best=np.zeros(cells, np.uint8),
            rejections=np.zeros(0, np.int64),
            tried=np.zeros(1, np.int64),
        )
        self.shortening = 1
        self._climb_once(0, [], steps=0)  # compiles

    def run(self, candidate: int, board: Tiles, rejections: NDArray[np.int64]) -> int:
        """Write a candidate's board. Gives the number of boards tried, or 0 if none fitted."""
        start_stream(self.shaker.stream, self.shaker.key, candidate)
        self.climb = self.climb._replace(best=board, rejections=rejections)
        self.climb.tried[0] = 0
        self.shortening = _SHORTER if self.climb.maximises and candidate % 3 == 2 else 1
        longest = self._find(self.shaker.target.min_longest)
        if longest == _NOT_FOUND:
            return 0
        while self.maximised == "longest" and longest != _NOT_FOUND:
            longest = self._find(longest + 1)
        return int(self.climb.tried[0])

    def _find(self, min_longest: int) -> int:
        """Climb until a board fits, and give the length of its longest everyday word.

        No small change leads towards a very long word, so most climbs start with one laid.
        """
        is_long = min_longest > self.rules.min_longest
        long_words = _long_words(self.lexicon, self.rules, min_longest) if is_long else ()
        enough = self.climb.tried[0] + _ENOUGH_BOARDS
        for _ in range(_MAX_CLIMBS):
            theme = self.theme
            if long_words and random_below(self.shaker.stream, 8):
                theme = [long_words[random_below(self.shaker.stream, len(long_words))], *theme]
            if not has_room(theme, self.fixed):
                self.climb.rejections[NO_LAYOUT] += 1
                continue
            longest = self._climb_once(min_longest, theme)
            if longest != _NOT_FOUND or self.climb.tried[0] >= enough:
                return longest
        return _NOT_FOUND

    def _climb_once(self, min_longest: int, spellings: list[str], steps: int | None = None) -> int:
        theme = new_theme(spellings, self.fixed, self.lexicon.alphabet)
        if steps is None:
            steps = max(climb_steps(theme.spare, self.climb.maximises) // self.shortening, 1)
        shaker = self.shaker._replace(target=self.shaker.target._replace(min_longest=min_longest))
        climb = self.climb._replace(steps=steps)
        return _climb(shaker, theme, climb, self.tables, scratch(), self.seen, self.meter)


def _worth(tables: Tables, maximised: str | None, scoring: str) -> NDArray[np.uint8]:
    scores = tables.kinds != FORBIDDEN
    if maximised == "points":
        return np.asarray(points_by_length(scoring)[tables.letters] * scores, np.uint8)
    return np.asarray(scores if maximised == "words" else tables.kinds == EVERYDAY, np.uint8)


@lru_cache(maxsize=32)
def _long_words(lexicon: Lexicon, rules: Rules, length: int) -> tuple[str, ...]:
    """The tile spellings of the everyday words of at least this length that a board can hold."""
    spellings = (
        spelling_that_fits(w, rules, lexicon.alphabet) for w in lexicon.everyday if len(w) >= length
    )
    return tuple(filter(None, spellings))


@kernel(allocates=False, inner=True, inline=True)
def _outside(value: int, limits: tuple[int, int]) -> int:
    return max(limits[0] - value, 0) + max(value - limits[1], 0)


@kernel(allocates=False, inner=True, inline=True)
def _distance(counts: Tally, target: Target) -> int:
    """How far a board is from its order, with every fault priced in everyday words."""
    letters_short = max(max(target.valid_longest, target.min_longest) - counts.longest, 0)
    dead_tiles = max(count_bits(counts.dead_cells) - target.max_dead_tiles, 0)
    return (
        max(target.valid_everyday - counts.everyday, 0)
        + _outside(counts.everyday, target.band)
        + _outside(counts.everyday, target.everyday)
        + (_outside(counts.words, target.words) + 1) // 2
        + (counts.forbidden + letters_short + dead_tiles) * (4 + counts.everyday // 16)
    )


@kernel(allocates=False, inner=True, inline=True)
def _movable_cells(theme: Theme, movable: NDArray[np.int64]) -> int:
    """List the cells that are neither fixed nor under a laid word, and count them."""
    taken = count = 0
    for cells in theme.cells_of:
        taken |= cells
    for cell in range(len(movable)):
        movable[count] = cell
        count += ~taken >> cell & 1
    return count


@kernel(allocates=False, inner=True, inline=True)
def _change(tiles: Tiles, one: int, other: int, cubes: Tiles, stream: Stream) -> None:
    """Swap two tiles, or give the first a face of any cube."""
    if random_below(stream, 2) and tiles[one] != tiles[other]:
        tiles[one], tiles[other] = tiles[other], tiles[one]
    else:
        tiles[one] = cubes[random_below(stream, len(cubes)), random_below(stream, FACES)]


@kernel(allocates=False)
def _climb(
    shaker: Shaker,
    theme: Theme,
    climb: Climb,
    tables: Tables,
    work: Ints,
    seen: NDArray[np.uint8],
    meter: NDArray[np.int64],
) -> int:
    """Keep the first board that fits, or the best. Gives its longest word, or `_NOT_FOUND`."""
    cubes, touching, target, _, stream = shaker
    tiles, words = climb.tiles, work[HIT_NODE:]
    if climb.steps == 0:
        return _NOT_FOUND
    shake(tiles, cubes, stream)
    if not lay_words(tiles, touching, theme, target.max_repeats, stream):
        climb.rejections[NO_LAYOUT] += 1
        return _NOT_FOUND
    movable = _movable_cells(theme, climb.movable)
    has_ceiling = min(target.band[1], target.everyday[1], target.words[1]) < MAX_WORDS
    cold = _COLD if climb.maximises and not has_ceiling else _FROZEN
    longest, best_score, fitness, has_started = _NOT_FOUND, -1, 0, False
    for step in range(climb.steps if movable else 1):
        one = climb.movable[random_below(stream, movable)]
        other = climb.movable[random_below(stream, movable)]
        at_one, at_other = tiles[one], tiles[other]
        if step:
            _change(tiles, one, other, cubes, stream)
            if tiles[one] == at_one:
                continue
        meter[0] += 1
        climb.tried[0] += 1
        counts = Tally(TOO_MANY_PATHS, 0, 0, 0, 0)
        if most_repeats(tiles) <= target.max_repeats:
            counts = tally(tiles, touching, tables, work, seen)
        if counts.words == TOO_MANY_PATHS:  # only repeated letters make so many
            climb.rejections[REPEATS] += 1
            if has_started:
                tiles[one], tiles[other] = at_one, at_other
            continue

        score = 0
        for place in range(counts.words + counts.forbidden):
            score += climb.worth[np.uint32(words[place])]
        verdict = judge(counts, target)
        if verdict != KEPT:
            climb.rejections[verdict] += 1
        elif score > best_score:
            longest, best_score = counts.longest, score
            for cell in range(len(tiles)):
                climb.best[cell] = tiles[cell]
            if not climb.maximises:
                break

        # Fitness is in thousandths. A fault must cost more than the words that come with it earn.
        changed = -1000 * _distance(counts, target)
        if climb.maximises:
            changed = 1000 * score + changed * (1 + 2 * score // (counts.everyday + 1))
        heat = _HOT - (_HOT - cold) * step // climb.steps
        if has_started and fitness - changed > score * heat * random_halvings(stream) >> 8:
            tiles[one], tiles[other] = at_one, at_other
        else:
            fitness, has_started = changed, True
    return longest
