"""A board with its words traced: its moves, and each question that the kernels answer about it."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.hex.board import (
    COLOURS,
    FREE,
    Colour,
    Path,
    Position,
    Result,
    Status,
    opponent,
)
from puzzlemill.engine.hex.recipe import MAX_WIDTH
from puzzlemill.engine.hex.solve.compiled.forcing import find_wins
from puzzlemill.engine.hex.solve.compiled.lookahead import new_scratch, weigh_moves
from puzzlemill.engine.hex.solve.compiled.moves import ALL, OVER_BUDGET, new_lists
from puzzlemill.engine.hex.solve.compiled.routes import NO_ROUTE, find_route
from puzzlemill.engine.hex.solve.compiled.tiles import HALF, STRIDE, Packed, halves, tile_bit
from puzzlemill.engine.hex.solve.compiled.tracing import (
    Dictionary,
    Rarity,
    TooRichError,
    Traces,
    keep_commonest,
    trace_words,
)
from puzzlemill.engine.kernels.streams import Stream

Move = int

BUDGET = 1_000_000_000
"""The moves that a game, a puzzle's proof or a draw test may look at: a second or two of work."""


class Turn(NamedTuple):
    """Who moves, and the bits of their tiles and of their opponent's."""

    mover: Colour
    mine: int
    theirs: int

    @classmethod
    def of(cls, position: Position) -> "Turn":
        """Where the mover is not known, it is taken to be Blue."""
        mover = position.mover or "blue"
        owned = dict.fromkeys((*"BR", FREE), 0)
        for tile, owner in enumerate(position.owners):
            owned[owner] |= tile_bit(tile, position.size)
        blue, red = owned["B"], owned["R"]
        return cls(mover, blue, red) if mover == "blue" else cls(mover, red, blue)

    def passed(self) -> "Turn":
        return Turn(opponent(self.mover), self.theirs, self.mine)

    def tiles_of(self, colour: Colour) -> int:
        return self.mine if colour == self.mover else self.theirs


OPENING = Turn("blue", 0, 0)


def status_of(blue: Sequence[object] | None, red: Sequence[object] | None) -> Status:
    """From each side's route, which is empty if it has won and None if it cannot."""
    return "blue" if blue == [] else "red" if red == [] else "open" if blue or red else "draw"


@cache
def _edges(size: int, mover: Colour) -> tuple[Packed, Packed]:
    """The mover's two edges, and the opponent's."""
    top, left = (sum(1 << (step * along) for step in range(size)) for along in (1, STRIDE))
    blue = halves(top) + halves(top << (size - 1) * STRIDE)
    red = halves(left) + halves(left << size - 1)
    return (blue, red) if mover == "blue" else (red, blue)


