"""The bots' compiled search against a plain twin, which recurses over sets of tiles."""

from itertools import accumulate

import pytest

from puzzlemill.engine.hex.board import COLOURS, opponent
from puzzlemill.engine.hex.bots.players import play_game
from puzzlemill.engine.hex.game import GAME
from puzzlemill.engine.hex.recipe import read_recipe
from puzzlemill.engine.hex.solve.compiled.lookahead import MAX_PLIES, WIN
from puzzlemill.engine.hex.solve.compiled.tracing import Rarity
from puzzlemill.engine.kernels.streams import random_below
from tests.engine.hex.boards import (
    ABC,
    crowded,
    dealt,
    kernels_on,
    plain_on,
    quick_and_slow,
    stream,
)

pytestmark = pytest.mark.kernels
BOTS = read_recipe(GAME.recipe).bots


class PlainSearch:
    """Without `slack` it prunes nothing. `sampled` says whether chance has had a part in it."""

    def __init__(self, board, lexicon, widths, slack=None):
        traced, turn = kernels_on(board, lexicon)
        self.size, self.neighbours = traced.size, plain_on(board, lexicon)[0].neighbours
        self.widths, self.slack, self.stream, self.sampled = widths, slack, stream(board), False
        legal = {m: frozenset(traced.path(m)) for m in traced.legal_moves(turn, Rarity.SHOWN)}
        owners = traced.position(turn).owners
        me, foe = (
            (colour, {tile for tile, owner in enumerate(owners) if owner == colour[0].upper()})
            for colour in (turn.mover, opponent(turn.mover))
        )
        self.weighed = []
        self.value(me, foe, legal, 0, -2 * WIN, 2 * WIN)

    def value(self, me, foe, legal, ply, alpha, beta):
        mine, theirs = self.stages(*me, legal), self.stages(*foe, legal)
        if len(mine) == 1:
            return WIN - ply
        blocks = 2 if len(theirs) == 1 and ply < MAX_PLIES else 0
        width = min(self.widths[ply] if ply < len(self.widths) else blocks, len(legal))
        if not width:
            return self.standing(mine, 64) - self.standing(theirs, 256)
        best = -2 * WIN
        for move in self.shortlist(mine, theirs, legal, width):
            left = {other: tiles for other, tiles in legal.items() if not tiles & legal[move]}
            floor = max(alpha, best - (self.slack or 0) * (ply == 0))
            value = -self.value(foe, (me[0], me[1] | legal[move]), left, ply + 1, -beta, -floor)
            self.weighed += [(move, value)] * (ply == 0)
            best = max(best, value)
            if self.slack and best >= beta:
                break
        return best

    def around(self, tiles):
        return set(tiles).union(*(self.neighbours[tile] for tile in tiles))

    def stages(self, colour, own, legal):
        """A word is in stage n if it is the nth of some route with the fewest words."""

        def words_from(line):
            border = {
                t for t in range(self.size**2) if divmod(t, self.size)[colour == "red"] == line
            }
            needed, joined = {}, own
            for count in range(1, 13):
                while not (wider := self.around(border & joined)) <= border:
                    border |= wider
                for move, tiles in legal.items():
                    if tiles & border and move not in needed:
                        needed[move], joined = count, joined | tiles
            return needed

        out, back = words_from(0), words_from(self.size - 1)
        through = {
            move: out[move] + back[move] - 1 for move in legal if move in out and move in back
        }
        fewest = min(through.values(), default=0)
        on_route = [move for move, words in through.items() if words == fewest <= 12]
        return [[m for m in on_route if out[m] == n] for n in sorted({out[m] for m in on_route})]

    def standing(self, stages, base):
        length = base + sum(256 + 256 * 6 // (6 + len(stage)) for stage in stages)
        return 256_000 // length if stages else 0

    def shortlist(self, mine, theirs, legal, width):
        merit = dict.fromkeys(legal, 0)
        for stage in mine:
            for move in stage:
                merit[move] += 512 // len(mine)
            for word, share in self.sample(stage, max(24 // len(mine), 2), 192, len(mine)):
                links = self.around(legal[word])
                for move, tiles in legal.items():
                    merit[move] += share * bool(tiles & links and not tiles & legal[word])
        for stage in theirs:
            most, worth = (96, 2**20) if len(theirs) == 1 else (max(24 // len(theirs), 2), 1_024)
            for word, share in self.sample(stage, most, worth, len(theirs)):
                for move, tiles in legal.items():
                    merit[move] += share * bool(tiles & legal[word])
        for _ in range(width):
            yield (best := max(merit, key=merit.get))
            del merit[best]
            for move in merit:
                merit[move] -= merit[move] // 4 * bool(legal[move] & legal[best])

    def sample(self, stage, most, worth, stages):
        count, start = min(len(stage), most), random_below(self.stream, len(stage))
        self.sampled |= count < len(stage)
        places = ((n * len(stage) - start - 1) // count for n in range(1, count + 1))
        return [(stage[place], worth // (count * stages)) for place in places]


def weighed(board, lexicon, widths, slack):
    traced, turn = kernels_on(board, lexicon)
    return traced.weigh(turn, Rarity.SHOWN, widths, slack, stream(board))


@quick_and_slow("size, widths", (9, (2, 2, 2)), (7, (10, 5, 2)), (11, (3, 2)))
def test_every_value_in_a_game_is_the_plain_twins(size, widths, english):
    traced, opening = kernels_on(dealt(size, size), english)
    moves = play_game(traced, dict.fromkeys(COLOURS, BOTS.hard), stream(size)).moves
    assert len(moves) > 2
    for turn in accumulate(moves[:-1], traced.after, initial=opening):
        board = traced.position(turn).text
        assert (
            weighed(board, english, widths, 20) == PlainSearch(board, english, widths, 20).weighed
        )


@quick_and_slow("seeds, least_compared, least_pruned", (25, 10, 0), (300, 100, 5))
def test_pruning_changes_no_value_within_the_slack_of_the_best(seeds, least_compared, least_pruned):
    compared = pruned = 0
    for seed in range(seeds):
        board = crowded(5 + seed % 2, seed, COLOURS[seed % 2]).text
        traced, turn = kernels_on(board, ABC)
        full = traced.status(turn) == "open" and PlainSearch(board, ABC, (6, 4))
        if not full or full.sampled or not full.weighed:
            continue
        floor = max(value for _, value in full.weighed) - 20
        found = weighed(board, ABC, (6, 4), 20)
        for (move, exact), (same, value) in zip(full.weighed, found, strict=True):
            assert move == same
            assert value == exact if exact > floor else exact <= value <= floor
            compared, pruned = compared + 1, pruned + (value != exact)
    assert compared > least_compared
    assert pruned > least_pruned
