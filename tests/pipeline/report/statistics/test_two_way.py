import json

import numpy as np
import pytest

from puzzlemill.pipeline.report.statistics import two_way
from puzzlemill.pipeline.report.statistics.two_way import fit_two_way, linked_groups
from tests.pipeline.report.results.simulated import simulate, trial
from tests.pipeline.report.statistics.statsmodels_case import LIMIT, RECORDED


@pytest.mark.parametrize(("name", "limit"), [("plain", np.inf), ("cut", LIMIT)])
def test_the_fit_is_that_of_statsmodels(name, limit):
    case = {key: np.array(each) for key, each in json.loads(RECORDED.read_text()).items()}
    values = case["values"]
    assert (values >= limit).any() == (name == "cut")
    fit = fit_two_way(case["players"], case["boards"], values.clip(max=limit), values < limit)
    assert fit.boards == pytest.approx(case[name], abs=1e-4)
    assert fit.errors == pytest.approx(case[f"{name}_errors"], abs=1e-4)


@pytest.mark.parametrize(
    ("players", "each", "patience"),
    [(300, 12, 400), pytest.param(1000, 3, 900, marks=pytest.mark.slow)],
)
def test_simulated_truth_is_recovered_where_raw_means_mislead(players, each, patience):
    trials = np.array([trial(60, players, each, seed, patience) for seed in range(12)])
    agreement, raw_agreement, coverage, unfinished = trials.T
    assert agreement.min() > 0.9
    assert raw_agreement.max() < 0.5
    assert 0.925 < coverage.mean() < 0.975
    assert unfinished.min() > 0.05


def test_drawn_errors_are_near_the_exact_ones(monkeypatch):
    plays = simulate(np.linspace(-1, 1, 200), 800, 5, seed=1)
    case = *plays.select("player", "board").to_numpy().T, np.log(plays["outcome"].to_numpy())
    exact = fit_two_way(*case, np.ones(len(plays), bool))
    monkeypatch.setattr(two_way, "MOST_BOARDS_TO_INVERT", 0)
    ratios = fit_two_way(*case, np.ones(len(plays), bool)).errors / exact.errors
    assert ratios == pytest.approx(1, abs=0.1)
    assert ratios.mean() == pytest.approx(1, abs=0.02)


def test_a_chain_of_players_links_boards():
    players, boards = np.array([(0, 5), (0, 3), (1, 3), (1, 4), (2, 4), (2, 0), (3, 1), (3, 2)]).T
    assert linked_groups(players, boards, 7).tolist() == [0, 1, 1, 0, 0, 0, 6]
