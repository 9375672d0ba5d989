"""Hexwords in plain Python.

The solver works with sets of tiles. So as not to share its mistakes, this works with sets of moves:
a `Moves` is an integer whose bit m stands for move m. A group of owned tiles is stored as the set
of moves that would touch it.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import combinations, pairwise
from operator import or_
from typing import NamedTuple

from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

Move = int
Moves = int

_STEPS = (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)
_MAX_PATHS, _MAX_MOVES = 1_000_000, 30_000
_LAST_CHARACTER = "\U0010ffff"


class Side(NamedTuple):
    """A player. `first` and `second` are the moves that would be joined to each of their edges.

    `islands` has, for each group of their tiles, the moves that would touch that group.
    """

    first: Moves
    second: Moves
    islands: tuple[Moves, ...]
    joined: bool


class State(NamedTuple):
    mover: Side
    other: Side
    legal: Moves


def members(moves: Moves) -> Iterator[Move]:
    while moves:
        yield (moves & -moves).bit_length() - 1
        moves &= moves - 1


def any_of(sets: Iterable[Moves]) -> Moves:
    return reduce(or_, sets, 0)


class Board:
    """A board's letters and moves under one lexicon."""

    def __init__(self, rows: Sequence[str], lexicon: Lexicon) -> None:
        self.size, self.letters, self.lexicon = len(rows), "".join(rows), lexicon
        self.neighbours = [self._neighbours(tile) for tile in range(len(self.letters))]
        self.spellings: dict[frozenset[int], set[str]] = {}
        for word, path in self.traces(lexicon.words):
            self.spellings.setdefault(frozenset(path), set()).add(word)
        if len(self.spellings) > _MAX_MOVES:
            raise InputError(f"The plain checker takes boards of up to {_MAX_MOVES:,} moves.")
        self.tiles = list(self.spellings)
        self.move_of = {tiles: move for move, tiles in enumerate(self.tiles)}
        self.through = [0] * len(self.letters)
        self.everyday = self.shown = 0
        for move, (tiles, words) in enumerate(self.spellings.items()):
            for tile in tiles:
                self.through[tile] |= 1 << move
            self.everyday |= bool(words & lexicon.everyday_set) << move
            self.shown |= bool(words - lexicon.unshown_set) << move
        self.overlapping = [self.using(tiles) for tiles in self.tiles]
        around = [self.using(neighbours) for neighbours in self.neighbours]
        self.touching = [any_of(around[tile] for tile in tiles) for tiles in self.tiles]

    def _neighbours(self, tile: int) -> list[int]:
        row, column = divmod(tile, self.size)
        inside = range(self.size)
        places = ((row + down, column + right) for down, right in _STEPS)
        return [r * self.size + c for r, c in places if r in inside and c in inside]

    def traces(self, words: Sequence[str]) -> Iterator[tuple[str, tuple[int, ...]]]:
        """Each path that spells one of some sorted words."""
        # Each path waits with the range of the words that begin with its letters.
        waiting: list[tuple[str, tuple[int, ...], int, int]] = [("", (), 0, len(words))]
        for _ in range(_MAX_PATHS):
            if not waiting:
                return
            prefix, path, start, stop = waiting.pop()
            if path and words[start] == prefix:
                yield prefix, path
            for tile in self.neighbours[path[-1]] if path else range(len(self.letters)):
                if tile not in path:
                    longer = prefix + self.letters[tile]
                    at = bisect_left(words, longer, start, stop)
                    if at < stop and words[at].startswith(longer):
                        end = bisect_left(words, longer + _LAST_CHARACTER, at, stop)
                        waiting.append((longer, (*path, tile), at, end))
        raise InputError(f"The plain checker takes boards of up to {_MAX_PATHS:,} paths.")

    def using(self, tiles: Iterable[int]) -> Moves:
        return any_of(self.through[tile] for tile in tiles)

    def state(self, owners: str, mover: str) -> State:
        """`owners` has `B`, `R` or `.` for each tile, and `mover` is `B` or `R`."""
        taken = self.using(tile for tile, owner in enumerate(owners) if owner != ".")
        sides = (self._side(owners, colour) for colour in ("BR" if mover == "B" else "RB"))
        return State(next(sides), next(sides), (1 << len(self.tiles)) - 1 & ~taken)

    def _side(self, owners: str, colour: str) -> Side:
        across = [divmod(tile, self.size)[colour == "R"] for tile in range(len(owners))]
        edges = [{t for t, line in enumerate(across) if line == end} for end in (0, self.size - 1)]
        first, second = map(self.using, edges)
        islands, joined = [], False
        for group in self._groups({tile for tile, owner in enumerate(owners) if owner == colour}):
            touching = any_of(self.using(self.neighbours[tile]) for tile in group)
            first |= touching if group & edges[0] else 0
            second |= touching if group & edges[1] else 0
            joined |= bool(group & edges[0] and group & edges[1])
            islands.append(touching)
        return Side(first, second, tuple(islands), joined)

    def _groups(self, tiles: set[int]) -> Iterator[set[int]]:
        while tiles:
            group = [tiles.pop()]
            for tile in group:
                group += tiles.intersection(self.neighbours[tile])
                tiles.difference_update(group)
            yield set(group)

    def reach(self, side: Side, move: Move) -> Moves:
        """The moves that would touch this one, or an island that it touches."""
        return self.touching[move] | any_of(group for group in side.islands if group >> move & 1)

    def claim(self, side: Side, move: Move) -> Side:
        group = self.reach(side, move)
        at_first, at_second = side.first >> move & 1, side.second >> move & 1
        return Side(
            side.first | group if at_first else side.first,
            side.second | group if at_second else side.second,
            (group, *(island for island in side.islands if not island >> move & 1)),
            side.joined or bool(at_first and at_second),
        )

    def play(self, state: State, move: Move) -> State:
        legal = state.legal & ~self.overlapping[move]
        return State(state.other, self.claim(state.mover, move), legal)

    def can_connect(self, side: Side, legal: Moves) -> bool:
        """Find a chain of words. If two of them overlap, try with the first, and without it."""
        waiting = [(side, legal)]
        while waiting:
            side, legal = waiting.pop()
            if side.joined:
                return True
            chain = self._chain(side, legal)
            clashes = [a for a, b in combinations(chain, 2) if self.overlapping[a] >> b & 1]
            if chain and not clashes:
                return True
            for move in clashes[:1]:
                waiting.append((side, legal & ~(1 << move)))
                waiting.append((self.claim(side, move), legal & ~self.overlapping[move]))
        return False

    def _chain(self, side: Side, legal: Moves) -> list[Move]:
        """Moves from edge to edge, each touching the last without overlapping it; or none."""
        for only in members(side.first & side.second & legal):
            return [only]
        chains = [[move] for move in members(side.first & legal)]
        unseen = legal & ~side.first
        for chain in chains:
            onward = self.reach(side, chain[-1]) & ~self.overlapping[chain[-1]] & unseen
            for last in members(onward & side.second):
                return [*chain, last]
            unseen &= ~onward
            chains += [[*chain, move] for move in members(onward)]
        return []

    def wins(self, state: State, within: int, known: Moves = -1) -> Iterator[Move]:
        """The mover's moves that force a win within so many of the known moves."""
        mover, choices = state.mover, state.legal & known
        if within == 1:
            choices &= mover.first & mover.second
        elif within == 2 and not mover.first & mover.second & state.legal:
            choices = self._threatening(mover, state.legal, choices)
        return (move for move in members(choices) if self._wins(state, move, within, known))

    def _threatening(self, side: Side, legal: Moves, choices: Moves) -> Moves:
        """The choices that touch one edge and reach a move that touches the other."""
        found = 0
        for near, far in (side.first, side.second & legal), (side.second, side.first & legal):
            by_island = any_of(island for island in side.islands if island & far)
            found |= choices & near & by_island
            for move in members(choices & near & ~by_island):
                if self.touching[move] & far:
                    found |= 1 << move
        return found

    def can_win(self, state: State, within: int, known: Moves = -1) -> bool:
        return next(self.wins(state, within, known), None) is not None

    def _wins(self, state: State, move: Move, within: int, known: Moves) -> bool:
        after = self.play(state, move)
        winner = after.other
        if winner.joined:
            return True
        if within == 2:
            return self.is_lost(after, winner.first & winner.second & known)
        replies = (self.play(after, reply) for reply in members(after.legal))
        return bool(after.legal) and all(self.can_win(s, within - 1, known) for s in replies)

    def is_lost(self, state: State, finishers: Moves) -> bool:
        """Whether the mover can neither win at once nor spoil all these finishers with one word."""
        blocks = state.legal
        for finisher in members(finishers & state.legal):
            blocks &= self.overlapping[finisher]
        counter_wins = state.mover.first & state.mover.second & state.legal
        return bool(finishers & state.legal) and not blocks and not counter_wins

    def read(self, path: Sequence[int], state: State) -> tuple[Move, str]:
        """The move and word of a path. Raises `ValueError` unless it is legal."""
        move = self.move_of.get(frozenset(path))
        if move is None or len(set(path)) < len(path) or not state.legal >> move & 1:
            raise ValueError(f"tiles {list(path)} are not a legal move")
        word = "".join(self.letters[tile] for tile in path)
        steps = pairwise(path)
        if word not in self.lexicon.word_set or any(b not in self.neighbours[a] for a, b in steps):
            raise ValueError(f"tiles {list(path)} do not spell a word in that order")
        return move, word
