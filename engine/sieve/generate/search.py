"""The search for boards: lay words, fill round them, and keep the first grid that passes."""

from typing import NamedTuple

import numpy as np

from puzzlemill.engine.batches import Batch, Columns, Meter
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import WIDTH, Ints, as_int, count_bits, load, lowest_bit, store
from puzzlemill.engine.kernels.streams import start_stream, stream_key
from puzzlemill.engine.letters import codes_of, rows_text
from puzzlemill.engine.order import AVOID, DIFFICULTIES, Order
from puzzlemill.engine.sieve.board import EASY, HARD
from puzzlemill.engine.sieve.generate.directed import climb
from puzzlemill.engine.sieve.generate.fill import fill
from puzzlemill.engine.sieve.generate.fit import fit_words
from puzzlemill.engine.sieve.generate.judge import judge, take_grid
from puzzlemill.engine.sieve.generate.lay import lay_words
from puzzlemill.engine.sieve.generate.orders import (
    ACCEPTED,
    NO_LAYOUT,
    PATIENCE,
    TOO_EASY,
    UNFINISHED,
    Target,
    read_order,
)
from puzzlemill.engine.sieve.generate.planning import check_words
from puzzlemill.engine.sieve.generate.scratch import Scratch, new_scratch
from puzzlemill.engine.sieve.generate.shortcuts import stalling, with_a_swap
from puzzlemill.engine.sieve.generate.sketch import Sketch
from puzzlemill.engine.sieve.solve.measures import MEASURE_COUNT, measure_columns
from puzzlemill.engine.sieve.solve.tables import SIDE, Longs, unpack
from puzzlemill.wordlists.alphabet import Alphabet
from puzzlemill.wordlists.lexicon import Lexicon

# A candidate's tally counts each rejection, then ACCEPTED, then the layouts that worked.
LAID = ACCEPTED + 1
# A candidate's record holds its board's letters by `row * 8 + column`, and then by line these two.
_KEPT = SIDE * SIDE
_WORDS = _KEPT + WIDTH
_RECORD = _WORDS + WIDTH


class Results(NamedTuple):
    """Each has a row for each candidate."""

    tallies: Longs
    measures: Longs
    records: Ints


def new_results(count: int) -> Results:
    return Results(
        np.zeros((count, LAID + 1), np.int64),
        np.zeros((count, MEASURE_COUNT), np.int64),
        np.zeros((count, _RECORD), np.int32),
    )


@kernel(allocates=False, inner=True, inline=True)
def _lay(scratch: Scratch, target: Target, sketch: Sketch | None) -> bool:
    if sketch is None:
        return lay_words(scratch.lists, scratch.layout, target, scratch.stream)
    return fit_words(scratch.lists, scratch.layout, sketch, scratch.stream)


@kernel(allocates=False, inner=True, inline=True)
def _judge_fills(
    scratch: Scratch, target: Target, count: int, tally: Longs, measures: Longs
) -> int:
    """Judge the first few filled grids in order, until one passes. Returns how many."""
    fills, kept, size = scratch.fills, scratch.layout.kept, target.size
    broken = as_int(scratch.layout.broken_lines[0])
    grids, too_easy, unfinished = (1 << count) - 1, 0, 0
    if target.decoys and target.level != EASY:
        unfinished = with_a_swap(fills, kept, size) & grids
        stalled = stalling(fills, size, grids & ~unfinished)
        if target.level == HARD:
            too_easy = grids & ~unfinished & ~stalled
        else:
            unfinished |= stalled
    waiting = grids & ~too_easy & ~unfinished
    while waiting and not tally[ACCEPTED]:
        number = lowest_bit(waiting)
        waiting &= waiting - 1
        take_grid(fills.letters, number, kept, scratch.grid)
        tally[judge(scratch.kinds, scratch.grid, kept, broken, target, measures)] += 1
        if tally[ACCEPTED]:
            grids &= (2 << number) - 1
    tally[TOO_EASY] += count_bits(too_easy & grids)
    tally[UNFINISHED] += count_bits(unfinished & grids)
    return count_bits(grids)


