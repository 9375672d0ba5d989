from collections import Counter
from itertools import product
from statistics import mean, median

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill.engine.sieve.game import GAME
from puzzlemill.engine.sieve.generate import planning
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon
from tests.cli import run
from tests.engine.sieve.support import (
    PRESETS,
    changed_order,
    english,
    invented,
    rows_of,
    sample,
    search,
)

GOLDEN = {
    1: [
        ("naiosnt/ntraiio/ltrsorr/oiooori/ntslnra/anoiaae/ninnste:4464646:4556455", 1, 33.61),
        ("tetto/rttsi/oaesr/aolnt/ltotr:34433:43334", 28, 74.058),
        ("rlile/stirr/nlntn/sirer/orrtr:33333:33333", 706, 154.207),
        ("eretnl/aleioo/lnooal/inrnrt/elrllt/tlleel:343344:443343", 148, 272.523),
    ]
}


def assert_sound(rows, order, lexicon=None):
    assert rows
    for row in rows:
        assert GAME.checker.check(row, order, lexicon or english()) == []


def commonest_rejection(batch):
    return list(GAME.generator.rejections)[batch.rejections.sum(axis=0).argmax()]


@pytest.mark.kernels
@pytest.mark.parametrize(("size", "level"), PRESETS)
def test_every_preset_passes_the_plain_checker(size, level):
    rows = sample(size, level)
    assert [row.candidate for row in rows] == list(range(8 if level == "hard" else 16))
    assert_sound(rows, GAME.order(size, level))


@pytest.mark.kernels
@settings(max_examples=25)
@given(st.data())
def test_any_recipe_gives_sound_boards_and_accounts_for_its_grids(data):
    size, level = data.draw(st.sampled_from([p for p in PRESETS if p[1] != "hard"]))
    clues = sorted(data.draw(st.integers(3, min(size - 1, 5))) for _ in range(2))
    order = changed_order(
        size,
        level,
        clues=GAME.recipe[level]["clues"] | {f"{size}x{size}": clues},
        filler=data.draw(st.sampled_from(["frequency", "decoy"])),
        fills_per_layout=data.draw(st.sampled_from([1, 6, 16, 40])),
        word_tries=data.draw(st.sampled_from([30, 300])),
    )
    meter = np.zeros(1, np.int64)
    batch = GAME.generator.search(
        order, english(), data.draw(st.integers(0, 2**64 - 1)), range(1), meter
    )
    rows = rows_of(batch)
    assert meter[0] == batch.rejections[:, 1:].sum() + len(rows)
    for row in rows:
        assert (row.attempts, row.layouts - row.laid) == (meter[0], batch.rejections[0, 0])
        assert GAME.checker.check(row, order, english()) == []


def test_rows_change_only_with_the_generator_version():
    """If this fails on purpose, raise the generator's `version` and write the new rows here."""
    orders = [GAME.order(7, "easy"), GAME.order(5, "medium"), GAME.order(5, "hard")]
    orders.append(GAME.order(6, "hard", search="directed"))
    rows = [search(order, 1, invented(), seed=9007199254740993)[0] for order in orders]
    found = [(row.board, row.attempts, row.effort) for row in rows]
    assert found == GOLDEN[GAME.generator.version]


@pytest.mark.parametrize(
    "order",
    [GAME.order(7, "medium"), GAME.order(5, "hard"), GAME.order(7, "hard", search="directed")],
)
def test_a_candidate_is_the_same_in_any_batch(order):
    alone = [
        rows_of(GAME.generator.search(order, english(), 1, range(i, i + 1)))[0] for i in range(6)
    ]
    assert search(order, 6) == alone
    assert search(order, 1, seed=2) != alone[:1]


@pytest.mark.parametrize("size", [5, 6, 7, 8])
def test_effort_rises_with_the_level(size):
    efforts = [[row.effort for row in sample(size, level)] for level in ("easy", "medium", "hard")]
    assert median(efforts[0]) < median(efforts[1]) < median(efforts[2])
    assert all(len(set(scores)) >= 0.9 * len(scores) for scores in efforts)


def test_masks_are_drawn_evenly():
    """Each of the 24 ways to drop one cell a line is as likely, by a chi-squared test."""
    solutions = [row.solution for row in search(GAME.order(4, "easy"), 4800)]
    counts = Counter(solutions)
    assert len(counts) == 24
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 60


def test_decoys_make_more_readings_than_letters_drawn_by_frequency():
    plain, decoys = (
        mean(row.readings_per_line for row in search(changed_order(5, "easy", filler=rule), 100))
        for rule in ("frequency", "decoy")
    )
    assert decoys > plain + 0.4


