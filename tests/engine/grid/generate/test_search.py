import hashlib
import json
from collections import Counter
from itertools import product
from string import ascii_lowercase

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from puzzlemill.engine.grid.benchmarks import dice_boards
from puzzlemill.engine.grid.checker.cubes import can_be_shaken
from puzzlemill.engine.grid.game import GAME
from puzzlemill.engine.grid.generate.search import MAX_SHAKES
from puzzlemill.engine.order import DIFFICULTIES
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.grid.support import OWN_LIST, search_rows, search_values, with_rules

OWN_RULES = {
    "cubes": ["aeiost", "bdelnr", "aenrst", "cegiop"] * 4,
    "min_everyday": 8,
    "min_longest": 4,
    "max_repeats": 3,
    "medium_from": 12,
    "easy_from": 20,
}


def rejected(order, lexicon, candidates):
    counts = GAME.generator.search(order, lexicon, 1, candidates).rejections.sum(axis=0)
    return +Counter(dict(zip(GAME.generator.rejections, counts.tolist(), strict=True)))


@pytest.mark.kernels
@settings(max_examples=30)
@given(st.integers(0, 2**64 - 1), st.integers(0, 10**12), st.sampled_from([4, 5]))
def test_every_row_passes_the_checker_and_equals_its_graded_row(lexicon, seed, first, size):
    order = GAME.order(size)
    rows = search_rows(order, lexicon, range(first, first + 3), seed)
    assert len(rows) == 3
    for row in rows:
        assert GAME.checker.check(row, order, lexicon) == []
        filled, graded = GAME.solver.grade(row.board, lexicon, GAME.recipe)
        assert GAME.checker.check(graded, filled, lexicon) == []
        assert graded == replace(row, candidate=None, attempts=None, shaken=None)


def test_the_4x4_rule_is_the_published_one(lexicon):
    for row in search_rows(GAME.order(4), lexicon, range(300)):
        assert len(row.everyday_words) >= 32
        assert max(map(len, row.everyday_words)) >= 6
        assert max(Counter(row.board.replace("/", "")).values()) <= 3


@pytest.mark.parametrize(("size", "published"), [(4, 85), (5, 170)])
def test_the_means_the_bands_and_the_planned_attempts_hold(lexicon, size, published):
    order = GAME.order(size)
    columns = GAME.generator.search(order, lexicon, 2, range(10_000)).columns
    assert columns["word_count"].mean() == pytest.approx(published, rel=0.02)
    assert all(columns["difficulty"].count(level) >= 2_000 for level in DIFFICULTIES)
    planned = GAME.generator.plan(order, lexicon).mean_attempts
    assert columns["attempts"].mean() == pytest.approx(planned, rel=0.05)


def test_boards_with_more_words_than_usual_lose_none():
    triples = ["".join(letters) for letters in product(ascii_lowercase, repeat=3)]
    lexicon, order = Lexicon.of(triples, triples), with_rules(GAME.order(4), min_longest=3)
    rows = search_rows(order, lexicon, range(8))
    assert sum(row.word_count for row in rows) > 8 * 256  # the room that a search starts with
    assert [GAME.checker.check(row, order, lexicon) for row in rows] == [[]] * 8
    usual = search_rows(order, Lexicon.of(triples[::2], triples[::2]), range(8))
    assert [row.attempts for row in rows] == [row.attempts for row in usual]


def test_a_candidate_does_not_depend_on_its_batch(lexicon):
    order = GAME.order(4, include=["snow"])
    whole = search_rows(order, lexicon, range(30))
    assert whole[20:] == search_rows(order, lexicon, range(20, 30))
    assert whole != search_rows(order, lexicon, range(30), seed=2)


def test_golden_rows_pin_the_generator_version():
    """If this fails, the same seed gives other boards: raise the version with the digest."""
    orders = [GAME.order(4), GAME.order(4, "easy", include=["baners", "tope"])]
    rows = [
        search_values(with_rules(o, **OWN_RULES), OWN_LIST, range(20), 2**53 + 1) for o in orders
    ]
    assert [len(found) for found in rows] == [20, 20]
    for row in rows[0] + rows[1]:  # the digest leaves out two columns
        assert row.pop("effort")
        assert row.pop("id") == GAME.board_id(row["board"])
    digest = hashlib.sha256(json.dumps(rows, sort_keys=True).encode()).hexdigest()[:16]
    assert (GAME.generator.version, digest) == (1, "f8940d80d94abd73")


def test_every_shake_is_counted_once(lexicon):
    meter = np.zeros(1, np.int64)
    columns, rejections = GAME.generator.search(GAME.order(4), lexicon, 1, range(200), meter)
    assert columns["attempts"].tolist() == (rejections.sum(axis=1) + 1).tolist()
    assert meter[0] == columns["attempts"].sum() > 200
    reasons = {"repeats", "forbidden", "few_everyday", "no_long_word"}
    assert set(rejected(GAME.order(4), lexicon, range(200))) == reasons


