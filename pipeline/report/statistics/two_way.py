"""The model `value = player + board + normal noise`, where some values are only lower bounds.

Each player has a level of their own that is drawn from no distribution, so it does not matter which
boards strong players choose. The fit is by maximum likelihood, with Newton's method. Players are
eliminated from each step's equations, which leaves one equation for each board.
"""

from dataclasses import dataclass
from math import erfc, pi, sqrt

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

MOST_BOARDS_TO_INVERT = 4_500
"""With more, standard errors are estimated from random draws."""
_DRAWS = 32
_MOST_STEPS = 200
_LEAST_NOISE = 1e-6


@dataclass(frozen=True)
class Fit:
    """`boards` add up to 0, and `errors` are their standard errors."""

    boards: Floats
    errors: Floats
    players: Floats
    noise: float
    freedom: int


def linked_groups(players: Ints, boards: Ints, board_count: int) -> Ints:
    """For each board, the lowest-numbered one that a chain of shared players leads to."""
    order = np.argsort(players, kind="stable")
    is_same_player = np.diff(players[order]) == 0
    left, right = boards[order][:-1][is_same_player], boards[order][1:][is_same_player]
    group = np.arange(board_count)
    while (apart := group[left] != group[right]).any():
        left, right = left[apart], right[apart]
        ends = group[left], group[right]
        np.minimum.at(group, np.maximum(*ends), np.minimum(*ends))
        while (group[group] != group).any():
            group = group[group]
    return group


def fit_two_way(players: Ints, boards: Ints, values: Floats, is_exact: Flags) -> Fit:
    """Players and boards count from 0, and no pair repeats.

    The exact values alone must link them all, and must outnumber them.
    """
    of_player, of_board = np.zeros(players.max() + 1), np.zeros(boards.max() + 1)
    unknowns = len(of_player) + len(of_board) - 1
    bounds, noise = np.flatnonzero(~is_exact), 0.0
    weights, pulls = np.ones(len(values)), values.copy()
    for _ in range(_MOST_STEPS):
        equations = _Equations(players, boards, weights)
        player_step, board_step = equations.step(pulls)
        of_player, of_board = of_player + player_step, of_board + board_step
        pulls = values - of_player[players] - of_board[boards]
        squares = pulls**2
        if noise:
            beyond = pulls[bounds] / noise
            squares[bounds] = noise**2 * (1 + beyond * _hazard(beyond))
        # Dividing by what the unknowns leave keeps the noise honest when players have few plays.
        before, noise = noise, max(sqrt(squares.sum() / (len(values) - unknowns)), _LEAST_NOISE)
        beyond = pulls[bounds] / noise
        hazard = _hazard(beyond)
        weights[bounds], pulls[bounds] = np.clip(hazard * (hazard - beyond), 0, 1), noise * hazard
        if max(abs(noise - before), np.abs(board_step).max()) < 1e-5:
            break
    errors = noise * np.sqrt(_Equations(players, boards, weights).variances())
    centre = of_board.mean()
    return Fit(of_board - centre, errors, of_player + centre, noise, int(is_exact.sum()) - unknowns)


def level_that_outlasts(excesses: Floats, noise: float, chance: float) -> float:
    """The board level at which plays would all pass their lower bounds, with this chance.

    `excesses` are the bounds, each less its player's level.
    """
    low, high = excesses.min() - 10 * noise, excesses.max() + 10 * noise
    for _ in range(30):
        middle = (low + high) / 2
        is_too_low = _tail((excesses - middle) / noise).prod() < chance
        low, high = (middle, high) if is_too_low else (low, middle)
    return float(low)


def _tail(z: Floats) -> Floats:
    """The chance that a standard normal value exceeds each of these."""
    return np.fromiter(map(erfc, (z / sqrt(2)).tolist()), np.float64, len(z)) / 2


def _hazard(z: Floats) -> Floats:
    """The mean of a standard normal value, given that it exceeds each of these."""
    near = np.minimum(z, 30)  # beyond which the tail underflows
    mean: Floats = np.exp(-(near**2) / 2) / sqrt(2 * pi) / _tail(near) + (z - near)
    return mean


