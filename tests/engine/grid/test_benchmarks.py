from puzzlemill.engine.grid import benchmarks
from puzzlemill.engine.grid.game import GAME
from puzzlemill.engine.grid.scoring import total_points
from tests.engine.grid.support import OWN_LIST


def test_the_solver_and_the_plain_checker_are_timed_on_the_same_work(monkeypatch):
    monkeypatch.setattr(benchmarks, "SOLVED_BOARDS", 200)
    monkeypatch.setattr(benchmarks, "SEARCHED_CANDIDATES", 20)
    plain, solver, search = GAME.benchmarks()[:3]
    assert solver.baseline == plain.name
    assert solver.prepare(OWN_LIST)() == plain.prepare(OWN_LIST)()
    assert search.prepare(OWN_LIST)().counts["shakes"] > 0


def test_a_race_scores_flat_boards_of_its_size_as_boggle_does():
    races = GAME.races(OWN_LIST, 20)
    assert [race.name for race in races] == ["grid 4x4", "grid 5x5"]
    for race, tiles in zip(races, (16, 25), strict=True):
        assert list(map(len, race.boards)) == [tiles] * 20
        found = [GAME.solver.words_on(GAME.parse(board), OWN_LIST) for board in race.boards]
        assert any(found)
        assert race.score(race.boards) == [total_points(words, "classic") for words in found]
