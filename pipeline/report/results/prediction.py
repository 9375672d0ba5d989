"""How well grade and effort predict fitted difficulty, and better weights for effort."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import atanh, log, sqrt, tanh
from typing import NamedTuple

import numpy as np
import polars as pl

from puzzlemill.engine.order import merged
from puzzlemill.engine.records import as_json
from puzzlemill.engine.schema import checked
from puzzlemill.pipeline.report.results.boards import Graded
from puzzlemill.pipeline.report.statistics.estimates import Z_95, Estimate
from puzzlemill.pipeline.report.statistics.two_way import Flags, Floats

FEWEST_TO_PREDICT = 10
FEWEST_TO_REFIT = 30
FEWEST_PEERS = 3
FOLDS = 5
FAR = 1.5
"""A board is far from its peers only if it takes at least so many times as long, or as short."""
UNUSUAL_SPREADS = 2.5
_HEAVIEST = 1_000_000
_DOUBT = 1.5
"""How far a weight's log is expected to be from the standard one's, before any data."""

Predictor = Callable[[Flags], Floats]
"""Learns from the boards that are flagged, and predicts every board."""


class Rated(NamedTuple):
    """A board with both a grade and a fitted difficulty."""

    number: int
    graded: Graded
    difficulty: Estimate

    @property
    def kind(self) -> tuple[int, str | None]:
        return self.graded.row.size, self.graded.row.difficulty


class Skill(NamedTuple):
    """How held-out predictions fared. `explained` is the share of the variance, as a percentage."""

    agreement: Estimate | None
    explained: float


class Surprise(NamedTuple):
    board: Rated
    gap: float
    """Its difficulty, less the median of the boards of its size and grade."""


@dataclass(frozen=True)
class Forecasts:
    """`boards` all have an effort and a closed interval. `table` names the recipe's weights."""

    boards: Sequence[Rated]
    table: str

    @cached_property
    def _truth(self) -> Floats:
        return np.array([board.difficulty.value for board in self.boards])

    @cached_property
    def _trust(self) -> Floats:
        """A board with few plays counts for less, but no board's many plays outweigh the rest."""
        variances = np.array([board.difficulty.error for board in self.boards]) ** 2
        trust: Floats = 1 / (variances + self._truth.var() / 4 + 1e-9)
        return trust

    @cached_property
    def skills(self) -> dict[str, Skill]:
        if len(self.boards) < FEWEST_TO_PREDICT:
            return {}
        efforts = np.log1p([board.graded.effort or 0 for board in self.boards])
        sizes, grades = zip(*(board.kind for board in self.boards), strict=True)
        predictors = {"Grade": self._by_kind(grades)}
        if len(set(sizes)) > 1:
            predictors["Size"] = self._by_kind(sizes)
            predictors["Size and grade"] = self._by_kind([board.kind for board in self.boards])
        predictors["Effort"] = lambda seen: self._along(efforts, seen)
        if self.can_refit:
            predictors["Refitted effort"] = lambda seen: self._along(
                np.log(self._terms @ self._refit(seen)), seen
            )
        return {name: self._skill(predictor) for name, predictor in predictors.items()}

    def _skill(self, predictor: Predictor) -> Skill:
        """Each board is predicted by a fit to the other folds. Ids are hashes, so they shuffle."""
        folds = np.argsort(np.argsort([board.graded.row.id for board in self.boards])) % FOLDS
        held_out, is_flat = np.zeros(len(folds)), True
        for fold in range(FOLDS):
            predicted = predictor(folds != fold)
            held_out[folds == fold] = predicted[folds == fold]
            is_flat &= bool(np.ptp(predicted) < 1e-9)
        missed = np.mean((held_out - self._truth) ** 2) / max(self._truth.var(), 1e-12)
        agreement = None if is_flat else rank_agreement(held_out, self._truth)
        return Skill(agreement, 100 * (1 - float(missed)))

    def _by_kind(self, kinds: Sequence[Hashable]) -> Predictor:
        numbers: dict[Hashable, int] = {}
        places = np.array([numbers.setdefault(kind, len(numbers)) for kind in kinds])

        def predict(seen: Flags) -> Floats:
            trust = self._trust * seen
            totals, weights = np.bincount(places, trust * self._truth), np.bincount(places, trust)
            means = np.full(len(numbers), totals.sum() / weights.sum())
            predicted: Floats = np.divide(totals, weights, means, where=weights > 0)[places]
            return predicted

        return predict

    def _along(self, values: Floats, seen: Flags) -> Floats:
        """The straight line through the boards that are seen."""
        columns, root = np.column_stack([np.ones(len(values)), values]), np.sqrt(self._trust * seen)
        line = np.linalg.lstsq(columns * root[:, None], self._truth * root)[0]
        predicted: Floats = columns @ line
        return predicted

    @property
    def can_refit(self) -> bool:
        return bool(self.table) and len(self.boards) >= FEWEST_TO_REFIT

    @cached_property
    def standard_weights(self) -> dict[str, int]:
        game = self.boards[0].graded.ruleset.game
        return dict(as_json(checked(game.recipe, game.recipe_type))[self.table])

    @cached_property
    def refitted_weights(self) -> dict[str, int]:
        """On the standard scale: these boards' mean effort stays as it was."""
        factors = self._refit(np.ones(len(self.boards), bool))
        is_seen = self._terms.any(axis=0)
        factors[is_seen] *= self._terms.sum() / (self._terms @ factors).sum()
        weights = zip(self.standard_weights.items(), factors.tolist(), strict=True)
        return {name: min(round(weight * by), _HEAVIEST) for (name, weight), by in weights}

    @cached_property
    def _terms(self) -> Floats:
        """What each standard weight adds to each board's effort: the effort with it alone."""
        nothing = dict.fromkeys(self.standard_weights, 0)
        alone = [{self.table: nothing | {name: w}} for name, w in self.standard_weights.items()]
        terms = []
        for board in self.boards:
            ruleset, text = board.graded.ruleset, board.graded.row.board
            recipes = (merged(ruleset.recipe, change) for change in alone)
            solved = (ruleset.game.solver.solve(text, ruleset.lexicon, r, {}) for r in recipes)
            terms.append([getattr(each, "effort", None) or 0 for each in solved])
        return np.array(terms, float)

    def _refit(self, seen: Flags) -> Floats:
        """A factor for each weight, by damped Gauss-Newton steps on the factors' logs.

        A weak pull towards 1 settles their scale, and any weight that the boards do not test.
        """
        logs, root = np.zeros(self._terms.shape[1]), np.sqrt(self._trust * seen)
        pull = np.eye(len(logs), len(logs) + 2) / _DOUBT
        for _ in range(60):
            parts = self._terms * np.exp(logs)
            efforts = np.log(parts.sum(axis=1))
            line = self._along(efforts, seen)
            slope = np.cov(line, efforts)[0, 1] / max(efforts.var(ddof=1), 1e-12)
            shares = parts / parts.sum(axis=1, keepdims=True)
            slopes = np.column_stack([slope * shares, np.ones(len(efforts)), efforts])
            misses = (self._truth - line) * root
            scale = max(sqrt(misses @ misses / seen.sum()), 1e-3)
            step = np.linalg.lstsq(
                np.vstack([slopes * root[:, None] / scale, pull]),
                np.concatenate([misses / scale, -logs / _DOUBT]),
            )[0][: len(logs)]
            logs += np.clip(step / 2, -0.5, 0.5)
        return np.exp(logs)


