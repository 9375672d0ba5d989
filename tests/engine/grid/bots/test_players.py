from statistics import mean

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.engine.grid.bots.players import _play_round
from puzzlemill.engine.grid.game import GAME
from puzzlemill.engine.grid.recipe import LEVELS
from puzzlemill.engine.grid.records import GridPlay
from puzzlemill.engine.kernels.streams import new_stream, random_bits, start_stream
from puzzlemill.engine.records import as_json
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.grid.support import solve

BOARD = "stre/aqlo/pind/egst"
PUBLISHED = {"easy": (10, 15), "medium": (19, 33), "hard": (26, 58), "expert": (30, 90)}
UNFITTED_SEED = 3


@pytest.fixture(scope="module")
def scores(lexicon):
    """The studies' means, by size, level and column."""
    means = {}
    for size, study, count in zip((4, 5), GAME.studies, (1_000, 100), strict=True):
        boards = GAME.generator.search(
            GAME.order(size), lexicon, UNFITTED_SEED, range(count)
        ).columns["board"]
        rows = study.run(lexicon, GAME.recipe, UNFITTED_SEED, range(count), boards)
        numbers = [column.name for column in study.columns if column.type == "int"]
        for level in LEVELS:
            means[size, level] = {
                name: mean(getattr(row, name) for row in rows if row.level == level)
                for name in numbers
            }
    return means


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_matches_the_published_table_and_finds_more_on_5x5(scores, level):
    small, large = scores[4, level], scores[5, level]
    assert (small["words"], small["points"]) == pytest.approx(PUBLISHED[level], rel=0.05)
    assert large["words"] > small["words"]
    assert large["points"] > small["points"]


def test_only_the_higher_levels_know_rare_words(scores):
    assert [scores[4, level]["rare_words"] > 0 for level in LEVELS] == [False, False, True, True]


def test_expert_finds_about_half_of_the_long_words(scores):
    expert = scores[4, "expert"]
    assert 0.4 <= expert["long_words"] / expert["long_words_on_board"] <= 0.6


def test_expert_goes_for_long_words_first(lexicon):
    rounds = [solve(BOARD, lexicon, computer_seed=s).computer["expert"] for s in range(1, 50)]
    first = mean(len(word) for finds in rounds for _, word in finds[:5])
    last = mean(len(word) for finds in rounds for _, word in finds[-5:])
    assert first > last + 0.3


def test_a_round_is_distinct_words_of_the_board_in_time_order(lexicon):
    play = GAME.presenter.play(BOARD, lexicon, GAME.recipe)
    assert msgspec.convert(as_json(play), GridPlay) == play
    assert (play.size, play.seconds, list(play.computer)) == (4, 120, list(LEVELS))
    for finds in play.computer.values():
        times, words = zip(*finds, strict=True)
        assert 0 < times[0] < times[-1] < 120_000
        assert list(times) == sorted(set(times))
        assert len(set(words)) == len(words)
        assert set(words) <= set(play.words)


def test_a_board_and_a_seed_decide_the_round(lexicon):
    def rounds(board, seed):
        return solve(board, lexicon, computer=True, computer_seed=seed).computer

    assert rounds(BOARD, 1) == rounds(BOARD[::-1], 1) != rounds(BOARD, 2)


def test_unshown_words_score_but_are_never_played(lexicon):
    words = GAME.solver.words_on(BOARD, lexicon)
    play = GAME.presenter.play(BOARD, Lexicon.of(words, words, unshown=words[::2]), GAME.recipe)
    played = {word for finds in play.computer.values() for _, word in finds}
    assert play.words == words
    assert set() < played <= set(words[1::2]) == set(play.everyday)


def test_a_study_gives_the_same_rows_however_it_is_cut(lexicon):
    def points(trials):
        boards = [BOARD, "pers/latg/sine/ters", "xxxx/xxxx/xxxx/xxxx"]
        return [row.points for row in GAME.studies[0].run(lexicon, GAME.recipe, 1, trials, boards)]

    assert points(range(9)) == points(range(1)) + points(range(1, 9))
    assert points(range(2, 9)) == [0] * len(LEVELS)


def plain_round(words, round_ms, stream):
    def below(limit):
        return (int(random_bits(stream)) >> 32) * limit >> 32

    spotted = {n: weight for n, (chance, weight, _) in enumerate(words) if below(10_000) < chance}
    finds, time = [], 0
    while spotted:
        tickets = [word for word, weight in spotted.items() for _ in range(weight)]
        word = tickets[int(random_bits(stream)) % len(tickets)]
        del spotted[word]
        time += words[word][2] // 2 + below(words[word][2] + 1)
        finds.append([time, word])
    return [find for find in finds if find[0] < round_ms]


@pytest.mark.kernels
@given(
    st.lists(st.tuples(st.integers(0, 10_000), st.integers(1, 9), st.integers(100, 9_000))),
    st.integers(0, 2**64 - 1),
)
def test_the_kernel_agrees_with_its_plain_twin(words, key):
    stream, finds = new_stream(), np.empty((len(words), 2), np.int64)
    columns = np.array(words, np.int64).reshape(-1, 3).T.copy()
    count = _play_round(*columns, 10_000, stream, np.uint64(key), 1, finds)
    start_stream(stream, np.uint64(key), 1)
    assert finds[:count].tolist() == plain_round(words, 10_000, stream)