@pytest.mark.kernels
@pytest.mark.parametrize("size", [5, 6, *(pytest.param(n, marks=pytest.mark.slow) for n in (7, 8))])
def test_directed_search_needs_far_fewer_grids(size):
    order = GAME.order(size, "hard", search="directed")
    rows = search(order, 30)
    assert_sound(rows, order)
    assert 3 * mean(r.attempts for r in rows) < mean(r.attempts for r in sample(size, "hard"))


def test_the_effort_filter_keeps_only_its_range():
    order = GAME.order(5, "medium", min_effort=60, max_effort=65)
    efforts = [row.effort for row in search(order, 20)]
    assert len(efforts) == 20
    assert 60 <= min(efforts) < max(efforts) <= 65


@pytest.mark.kernels
@pytest.mark.parametrize(
    "order",
    [
        GAME.order(4, "easy", include=["cat", "dog"]),
        GAME.order(6, "easy", include=["cat"]),
        GAME.order(7, "medium", include=["flower", "rain"]),
        GAME.order(8, "hard", include=["garden"], search="directed"),
    ],
)
def test_included_words_are_hidden_in_rows_and_columns(order):
    rows = search(order, 12)
    assert_sound(rows, order)
    lines = {row.words.index(order.options["include"][0]) for row in rows}
    assert min(lines) < order.size <= max(lines)


@pytest.mark.kernels
def test_no_line_shows_or_reads_a_forbidden_word():
    lexicon = Lexicon.of(english().words, english().everyday, forbidden=["ate", "es", "rate"])
    order = GAME.order(5, "medium")
    batch = GAME.generator.search(order, lexicon, 1, range(40))
    assert_sound(rows_of(batch), order, lexicon)
    assert batch.rejections[:, list(GAME.generator.rejections).index("forbidden_word")].sum() > 0
    assert not any("es" in row.board for row in rows_of(batch))


@pytest.mark.kernels
@pytest.mark.parametrize("count", [0, 1, 50])
def test_a_tiny_list_gives_no_board_and_says_why(count):
    words = english().everyday[::100][:count]
    batch = GAME.generator.search(GAME.order(8, "easy"), Lexicon.of(words, words), 1, range(2))
    assert (rows_of(batch), commonest_rejection(batch)) == ([], "no_layout")


@pytest.mark.kernels
@pytest.mark.parametrize("size", [5, pytest.param(8, marks=pytest.mark.slow)])
def test_a_list_in_which_everything_is_a_word_gives_no_board(size):
    words = ["".join(letters) for length in (3, 4) for letters in product("abcd", repeat=length)]
    order = changed_order(size, "hard", fills_per_layout=1)
    batch = GAME.generator.search(order, Lexicon.of(words, words), 1, range(1))
    assert (rows_of(batch), commonest_rejection(batch)) == ([], "unfinished")


def test_an_impossible_filter_stops_and_names_the_commonest_rejection(tmp_path, monkeypatch):
    monkeypatch.setattr(planning, "PATIENCE", 1)
    options = "--size", 4, "--difficulty", "easy", "--min-effort", 999, "--jobs", 1
    result = run("generate", "sieve", *options, "--count", 2, "--dir", tmp_path)
    assert result.code == 1
    assert GAME.generator.rejections["effort"] in result.err


@pytest.mark.parametrize(
    ("order", "message"),
    [
        (GAME.order(4, "hard"), "No 4x4 board is Hard"),
        (GAME.order(9, "easy"), "sizes are 4 to 8"),
        (GAME.order(5), "needs a difficulty"),
        (GAME.order(5, "easy", search="directed"), "Hard boards only"),
        (GAME.order(5, "easy", min_effort=9, max_effort=8), "above"),
        (GAME.order(5, "easy", include=["house"]), "has 5 letters.* Try --size 6"),
        (GAME.order(5, "easy", include=["xqz"]), "not in the dictionary"),
        (GAME.order(5, "easy", include=["qoph"]), "everyday words"),
        (GAME.order(5, "easy", include=["cat", "cat"]), "twice"),
        (GAME.order(4, "easy", include=list("abcdefghi")), "hides 8 words"),
        (changed_order(5, "easy", filler="random"), "easy.filler"),
        (changed_order(5, "easy", word_tries=9), "at least 10"),
    ],
)
def test_a_bad_order_is_refused_with_the_reason(order, message):
    with pytest.raises(InputError, match=message):
        GAME.generator.plan(order, english())


@pytest.mark.parametrize("tier", ["unshown", "forbidden"])
def test_a_blocked_word_cannot_be_included(tier):
    lexicon = Lexicon.of(["cat"], ["cat"], **{tier: ["cat"]})
    with pytest.raises(InputError, match=r"CAT: it is blocked\."):
        GAME.generator.plan(GAME.order(5, "easy", include=["cat"]), lexicon)
