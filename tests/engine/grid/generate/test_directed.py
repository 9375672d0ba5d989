from dataclasses import replace

import numpy as np
import pytest

from puzzlemill.engine.grid.game import GAME
from puzzlemill.engine.grid.generate import directed
from puzzlemill.engine.grid.scoring import total_points
from puzzlemill.wordlists.errors import InputError
from tests.cli import run
from tests.engine.grid.support import search_rows


def climbed(size=4, difficulty=None, **options):
    return GAME.order(size, difficulty, search="directed", **options)


@pytest.mark.kernels
@pytest.mark.parametrize(
    "order",
    [
        climbed(min_everyday=300),
        pytest.param(climbed(5, min_everyday=500), marks=pytest.mark.slow),
        climbed(min_longest=12, max_everyday=45, no_dead_tiles=True),
        climbed(min_everyday=150, include=["frost", "snow"]),
        climbed(5, "hard", min_words=220),
    ],
)
def test_it_reaches_orders_that_shaking_cannot(order, lexicon):
    rows = search_rows(order, lexicon, range(3))
    assert len(rows) >= 2
    assert [GAME.checker.check(row, order, lexicon) for row in rows] == [[]] * len(rows)


def test_a_candidate_is_the_same_in_any_batch_and_counts_its_boards(lexicon):
    order, meter = climbed(min_everyday=150), np.zeros(1, np.int64)
    rows = search_rows(order, lexicon, range(4))
    assert [search_rows(order, lexicon, range(i, i + 1))[0] for i in range(4)] == rows
    GAME.generator.search(order, lexicon, 1, range(4), meter)
    assert meter[0] == sum(row.attempts for row in rows)


@pytest.mark.parametrize(
    ("measure", "column", "least"),
    [
        ("points", "points", 2_000),
        ("words", "word_count", 450),
        ("everyday", "everyday_count", 250),
        ("longest", "longest", 13),
    ],
)
def test_maximising_goes_far_past_any_shake(measure, column, least, lexicon, monkeypatch):
    monkeypatch.setattr(directed, "climb_steps", lambda cells, _: 1 + 20 * cells**2)
    order = climbed(maximise=measure)
    (row,) = search_rows(order, lexicon, range(1))
    assert getattr(row, column) >= least
    assert GAME.checker.check(row, order, lexicon) == []


def test_maximising_keeps_to_the_filters(lexicon, monkeypatch):
    monkeypatch.setattr(directed, "climb_steps", lambda cells, _: 5_000)
    (row,) = search_rows(climbed(maximise="words", max_everyday=60), lexicon, range(1))
    assert row.everyday_count <= 60
    shaken = search_rows(GAME.order(4, max_everyday=60), lexicon, range(200))
    assert row.word_count > max(other.word_count for other in shaken)


def test_classic_scoring_is_stored_and_checked(lexicon):
    order = GAME.order(4, scoring="classic")
    (row,) = search_rows(order, lexicon, range(1))
    assert row.points == total_points(row.words, "classic")
    assert GAME.checker.check(row, order, lexicon) == []
    assert "points is" in GAME.checker.check(row, replace(order, options={}), lexicon)[0]


def test_only_directed_search_maximises(lexicon):
    with pytest.raises(InputError, match="Add --search directed"):
        GAME.generator.plan(GAME.order(4, maximise="points"), lexicon)


def test_shaking_suggests_it_on_giving_up(tmp_path, monkeypatch):
    plan = GAME.generator.plan
    monkeypatch.setattr(GAME.generator, "plan", lambda *given: plan(*given)._replace(patience=3))
    result = run("generate", "grid", "--size", 4, "--min-everyday", 300, "--dir", tmp_path)
    assert result.code == 1
    assert "--search directed" in result.err
