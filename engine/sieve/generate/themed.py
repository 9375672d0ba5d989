"""Searches round a theme or an editor's fixed cells, whose masks are fitted and not drawn."""

from dataclasses import replace

import numpy as np

from puzzlemill.engine.batches import Batch, Meter
from puzzlemill.engine.order import AVOID, INCLUDE, PATTERN, POOL, Order
from puzzlemill.engine.sieve.board import SIZES, hidden_lengths
from puzzlemill.engine.sieve.generate.layout import fix_letters
from puzzlemill.engine.sieve.generate.orders import (
    ACCEPTED,
    Target,
    hideable_pool,
    levels_of,
    pattern_of,
    read_order,
)
from puzzlemill.engine.sieve.generate.planning import check_words
from puzzlemill.engine.sieve.generate.scratch import new_scratch
from puzzlemill.engine.sieve.generate.search import Results, batch_of, new_results, run_candidates
from puzzlemill.engine.sieve.generate.sketch import LINE_LENGTHS, Sketch, new_sketch
from puzzlemill.engine.sieve.solve.tables import SIDE, Longs, pack
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

_FEW_WORDS = 2
"""So many usually fit a random mask, as for standard boards. Released seeds rely on that, and
so such a theme is broken up only on request."""
_MASKS, _MASKS_FOR_A_FILL = 200, 40
"""A candidate ends after about so many fitted masks. Someone is waiting for a fill."""
_FILLS = {"easy": 32, "medium": 64, "hard": 512}
"""The grids that are filled round each one that takes words."""
_USUAL, _UNUSUAL = 4, 1
"""How much a clue is favoured inside the recipe's range, and outside it."""
_TRIAL = range(2)
"""The candidates that test a change to an order, for advice."""


def search(order: Order, lexicon: Lexicon, seed: int, candidates: range, meter: Meter) -> Batch:
    fitter, levels = _Fitter(order, lexicon, seed, meter), levels_of(order)
    results = new_results(len(candidates))
    difficulties = [levels[candidate % len(levels)] for candidate in candidates]
    for row, candidate in enumerate(candidates):
        own_row = Results._make(part[row : row + 1] for part in results)
        fitter.run(candidate, difficulties[row], own_row)
    return batch_of(order, lexicon, candidates, difficulties, results)