def test_shakes_put_each_face_in_each_cell_equally_often():
    boards, cubes = dice_boards(4, 20_000), GAME.recipe["4x4"]["cubes"]
    assert all(can_be_shaken(board, tuple(cubes)) for board in boards[:50])
    seen = Counter(pair for board in boards for pair in enumerate(board))
    for cell, (letter, faces) in product(range(16), Counter("".join(cubes)).items()):
        expected = len(boards) * faces / 96
        assert abs(seen[cell, letter] - expected) < 4.5 * expected**0.5


@pytest.mark.parametrize(
    ("options", "reason", "holds"),
    [
        ({"difficulty": "easy"}, "difficulty", lambda row: row.everyday_count >= 70),
        ({"difficulty": "medium"}, "difficulty", lambda row: 50 <= row.everyday_count < 70),
        ({"difficulty": "hard"}, "difficulty", lambda row: row.everyday_count < 50),
        (
            {"min_words": 80, "max_words": 81},
            "word_range",
            lambda row: row.word_count in (80, 81),
        ),
        ({"min_everyday": 90}, "everyday_range", lambda row: row.everyday_count >= 90),
        ({"max_everyday": 32}, "everyday_range", lambda row: row.everyday_count == 32),
        ({"min_longest": 8}, "longest", lambda row: max(map(len, row.everyday_words)) >= 8),
        ({"no_dead_tiles": True}, "dead_tiles", lambda row: row.dead_tiles == 0),
    ],
)
def test_filters(lexicon, options, reason, holds):
    order = GAME.order(4, **options)
    rows = search_rows(order, lexicon, range(40))
    assert len(rows) > 20
    assert all(holds(row) and GAME.checker.check(row, order, lexicon) == [] for row in rows)
    assert rejected(order, lexicon, range(40))[reason] > 0


def test_an_order_that_nothing_meets_gives_no_poorer_board(lexicon):
    order = GAME.order(4, min_words=5_000)
    assert search_rows(order, lexicon, range(5)) == []
    assert rejected(order, lexicon, range(5)).total() == 5 * MAX_SHAKES


@pytest.mark.kernels
def test_an_empty_list_and_an_empty_range_give_no_rows(lexicon):
    assert search_rows(GAME.order(4), Lexicon.of([], []), range(2)) == []
    assert search_rows(GAME.order(5), lexicon, range(0)) == []


@pytest.mark.kernels
def test_a_recipe_may_keep_boards_with_no_words():
    order = with_rules(GAME.order(4), min_everyday=0, min_longest=0)
    lexicon = Lexicon.of(["tea", "tease"], [])
    rows = search_rows(order, lexicon, range(100))
    assert {bool(row.words) for row in rows} == {False, True}
    assert all(GAME.checker.check(row, order, lexicon) == [] for row in rows)


def test_no_board_traces_a_forbidden_word(lexicon):
    def boards_with_cat(words):
        rows = search_rows(GAME.order(5), words, range(150))
        return sum("cat" in GAME.solver.words_on(row.board, lexicon) for row in rows)

    some = lexicon.everyday[::2]
    assert boards_with_cat(Lexicon.of(some, some)) > 0
    assert boards_with_cat(Lexicon.of(some, some, forbidden=["cat"])) == 0


@pytest.mark.kernels
def test_cubes_of_one_letter_are_refused_when_they_make_too_many_paths():
    order = with_rules(GAME.order(5), cubes=["aaaaaa"] * 25, max_repeats=25)
    with pytest.raises(InputError, match="too many paths"):
        search_rows(order, Lexicon.of(["a" * 25], []), range(1))


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (GAME.order(3), "4x4 and 5x5, not 3x3"),
        (GAME.order(4, "expert"), "easy, medium or hard"),
        (GAME.order(4, min_words=10**7), "--min-words must be a whole number from 0 to 1,000,000"),
        (GAME.order(4, min_words=90, max_words=80), "--min-words is 90, but --max-words is 80"),
        (GAME.order(4, max_words=20), "at least 32 everyday words, but --max-words is 20"),
        (GAME.order(4, "hard", min_everyday=60), "hard boards have at most 49"),
        (GAME.order(4, "easy", max_everyday=60), "easy boards have at least 70"),
        (GAME.order(4, min_longest=18), "No word of 18 letters fits"),
        (GAME.order(4, min_longest=17), "No everyday word has 17 letters"),
    ],
)
def test_a_bad_order_is_refused_at_once(order, cause):
    with pytest.raises(InputError, match=cause):
        GAME.generator.plan(order, OWN_LIST)