class TracedBoard:
    """A board's moves, numbered by rarity and then longest first.

    It holds the searches' scratch space, so each thread needs one of its own.
    """

    def __init__(self, size: int, letters: str, dictionary: Dictionary, traces: Traces) -> None:
        self.size, self.letters, self.alphabet = size, letters, dictionary.alphabet
        self._words, self._traces = dictionary.words, traces
        rarity = dictionary.rarity[traces.word]
        self._trace_of = _one_trace_a_move(traces, rarity)
        self._ends = np.searchsorted(rarity[self._trace_of], list(Rarity), "right").tolist()
        self._low, self._high = traces.low[self._trace_of], traces.high[self._trace_of]
        self._lists = new_lists(self._low, self._high, len(letters) + 3)
        self._route, self._layers = np.empty((2, 2 * len(letters) + 2), np.int64)
        self._weighed = np.empty((MAX_WIDTH, 2), np.int64)
        self._scratch = new_scratch(len(self._low))
        self.reset_budget()

    def reset_budget(self, budget: int = BUDGET) -> None:
        """Searches share this budget until the next call, and raise `TooRichError` past it."""
        self._lists.budget[0] = budget

    def known(self, vocabulary: Rarity) -> int:
        """How many moves a vocabulary can play. They are the moves numbered below that."""
        return int(self._ends[vocabulary])

    def word(self, move: Move) -> str:
        """The commonest word that a move spells; the first in the alphabet, if several."""
        return self._words[int(self._traces.word[self._trace_of[move]])]

    def path(self, move: Move) -> Path:
        return tuple(self._traces.path[self._trace_of[move], : len(self.word(move))].tolist())

    def bits(self, move: Move) -> int:
        return self._low.item(move) | self._high.item(move) << HALF

    def move_at(self, tiles: Iterable[int]) -> Move:
        """The move with these tiles, which must spell a word."""
        low, high = halves(sum(tile_bit(tile, self.size) for tile in tiles))
        return int(np.flatnonzero((self._low == low) & (self._high == high))[0])

    def after(self, turn: Turn, move: Move) -> Turn:
        return Turn(opponent(turn.mover), turn.theirs, turn.mine | self.bits(move))

    def position(self, turn: Turn) -> Position:
        blue, red = map(turn.tiles_of, COLOURS)
        bits = (tile_bit(tile, self.size) for tile in range(len(self.letters)))
        owners = "".join("B" if bit & blue else "R" if bit & red else FREE for bit in bits)
        return Position(self.size, self.letters, owners, turn.mover)

    def legal_moves(self, turn: Turn, vocabulary: Rarity = Rarity.UNSHOWN) -> list[Move]:
        (low, high), known = halves(turn.mine | turn.theirs), self.known(vocabulary)
        free = (self._low[:known] & low) | (self._high[:known] & high) == 0
        return list(np.flatnonzero(free).tolist())

    def route(
        self, turn: Turn, colour: Colour, vocabulary: Rarity = Rarity.UNSHOWN
    ) -> list[Move] | None:
        """Moves on disjoint free tiles that join a side's edges, or None if there are none."""
        self._lists.length[ALL] = self.known(vocabulary)
        sides = self._sides(turn if colour == turn.mover else turn.passed())
        count = _answer(find_route(self._lists, sides, self._route, self._layers))
        return None if count == NO_ROUTE else self._route[:count].tolist()

    def joins(self, turn: Turn, colour: Colour, moves: Iterable[Move]) -> bool:
        """Whether a side's edges are joined once it also owns these moves."""
        self._lists.length[ALL] = 0
        self.reset_budget()
        owned = turn.tiles_of(colour) + sum(map(self.bits, moves))
        sides = self._sides(Turn(colour, owned, 0))
        return find_route(self._lists, sides, self._route, self._layers) == 0

    def status(self, turn: Turn) -> Status:
        return status_of(self.route(turn, "blue"), self.route(turn, "red"))

    def out_of_time(self, turn: Turn) -> Result:
        """The result if the mover's time runs out."""
        other = opponent(turn.mover)
        return "draw" if self.route(turn, other) is None else other

    def wins(
        self,
        turn: Turn,
        within: int,
        vocabulary: Rarity = Rarity.UNSHOWN,
        limit: int | None = None,
        letters: int = 1,
    ) -> list[Move]:
        """The mover's first moves that force a win within so many words of a vocabulary.

        The everyday vocabulary alone can be cut down, to its words of so many `letters` or more.
        """
        known = self.known(vocabulary)
        if letters > 1:  # moves are numbered longest first
            known = bisect_right(range(known), -letters, key=lambda m: -self.bits(m).bit_count())
        self._lists.length[ALL] = len(self._low)
        found = np.empty(limit or len(self._low), np.int64)
        count = find_wins(self._lists, self._sides(turn), within, known, found)
        return found[: _answer(count)].tolist() if count else []

    def threats(self, turn: Turn, move: Move, vocabulary: Rarity) -> list[Move]:
        """The words that would finish after a move, if nobody replied."""
        return self.wins(self.after(turn, move).passed(), 1, vocabulary)

    def weigh(
        self, turn: Turn, vocabulary: Rarity, widths: Sequence[int], slack: int, stream: Stream
    ) -> list[tuple[Move, int]]:
        """A shortlist of the mover's moves with their values; empty if one of them wins at once."""
        self._lists.length[ALL] = self.known(vocabulary)
        sides, tried = self._sides(turn), np.array(widths, np.int64)
        count = weigh_moves(self._lists, sides, tried, slack, stream, self._scratch, self._weighed)
        return [(move, value) for move, value in self._weighed[:count].tolist()]

    def _sides(self, turn: Turn) -> Packed:
        mover, mine, theirs = turn
        edges = _edges(self.size, mover)
        return halves(mine) + edges[0] + halves(theirs) + edges[1]


def trace_board(size: int, letters: str, dictionary: Dictionary) -> TracedBoard:
    return TracedBoard(size, letters, dictionary, trace_words(size, letters, dictionary))


def _one_trace_a_move(traces: Traces, rarity: NDArray[np.int8]) -> NDArray[np.intp]:
    """The commonest spelling of each set of tiles, ordered by rarity and then longest first."""
    # NumPy sorts 16-bit keys by radix, several times as fast as wider ones.
    digits = np.stack((traces.low, traces.high), axis=1).astype("<i8", copy=False).view("<u2")
    order, ranks = np.lexsort(digits.T), np.empty(len(rarity), np.int16)
    count = keep_commonest(traces, rarity, order, ranks)
    return order[np.argsort(ranks[:count], kind="stable")]


def _answer(count: int) -> int:
    if count == OVER_BUDGET:
        raise TooRichError(
            "This position has too many overlapping words to settle exactly within the search "
            "limit. Use more varied letters or a smaller word list."
        )
    return count