class _Fitter:
    """Runs one order's candidates."""

    def __init__(self, order: Order, lexicon: Lexicon, seed: int, meter: Meter) -> None:
        check_words(order, lexicon)
        self.order, self.seed, self.meter = order, seed, meter
        options, alphabet = order.options, lexicon.alphabet
        self.targets = {n: read_order(replace(order, difficulty=n)) for n in levels_of(order)}
        included = list(options.get(INCLUDE, ()))
        self.scratch = new_scratch(lexicon, order.size, included, options.get(AVOID, ()))
        self.included = pack(included, alphabet)
        self.pool = pack(hideable_pool(order, lexicon), alphabet)
        self.pattern = pattern_of(order, alphabet)
        fix_letters(self.scratch.layout, self.pattern.lines, alphabet)
        # An editor's fixed letters may well spell a theme word whole.
        self.breaks_up = "break_up" in options or not any(map(str.isalpha, self.pattern.text))
        needs_fitting = options.keys() & {"in_order", "break_up", POOL, PATTERN}
        self.draws_first = len(included) <= _FEW_WORDS and not needs_fitting

        # With no candidates, these only compile.
        target = next(iter(self.targets.values()))
        self._try(range(0), target, self._sketch(target, 0), new_results(0))
        if self.draws_first:
            self._try(range(0), target, None, new_results(0))

    def run(self, candidate: int, level: str, results: Results) -> None:
        alone, target = range(candidate, candidate + 1), self.targets[level]
        if self.draws_first and self._try(alone, target, None, results):
            return
        masks, fills = _MASKS, _FILLS[level]
        if PATTERN in self.order.options:
            # Fixed cells may leave only boards whose other filler is no decoy.
            masks = _MASKS_FOR_A_FILL
            target = target._replace(decoys=target.decoys and candidate % 4 != 3)
        target = target._replace(fills=fills, max_grids=masks * fills, max_failed_layouts=masks)
        if len(self.pool):
            self._hide_most_of_pool(alone, target, results)
        else:
            self._try(alone, target, self._sketch(target, 0), results)

    def _hide_most_of_pool(self, alone: range, target: Target, results: Results) -> None:
        """Ask for one more of the pool's words than the last board had, until that fails."""
        already = int(np.isin(self.included, self.pool).sum())
        wanted = self.order.options.get("pool_min", 1)
        most = min(len(self.pool), 2 * target.size - len(self.included) + already)
        while wanted <= most:
            sketch = self._sketch(target, max(wanted - already, 0))
            if not self._try(alone, target, sketch, results):
                break
            wanted = int(np.isin(self.scratch.layout.words, self.pool).sum()) + 1

    def _try(self, alone: range, target: Target, sketch: Sketch | None, results: Results) -> bool:
        """Count a search's work in `results`, and put its board there if it found one."""
        new = run_candidates(self.scratch, target, sketch, self.seed, alone, self.meter)
        results.tallies[:] += new.tallies
        if found := bool(new.tallies[:, ACCEPTED].any()):
            results.measures[:], results.records[:] = new.measures, new.records
        return found

    def _sketch(self, target: Target, from_pool: int) -> Sketch:
        in_order, clue_weights = "in_order" in self.order.options, self._clue_weights(target)
        return new_sketch(
            target.size,
            self.included,
            self.pool,
            from_pool,
            clue_weights,
            in_order=in_order,
            breaks_up=self.breaks_up,
        )

    def _clue_weights(self, target: Target) -> Longs:
        size = target.size
        clue_weights = np.zeros((2, SIDE, LINE_LENGTHS), np.int64)
        clue_weights[:, :size, hidden_lengths(size)] = _UNUSUAL
        clue_weights[:, :size, target.shortest : target.longest + 1] = _USUAL
        for line, clue in enumerate(self.pattern.clues):
            if clue:
                clue_weights[divmod(line, size)] = np.arange(LINE_LENGTHS) == clue
        return clue_weights.ravel()


def advice(order: Order, lexicon: Lexicon) -> str:
    """For an order that gave no board: the word that binds and a size that works, by trial."""
    options, sentences = order.options, []
    included: list[str] = options.get(INCLUDE, [])
    if POOL in options and options.get("pool_min", 1) > 1:
        sentences.append("Lower --pool-min, or add short words to the pool.")
    elif included:
        sentences.append(_binding_word(order, included, lexicon))
    if PATTERN in options:
        return " ".join([*sentences, "Fix fewer cells or clues."])
    for size in range(order.size + 1, SIZES.stop):
        if _tries_for_a_board(replace(order, size=size), lexicon):
            return " ".join([*sentences, f"The theme fits at {size}x{size}: try --size {size}."])
    return " ".join([*sentences, f"It did not fit at {SIZES[-1]}x{SIZES[-1]}, the largest size."])


def _binding_word(order: Order, included: list[str], lexicon: Lexicon) -> str:
    def tries_with(words: list[str]) -> int:
        return _tries_for_a_board(
            replace(order, options={**order.options, INCLUDE: words}), lexicon
        )

    without = {word: tries_with([w for w in included if w != word]) for word in included}
    if freeing := [word for word in included if without[word]]:
        word = lexicon.alphabet.upper(min(freeing, key=without.__getitem__))
        return f"{word} is the word that binds: there are boards without it."
    for count in range(len(included) + 1):
        if not tries_with(included[:count]):
            break
    if count == 0:
        return "The other options leave no board even without the theme."
    *before, word = map(lexicon.alphabet.upper, included[:count])
    beside = f" beside {', '.join(before)}" if before else ""
    return f"{word} is the first word that binds: it does not fit{beside}."


def _tries_for_a_board(order: Order, lexicon: Lexicon) -> int:
    """The masks that a short search took to find a board, or 0 if it found none."""
    try:
        layouts = search(order, lexicon, 0, _TRIAL, None).columns["layouts"]
    except InputError:
        return 0
    return int(min(np.asarray(layouts), default=0))
