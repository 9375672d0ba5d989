import gzip
import hashlib
import json
from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

from puzzlemill.engine.hex.board import move_key
from puzzlemill.engine.hex.checker.rules import members
from puzzlemill.engine.hex.game import GAME
from puzzlemill.engine.hex.generate.fairness import clearly_out
from puzzlemill.engine.hex.generate.letters import deal
from puzzlemill.engine.hex.recipe import read_recipe
from puzzlemill.engine.hex.records import Rejection
from puzzlemill.engine.hex.solve.compiled.tracing import dictionary_of
from puzzlemill.engine.records import as_json
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.hex.boards import first_rows, kernels_on, order, plain_on, stream

RECIPE = read_recipe(GAME.recipe)


def test_golden_rows(fair_rows, puzzles):
    """If this fails, rows have changed for the same seed: raise the generator's `version`."""
    rows = [as_json(row) for row in (*fair_rows, *puzzles[2], *puzzles[3])]
    for row in rows:
        assert (row.pop("id"), row.pop("game")) == (GAME.board_id(row["board"]), "hex")
        assert row.pop("size") == row["board"].index("/")
    digest = hashlib.sha256(json.dumps(rows, sort_keys=True).encode()).hexdigest()
    assert (GAME.generator.version, digest[:16]) == (2, "bd68b031ddeb0fb2")


def test_the_standard_recipe_is_at_least_as_strict_as_the_promise():
    assert RECIPE.fair.games >= 16
    assert RECIPE.fair.max_margin <= 25
    assert RECIPE.fair.max_draws <= 35


def test_rows_pass_the_checker(fair_order, fair_rows, puzzles, made_up):
    assert [GAME.checker.check(row, fair_order, made_up) for row in fair_rows] == [[], []]
    for target, rows in (order(7, 2), puzzles[2]), (order(9, 3), puzzles[3]):
        assert [GAME.checker.check(row, target, made_up) for row in rows] == [[]] * len(rows)


@pytest.mark.parametrize("win_in", [2, pytest.param(3, marks=pytest.mark.slow)])
def test_english_puzzles_are_proved_again_and_are_small(win_in, english):
    (row,) = first_rows(order(9, win_in), english, 1)
    assert GAME.checker.check(row, order(9, win_in), english) == []
    played = GAME.presenter.play(row.board, english, GAME.recipe)
    assert as_json(played.puzzle) == {"win_in": win_in, "tree": json.loads(row.tree)}
    assert len(gzip.compress(json.dumps(as_json(played)).encode())) < 20_000
    assert set(GAME.presenter.featured_words(row)) <= set(played.everyday) < set(played.words)


def test_daily_puzzles_climb_and_never_lean_on_a_short_word(dailies, english):
    efforts = []
    for win_in, (target, rows) in enumerate(dailies, 1):
        efforts += sorted(row.effort for row in rows)
        for row in rows:
            assert GAME.checker.check(row, target, english) == []
            assert min(map(len, row.line[::2])) >= 3
            graded_order, graded = GAME.solver.grade(row.board, english, GAME.recipe)
            assert graded_order == GAME.order(target.size, win_in=win_in)
            assert graded == replace(row, candidate=None, attempts=None)
            assert all(plain_on(row.board, english)[0].through)
    assert efforts == sorted(efforts)


def test_a_defence_is_rare_only_if_no_everyday_word_holds(puzzles, made_up):
    rare = 0
    for row in puzzles[2]:
        (plain, state), tree = plain_on(row.board, made_up), json.loads(row.tree)
        assert row.line[1] in made_up.everyday_set
        for group in tree["refutations"]:
            if plain.read(group["reply"], state)[1] in made_up.everyday_set:
                continue
            for key in group["tries"]:
                rare += 1
                after = plain.play(state, plain.move_of[frozenset(map(int, key.split(",")))])
                for reply in members(after.legal & plain.everyday):
                    answered = plain.play(after, reply)
                    assert plain.can_win(answered, 1)
                    assert not answered.other.joined
    assert rare


def test_a_tree_answers_every_try_at_every_depth(puzzles, made_up):
    for row in puzzles[2] + puzzles[3]:
        traced, turn = kernels_on(row.board, made_up)
        waiting = [(turn, json.loads(row.tree))]
        for turn, node in waiting:
            wins = {win["key"]: win for win in node["wins"]}
            wrong = {key for group in node["refutations"] for key in group["tries"]}
            for move in traced.legal_moves(turn):
                key, after = move_key(traced.path(move)), traced.after(turn, move)
                assert (key in wrong) == (key not in wins and node["left"] > 1)
                solved = key in wins and wins[key]["next"] is None
                assert solved == (traced.status(after) == row.to_move)
                if key in wins and not solved:
                    reply = traced.move_at(wins[key]["reply"])
                    waiting.append((traced.after(after, reply), wins[key]["next"]))
        assert len(waiting) >= row.win_in
        assert len(row.answer) >= RECIPE.puzzles.min_letters


def test_every_attempt_is_counted_once(made_up):
    meter = np.zeros(1, np.int64)
    columns, rejections = GAME.generator.search(order(7, 2), made_up, 2**64 - 1, range(3), meter)
    assert columns["candidate"]
    assert meter[0] == rejections.sum() + len(columns["board"])
    assert [rejections[n].sum() + 1 for n in columns["candidate"]] == columns["attempts"]


def test_a_forbidden_word_is_redrawn(made_up):
    lexicon = made_up.barring({"cat", "ate"})
    dealer, traced = stream("forbidden"), Counter()
    for words in made_up, lexicon:
        for _ in range(15):
            plain, _ = plain_on(deal(7, RECIPE, dictionary_of(words), dealer).letters, words)
            assert all(plain.through)
            traced[words] += len(list(plain.traces(["ate", "cat"])))
    assert traced[made_up] > 5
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
        (0, 0, 1, None),
        (4, 0, 0, None),
        (1, 0, 4, Rejection.DRAWISH),
        (5, 0, 0, Rejection.UNBALANCED),
        (0, 5, 0, Rejection.UNBALANCED),
        (12, 6, 6, None),
        (68, 44, 48, None),
        (69, 44, 47, Rejection.UNBALANCED),
        (56, 55, 49, Rejection.DRAWISH),
    ],
)
def test_testing_stops_early_only_when_a_board_is_well_out(blue, red, draw, verdict):
    limits = replace(RECIPE.fair, games=160, max_margin=15, max_draws=30, doubt=12)
    assert clearly_out(Counter(blue=blue, red=red, draw=draw), limits) == verdict


@pytest.mark.slow
def test_a_board_whose_first_game_is_drawn_can_be_kept(fair_order, made_up):
    rows = first_rows(fair_order, made_up, 8)
    assert any(row.record[0].startswith("draw") for row in rows)
