"""Simulated plays, which say nothing about people. Strong players choose hard boards.

`python -m tests.pipeline.report.results.simulated` prints the figures in docs/results.md, and
with a number of plays and a file it writes a table to time `results` on.
"""

import sys
from typing import NamedTuple

import numpy as np
import polars as pl

from puzzlemill.pipeline.report.results.difficulty import fit_groups
from puzzlemill.pipeline.report.results.prediction import rank_agreement


def simulate(truth, players, each, seed, patience=900):
    """Log times are 5.5 + board - skill + noise. Anyone gives up at about `patience` seconds."""
    random = np.random.default_rng(seed)
    skill = random.normal(0, 0.8, players)
    # A player aims at the boards whose rank matches their own, give or take a fifth of the range.
    aims = skill.argsort().argsort()[:, None] / players + random.normal(0, 0.2, (players, 3 * each))
    ranks = (1 - abs(1 - abs(aims))).clip(0, 0.999999) * len(truth)
    plays = pl.DataFrame(
        {
            "player": np.arange(players).repeat(3 * each),
            "board": truth.argsort()[ranks.astype(int).ravel()],
        }
    )
    plays = plays.unique(maintain_order=True).group_by("player", maintain_order=True).head(each)
    player, board = plays["player"].to_numpy(), plays["board"].to_numpy()
    needed = np.exp(5.5 + truth[board] - skill[player] + random.normal(0, 0.4, len(plays)))
    limit = patience * np.exp(random.normal(-0.5, 0.5, len(plays)))
    return plays.with_columns(outcome=np.minimum(needed, limit), finished=needed < limit, mode=0)


class Outcome(NamedTuple):
    agreement: float
    raw_agreement: float
    coverage: float
    unfinished: float


def trial(boards, players, each, seed, patience=900):
    truth = np.random.default_rng([seed, 1]).normal(0, 0.5, boards)
    plays = simulate(truth, players, each, seed, patience)
    found = fit_groups(plays, is_scored=False).fitted[0].difficulties
    centre = truth[[b for b in found if np.isfinite(found[b].error)]].mean()
    raw = dict(plays.group_by("board").agg(pl.mean("outcome")).iter_rows())
    return Outcome(
        rank_agreement(np.array([found[b].value for b in found]), truth[list(found)]).value,
        rank_agreement(np.array([raw[b] for b in found]), truth[list(found)]).value,
        np.mean(
            [low <= truth[b] - centre <= high for b in found for low, high in [found[b].interval]]
        ),
        1 - plays["finished"].mean(),
    )


def write_table(path, count, boards=4_000):
    plays = simulate(np.random.default_rng(1).normal(0, 0.5, boards), count // 20, 20, 1)
    ids = pl.Series([f"{board:015x}a" for board in range(boards)]).gather(plays["board"])
    plays.select("player", "finished", board=ids, seconds=pl.col("outcome").round(1)).write_csv(
        path
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        write_table(sys.argv[2], int(sys.argv[1]))
    else:
        for case in (60, 300, 12, 900), (60, 1000, 3, 900), (60, 300, 12, 400), (30, 20, 15, 900):
            means = np.mean([trial(*case[:3], seed, case[3]) for seed in range(100)], axis=0)
            print(case, Outcome(*means.round(3).tolist()))
