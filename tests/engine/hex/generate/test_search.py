import gzip
import hashlib
import json
from collections import Counter

import numpy as np
import pytest

from puzzlemill.engine.errors import UnfitBoardError
from puzzlemill.engine.hex.board import move_key
from puzzlemill.engine.hex.game import GAME
from puzzlemill.engine.hex.generate.fairness import clearly_out, has_quick_win
from puzzlemill.engine.hex.generate.letters import deal
from puzzlemill.engine.hex.recipe import read_recipe
from puzzlemill.engine.hex.solve.compiled.tracing import dictionary_of
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.hex.boards import first_rows, kernels_on, order, plain_on, stream

RECIPE = read_recipe(GAME.recipe)


def test_golden_rows(fair_rows, puzzles):
    """If this fails, rows have changed for the same seed: raise `generator_version`."""
    rows = [*fair_rows, *puzzles[2], *puzzles[3]]
    digest = hashlib.sha256(json.dumps(rows, sort_keys=True).encode()).hexdigest()
    assert (GAME.generator.version, digest[:16]) == (1, "c191575899305349")


def test_the_standard_recipe_is_at_least_as_strict_as_the_promise():
    assert RECIPE.fair.games >= 16
    assert RECIPE.fair.max_margin <= 25
    assert RECIPE.fair.max_draws <= 35


def test_rows_pass_the_checker(fair_order, fair_rows, puzzles, made_up):
    assert [GAME.checker.check(row, fair_order, made_up) for row in fair_rows] == [[], []]
    for target, rows in (order(7, 2), puzzles[2]), (order(9, 3), puzzles[3]):
        assert [GAME.checker.check(row, target, made_up) for row in rows] == [[]] * len(rows)


@pytest.mark.parametrize("win_in", [2, 3])
def test_english_puzzles_are_proved_again_and_are_small(win_in, english):
    (row,) = first_rows(order(9, win_in), english, 1)
    assert GAME.checker.check(row, order(9, win_in), english) == []
    played = GAME.presenter.play(row["board"], english, GAME.recipe)
    assert played["puzzle"] == {"win_in": win_in, "tree": json.loads(row["tree"])}
    assert len(gzip.compress(json.dumps(played).encode())) < 20_000
    assert set(GAME.presenter.featured_words(row)) <= set(played["everyday"]) < set(played["words"])


def test_a_tree_answers_every_try_at_every_depth(puzzles, made_up):
    for row in puzzles[2] + puzzles[3]:
        traced, turn = kernels_on(row["board"], made_up)
        waiting = [(turn, json.loads(row["tree"]))]
        for turn, node in waiting:
            wins = {win["key"]: win for win in node["wins"]}
            wrong = {key for group in node["refutations"] for key in group["tries"]}
            for move in traced.legal_moves(turn):
                key, after = move_key(traced.path(move)), traced.after(turn, move)
                assert (key in wrong) == (key not in wins and node["left"] > 1)
                solved = key in wins and wins[key]["next"] is None
                assert solved == (traced.status(after) == row["to_move"])
                if key in wins and not solved:
                    reply = traced.move_at(wins[key]["reply"])
                    waiting.append((traced.after(after, reply), wins[key]["next"]))
        assert len(waiting) >= row["win_in"]
        assert len(row["answer"]) >= RECIPE.min_letters


def test_every_attempt_is_counted_once(made_up):
    meter = np.zeros(1, np.int64)
    columns, rejections = GAME.generator.search(order(7, 2), made_up, 2**64 - 1, range(3), meter)
    assert columns["candidate"]
    assert meter[0] == rejections.sum() + len(columns["board"])
    assert [rejections[n].sum() + 1 for n in columns["candidate"]] == columns["attempts"]


def test_a_forbidden_word_is_redrawn(english):
    lexicon = Lexicon.of(english.words, english.everyday, forbidden=["cat", "ate"])
    dealer, traced = stream("forbidden"), Counter()
    for words in english, lexicon:
        for _ in range(15):
            plain, _ = plain_on(deal(7, RECIPE.deal, dictionary_of(words), dealer).letters, words)
            assert all(plain.through)
            traced[words] += len(list(plain.traces(["ate", "cat"])))
    assert traced[english] > 5
    assert traced[lexicon] == 0


@pytest.mark.parametrize(
    ("words", "reason"),
    [(["zzz"], "dead_tiles"), (["a" * n for n in range(1, 50)], "too_rich")],
    ids=["dead_tiles", "too_rich"],
)
def test_a_hopeless_list_is_rejected_by_name(words, reason):
    only_a = dict.fromkeys(GAME.recipe["letters"], 0) | {"a": 1}
    batch = GAME.generator.search(order(7, letters=only_a), Lexicon.of(words, words), 1, range(1))
    assert batch.columns["board"] == []
    assert [
        name for name, n in zip(GAME.generator.rejections, batch.rejections[0], strict=True) if n
    ] == [reason]


