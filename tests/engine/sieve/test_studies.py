import msgspec
import pytest

from puzzlemill.engine.records import as_columns
from puzzlemill.engine.sieve.game import GAME
from puzzlemill.engine.sieve.generate.what_if_rates import count_what_ifs
from puzzlemill.engine.sieve.studies import WHAT_IF_TRIALS
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.sieve.support import english, sample

STUDIES = {study.name: study for study in GAME.studies}


def run_study(name, trials):
    study = STUDIES[name]
    no_banks = [lambda order, candidates: None] if study.searches else []
    rows = study.run(english(), GAME.recipe, 1, trials, *no_banks)
    assert msgspec.convert(msgspec.to_builtins(rows), list[study.row]) == rows
    return as_columns(study.row, rows)


@pytest.mark.kernels
def test_no_4x4_grid_needs_a_what_if_and_a_few_5x5_grids_do():
    assert sum(unique for size, _, unique in WHAT_IF_TRIALS if size == 4) == 19_097
    counts = run_study("sieve-what-ifs", range(20))
    assert counts["unique"] == [unique for _, _, unique in WHAT_IF_TRIALS[:20]]
    assert counts["what_if"][:13] == [0] * 13
    assert 1_500 < sum(counts["unique"][13:]) / sum(counts["what_if"][13:]) < 15_000
    assert all(
        grids > unique for grids, unique in zip(counts["grids"], counts["unique"], strict=True)
    )


def test_a_count_of_what_ifs_with_a_hopeless_list_ends():
    hopeless = Lexicon.of(["cat"], ["cat"])
    assert count_what_ifs(GAME.order(5, "hard"), hopeless, 1, 0, 10) == (0, 0, 0)


def test_the_recount_takes_each_banks_own_boards_however_it_is_cut():
    whole = run_study("sieve-recount", range(198, 203))
    assert whole["board"][2:] == [row.board for row in sample(4, "medium")[:3]]
    assert whole["board"][:2] == run_study("sieve-recount", range(198, 200))["board"]
    assert (whole["solutions"], whole["agrees"]) == ([1] * 5, [True] * 5)


def test_the_worked_boards_have_the_facts_in_the_rules():
    worked = run_study("sieve-worked-boards", range(2))
    assert worked["difficulty"] == ["medium", "hard"]
    assert (worked["open_lines"][0], worked["agreeing_lines"]) == (6, [6, 0])


def test_a_worked_board_that_the_word_lists_cannot_solve_has_no_measures():
    [row] = STUDIES["sieve-worked-boards"].run(
        Lexicon.of(["cat"], ["cat"]), GAME.recipe, 1, range(1)
    )
    assert (row.solutions, row.effort, row.open_lines) == (0, None, None)


def test_the_solver_and_the_checker_are_timed_on_the_same_answers(monkeypatch):
    monkeypatch.setattr("puzzlemill.engine.sieve.benchmarks.SOLVED_PER_PRESET", 1)
    *searches, plain, compiled = GAME.benchmarks()
    assert compiled.baseline == plain.name
    assert compiled.prepare(english())() == plain.prepare(english())()
    assert searches[0].prepare(english())().counts.keys() == {"boards", "grids"}