def rank_agreement(one: Floats, other: Floats) -> Estimate | None:
    """Spearman's correlation, with Bonett and Wright's interval."""
    value = pl.select(pl.corr(pl.Series(one), pl.Series(other), method="spearman")).item()
    if value is None or np.isnan(value):
        return None
    error = sqrt((1 + value**2 / 2) / (len(one) - 3))
    centre = atanh(max(-0.999999, min(value, 0.999999)))
    ends = tanh(centre - Z_95 * error), tanh(centre + Z_95 * error)
    return Estimate(value, len(one), interval=ends)


def surprises(boards: Sequence[Rated]) -> list[Surprise]:
    """The boards that stand far from others of their size and grade, the furthest first."""
    kinds: dict[Hashable, list[Rated]] = {}
    for board in boards:
        kinds.setdefault(board.kind, []).append(board)
    gaps = []
    for alike in kinds.values():
        usual = float(np.median([board.difficulty.value for board in alike]))
        if len(alike) >= FEWEST_PEERS:
            gaps += [Surprise(board, board.difficulty.value - usual) for board in alike]
    # A standard deviation from the median gap, which the surprises themselves cannot inflate.
    spread = 1.4826 * float(np.median([abs(each.gap) for each in gaps] or [0]))
    far = (each for each in gaps if abs(each.gap) > max(log(FAR), UNUSUAL_SPREADS * spread))
    return sorted(filter(_is_sure, far), key=lambda each: -abs(each.gap))


def _is_sure(surprise: Surprise) -> bool:
    difficulty = surprise.board.difficulty
    low, high = difficulty.interval or (-np.inf, np.inf)
    return not low <= difficulty.value - surprise.gap <= high