class _Equations:
    """The boards' side of a weighted least-squares problem, with the players solved for."""

    def __init__(self, players: Ints, boards: Ints, weights: Floats) -> None:
        self.players, self.boards, self.weights = players, boards, weights
        self.player_weights = _sums(players, weights)
        self.board_weights = _sums(boards, weights)
        self.diagonal = _sums(boards, weights - weights**2 / self.player_weights[players])

    def step(self, pulls: Floats) -> tuple[Floats, Floats]:
        """The changes to players and to boards that answer these weighted residuals."""
        boards = self._solve(self._left_for_boards(pulls), 1e-3)
        unanswered = pulls - self.weights * boards[self.boards]
        return _sums(self.players, unanswered) / self.player_weights, boards

    def variances(self) -> Floats:
        """Of each board less the mean of them all, for a noise of 1."""
        count = len(self.diagonal)
        if count > MOST_BOARDS_TO_INVERT:
            return self._drawn_variances()
        matrix = self._matrix()
        matrix += 1 / count  # in effect, the condition that the boards add up to 0
        variances: Floats = np.linalg.inv(matrix).diagonal() - 1 / count
        return variances

    def _left_for_boards(self, pulls: Floats) -> Floats:
        means = _sums(self.players, pulls) / self.player_weights
        return _sums(self.boards, pulls - self.weights * means[self.players])

    def _solve(self, wanted: Floats, tolerance: float) -> Floats:
        """Conjugate gradients, scaled by the diagonal."""
        answer, rest = np.zeros_like(wanted), wanted - wanted.mean()
        direction = rest / self.diagonal
        size = rest @ direction
        goal = max(size * tolerance**2, 1e-20)
        for _ in range(2 * len(wanted)):
            if size <= goal:
                break
            pushed = self._left_for_boards(self.weights * direction[self.boards])
            length = size / (direction @ pushed)
            answer, rest = answer + length * direction, rest - length * pushed
            before, size = size, rest @ (rest / self.diagonal)
            direction = rest / self.diagonal + size / before * direction
        centred: Floats = answer - answer.mean()
        return centred

    def _drawn_variances(self) -> Floats:
        """A board's variance given the others is known. Only what they add to it is drawn."""
        random, added = np.random.default_rng(0), np.zeros_like(self.diagonal)
        for _ in range(_DRAWS):
            noise = np.sqrt(self.weights) * random.standard_normal(len(self.weights))
            pulls = self._left_for_boards(noise)
            added += (self._solve(pulls, 1e-2) - pulls / self.diagonal) ** 2
        return 1 / self.diagonal + added / _DRAWS

    def _matrix(self) -> Floats:
        """Each player links every pair of their boards. With many, a matrix product is quicker."""
        count, order = len(self.diagonal), np.argsort(self.players, kind="stable")
        players, boards = self.players[order], self.boards[order]
        shares = self.weights[order] / np.sqrt(self.player_weights[players])
        is_keen = np.bincount(players)[players] > count / 20
        matrix = np.zeros((count, count))
        rows, gap = np.flatnonzero(~is_keen), 0
        following = np.append(players, -1)
        while len(rows := rows[following[rows + (gap := gap + 1)] == players[rows]]):
            one, other, links = boards[rows], boards[rows + gap], shares[rows] * shares[rows + gap]
            np.subtract.at(matrix.ravel(), one * count + other, links)
        matrix += matrix.T.copy()
        keen = np.flatnonzero(is_keen)
        places = np.unique(players[keen], return_inverse=True)[1]
        for first in range(0, places.max(initial=-1) + 1, 2_000):
            start, stop = np.searchsorted(places, [first, first + 2_000])
            block = np.zeros((places[stop - 1] + 1 - first, count))
            block[places[start:stop] - first, boards[keen[start:stop]]] = shares[keen[start:stop]]
            matrix -= block.T @ block
        np.fill_diagonal(matrix, self.diagonal)
        return matrix


def _sums(places: Ints, values: Floats) -> Floats:
    return np.bincount(places, values).astype(np.float64, copy=False)
