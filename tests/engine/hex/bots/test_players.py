from collections import Counter
from statistics import mean

import pytest

from puzzlemill.engine.hex.board import COLOURS
from puzzlemill.engine.hex.bots.players import choose_move, play_game
from puzzlemill.engine.hex.game import GAME
from puzzlemill.engine.hex.generate.letters import deal
from puzzlemill.engine.hex.recipe import LEVELS, read_recipe
from puzzlemill.engine.hex.solve.compiled.tracing import dictionary_of
from puzzlemill.engine.hex.studies import FRESH_GAMES, RANDOM_PER_KEPT
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.hex.boards import kernels_on, rows_of, stream

RECIPE = read_recipe(GAME.recipe)
STUDIES = {study.name: study for study in GAME.studies}


def test_each_level_scores_60_per_cent_against_the_one_below(english):
    ladder = STUDIES["hex-ladder"]
    games = rows_of(ladder.run(english, GAME.recipe, 1, range(ladder.trials)))
    for level in LEVELS[1:]:
        own = [game for game in games if game["stronger"] == level]
        assert Counter(game["stronger_side"] for game in own) == {"blue": 100, "red": 100}
        points = [(g["result"] == g["stronger_side"]) + (g["result"] == "draw") / 2 for g in own]
        assert points == [game["score"] for game in own]
        assert mean(points) >= 0.6


@pytest.mark.parametrize("level", LEVELS)
def test_bots_keep_to_their_vocabulary(level, english):
    lexicon = Lexicon.of(english.words, english.everyday, english.words[::3])
    dealer, played = stream("vocabulary"), set()
    for _ in range(20):
        traced = deal(7, RECIPE.deal, dictionary_of(lexicon), dealer)
        game = play_game(traced, dict.fromkeys(COLOURS, RECIPE.bots[level]), dealer)
        played.update(map(traced.word, game.moves))
    assert not played & lexicon.unshown_set
    assert (played <= lexicon.everyday_set) == (level == "easy")


@pytest.mark.parametrize("level", LEVELS)
def test_bots_take_a_win_and_block_a_loss(level):
    lexicon = Lexicon.of(*[["a", "at", "cat"]] * 2)
    for mover in "br":
        board = f"xxxat/catxx/axxxx/xxxat/xxcat:B..../B..../...../B..../B....:{mover}"
        traced, turn = kernels_on(board, lexicon)
        for seed in range(20):
            assert 10 in traced.path(choose_move(traced, turn, RECIPE.bots[level], stream(seed)))


def test_the_hard_bot_solves_puzzles(puzzles, made_up):
    for row in puzzles[2]:
        traced, turn = kernels_on(row["board"], made_up)
        assert (
            traced.word(choose_move(traced, turn, RECIPE.bots["hard"], stream())) == row["answer"]
        )


def test_a_bot_that_knows_no_playable_word_runs_out_of_time():
    bots = {"blue": RECIPE.bots["easy"], "red": RECIPE.bots["hard"]}
    lexicon = Lexicon.of(["a"], [])
    assert play_game(kernels_on("a" * 25, lexicon)[0], bots, stream()) == ("red", [])
    assert play_game(kernels_on("axxxx" * 5, lexicon)[0], bots, stream()) == ("draw", [])


def test_the_fairness_study_plays_fresh_games_however_it_is_cut(fair_rows, made_up):
    study, row = STUDIES["hex-fresh-9x9"], fair_rows[0]

    def run(trials):
        return rows_of(study.run(made_up, GAME.recipe, 1, trials, [row["board"]]))

    games = run(range(study.trials))
    boards = Counter((game["group"], game["board"]) for game in games)
    assert [group for group, _ in boards] == ["kept"] + ["random"] * RANDOM_PER_KEPT
    assert set(boards.values()) == {FRESH_GAMES}
    assert games[0]["board"] == row["board"]
    assert run(range(1, 2)) == games[FRESH_GAMES : 2 * FRESH_GAMES]
    recorded = [len(game.split()) - 1 for game in row["record"]]
    assert [game["words"] for game in games[: len(recorded)]] != recorded
