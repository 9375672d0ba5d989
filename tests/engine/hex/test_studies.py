from collections import Counter
from statistics import mean

from puzzlemill.engine.hex import studies
from puzzlemill.engine.hex.game import GAME
from puzzlemill.engine.hex.recipe import LEVELS
from puzzlemill.engine.hex.studies import RANDOM_PER_KEPT

FRESH_GAMES = 20
STUDIES = {study.name: study for study in GAME.studies}


def test_each_level_scores_60_per_cent_against_the_one_below(english):
    ladder = STUDIES["hex-ladder"]
    games = ladder.run(english, GAME.recipe, 1, range(ladder.trials))
    for level in LEVELS[1:]:
        own = [game for game in games if game.stronger == level]
        assert Counter(game.stronger_side for game in own) == {"blue": 100, "red": 100}
        points = [(g.result == g.stronger_side) + (g.result == "draw") / 2 for g in own]
        assert points == [game.score for game in own]
        assert mean(points) >= 0.6


def test_the_fairness_study_plays_fresh_games_however_it_is_cut(fair_rows, made_up, monkeypatch):
    monkeypatch.setattr(studies, "FRESH_GAMES", FRESH_GAMES)
    study, row = STUDIES["hex-fresh-9x9"], fair_rows[0]

    def run(trials):
        return study.run(made_up, GAME.recipe, 1, trials, [row.board])

    games = run(range(study.trials))
    boards = Counter((game.group, game.board) for game in games)
    assert [group for group, _ in boards] == ["kept"] + ["random"] * RANDOM_PER_KEPT
    assert set(boards.values()) == {FRESH_GAMES}
    assert games[0].board == row.board
    assert run(range(1, 2)) == games[FRESH_GAMES : 2 * FRESH_GAMES]
    recorded = [len(game.split()) - 1 for game in row.record]
    assert [game.words for game in games[: len(recorded)]] != recorded