@pytest.mark.parametrize(
    ("blue", "red", "draw", "verdict"),
    [
        (1, 0, 0, None),
        (0, 0, 1, "drawish"),
        (5, 0, 0, "unbalanced"),
        (0, 5, 0, "unbalanced"),
        (12, 6, 6, None),
        (68, 44, 48, None),
        (69, 44, 47, "unbalanced"),
        (56, 55, 49, "drawish"),
    ],
)
def test_testing_stops_early_only_when_a_board_is_well_out(blue, red, draw, verdict):
    limits = RECIPE.fair._replace(games=160, max_margin=15, max_draws=30, doubt=12)
    assert clearly_out(Counter(blue=blue, red=red, draw=draw), limits) == verdict


def test_a_quick_win_for_either_side_is_seen():
    lexicon = Lexicon.of(["stone"], [])
    assert has_quick_win(kernels_on("sxxxx/txxxx/oxxxx/nxxxx/exxxx", lexicon)[0])
    assert has_quick_win(kernels_on("stone/xxxxx/stone/xxxxx/xxxxx", lexicon)[0])
    assert not has_quick_win(kernels_on("stone/xxxxx/xxxxx/xxxxx/xxxxx", lexicon)[0])


def test_measuring_an_opening_gives_no_record(fair_rows, made_up):
    measured_order, row = GAME.solver.grade(fair_rows[0]["board"], made_up, GAME.recipe)
    assert measured_order == GAME.order(9)
    assert row["games"] is row["record"] is None
    assert row["moves"] == fair_rows[0]["moves"]
    assert GAME.checker.check(row, measured_order, made_up) == []
    assert GAME.presenter.play(row["board"], made_up, GAME.recipe)["puzzle"] is None


A = "/".join(["aaaaa"] * 5)
TWO_WAYS = "..B../..B../...../...../....."


@pytest.mark.parametrize(
    ("board", "message"),
    [
        (A.replace("a", "x", 1), "No word can be traced through a1"),
        (A.replace("aaa", "cat", 1), "forbidden word can be traced on"),
        (A.replace("a", "o"), "win within two words"),
        (f"{A}:{TWO_WAYS}", "must say who moves"),
        (f"{A}:B..../B..../B..../B..../B....:r", "already over"),
        (f"{A}:B..../B..../B..../B..../.....:b", "wins at once"),
        (f"{A}:..B../..B../..B../...../.....:b", "more than one first move"),
        (f"{A}:R..../...../...../...../.....:b", "nothing forces a win in 3"),
        (f"{A[:18]}aiiaa/aiiia:..B../..B../..B../.R.R./.....:b", "everyday words do not"),
    ],
)
def test_unfit_boards_are_refused_with_the_reason(board, message):
    lexicon = Lexicon.of(["a", "i", "ooo"], ["a", "ooo"], forbidden=["cat"])
    with pytest.raises(UnfitBoardError, match=message):
        GAME.solver.grade(board, lexicon, GAME.recipe)


@pytest.mark.parametrize(
    ("wanted", "message"),
    [
        (order(4), "sizes 5 to 11"),
        (order(12), "sizes 5 to 11"),
        (order(9, 4), "2 or 3 words"),
        (GAME.order(9, win_in=0), "2 or 3 words"),
        (GAME.order(9, "hard"), "no difficulties"),
        (GAME.order(9, theme=["cat"]), "no option called 'theme'"),
        (order(9, letters__e=-1), "letters.e must be a whole number"),
        (order(9, letters=dict.fromkeys(GAME.recipe["letters"], 0)), "weight above 0"),
        (order(9, fair={}), "has no fair.games"),
        (order(9, fair__games=15), "fair.games must be a whole number from 16"),
        (order(9, fair__max_draws=0.3), "fair.max_draws"),
        (order(9, deal__redraws=True), "deal.redraws"),
        (order(9, puzzles__bot="expert"), "one of easy, medium, hard"),
        (order(9, bots__hard__widths=[]), "bots.hard.widths"),
        (order(9, bots__hard__widths=[33]), "bots.hard.widths"),
        (order(9, bots__hard__widths=[20, 20, 20]), "product"),
        (order(9, bots__easy__noise=0), "bots.easy.noise"),
        (order(9, bots__easy__everyday_only=1), "true or false"),
    ],
)
def test_bad_orders_are_refused_in_planning(target, message, made_up):
    with pytest.raises(InputError, match=message):
        GAME.generator.plan(target, made_up)