@kernel(allocates=False)
def _search(
    scratch: Scratch,
    target: Target,
    directed: bool | None,
    sketch: Sketch | None,
    key: np.uint64,
    candidates: Longs,
    results: Results,
    meter: Longs,
) -> None:
    """Run each candidate until it has a board or reaches a bound, and write its three rows.

    A search gives up after PATIENCE candidates in a row with no board, and runs no more.
    `directed` is True or None, because Numba does not compile a branch that None rules out.
    """
    tallies, measures, records = results
    last_found = -1
    for i, candidate in enumerate(candidates):
        if i > last_found + PATIENCE:
            break
        start_stream(scratch.stream, key, candidate)
        tally, grids, fills_left = tallies[i], 0, 0
        while not tally[ACCEPTED] and grids < target.max_grids:
            if fills_left:
                fill(
                    scratch.filler,
                    scratch.ways,
                    scratch.fills,
                    scratch.layout,
                    target,
                    scratch.stream,
                )
                if directed is not None:
                    tried, fills_left = climb(scratch, target, tally, measures[i]), 0
                else:
                    tried = _judge_fills(
                        scratch, target, min(fills_left, WIDTH), tally, measures[i]
                    )
                    fills_left -= tried
                    # Fitted masks are too costly to wait for a Hard grid to turn up by chance.
                    if sketch is not None and target.level == HARD and not tally[ACCEPTED]:
                        tried += climb(scratch, target, tally, measures[i])
                grids += tried
                meter[0] += tried
            elif _lay(scratch, target, sketch):
                tally[LAID] += 1
                fills_left = target.fills
            else:
                tally[NO_LAYOUT] += 1
                meter[0] += sketch is not None  # or a tight theme would show no progress
                if tally[NO_LAYOUT] == target.max_failed_layouts:
                    break
        last_found = i if tally[ACCEPTED] else last_found
        for place in range(0, _KEPT, WIDTH):
            store(records[i], place, load(scratch.grid.letters, place))
        store(records[i], _KEPT, load(scratch.layout.kept, 0))
        store(records[i], _WORDS, load(scratch.layout.words, 0))


def search(
    order: Order, lexicon: Lexicon, seed: int, candidates: range, meter: Meter = None
) -> Batch:
    check_words(order, lexicon)
    scratch = new_scratch(lexicon, order.size, [], order.options.get(AVOID, ()))
    results = run_candidates(scratch, read_order(order), None, seed, candidates, meter)
    return batch_of(order, lexicon, candidates, [str(order.difficulty)] * len(candidates), results)


def run_candidates(
    scratch: Scratch,
    target: Target,
    sketch: Sketch | None,
    seed: int,
    candidates: range,
    meter: Meter,
) -> Results:
    """With a sketch, masks are fitted to it. Without one, they are drawn at random."""
    purpose = () if sketch is None else ("fitted", len(sketch.theme))
    key = stream_key(seed, "sieve", target.size, DIFFICULTIES[target.level], *purpose)
    numbers, results = np.array(candidates, np.int64), new_results(len(candidates))
    meter = np.zeros(1, np.int64) if meter is None else meter
    directed = (target.directed and sketch is None) or None
    _search(scratch, target, directed, sketch, key, numbers, results, meter)
    return results


def batch_of(
    order: Order, lexicon: Lexicon, candidates: range, levels: list[str], results: Results
) -> Batch:
    tallies, measures, records = results
    found = np.flatnonzero(tallies[:, ACCEPTED])
    counts = tallies[found]
    columns = {
        **_board_columns(records[found], order.size, lexicon.alphabet),
        "difficulty": [levels[row] for row in found.tolist()],
        "candidate": candidates.start + candidates.step * found,
        "attempts": counts[:, TOO_EASY:LAID].sum(axis=1),
        "layouts": counts[:, NO_LAYOUT] + counts[:, LAID],
        "laid": counts[:, LAID].copy(),
        **measure_columns(measures[found], order.size),
    }
    return Batch(columns, tallies[:, :ACCEPTED].copy())


def _board_columns(records: Ints, size: int, alphabet: Alphabet) -> Columns:
    """Each record's board text, solution and hidden words."""
    letters = records[:, :_KEPT].reshape(-1, SIDE, SIDE)[:, :size, :size]
    kept = records[:, _KEPT : _KEPT + size, None] >> np.arange(size) & 1
    clues = np.stack([kept.sum(axis=2), kept.sum(axis=1)], axis=1)
    rows = rows_text(codes_of(letters, alphabet))
    words = records[:, _WORDS:].reshape(-1, 2, SIDE)[:, :, :size].reshape(-1, 2 * size)
    return {
        "board": (rows + ":" + rows_text(clues + ord("0"), ":")).tolist(),
        "solution": rows_text(kept + ord("0")).tolist(),
        "words": unpack(words, alphabet).tolist(),
    }
