from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.engine.sieve.game import GAME
from puzzlemill.engine.sieve.studies import Recount
from puzzlemill.pipeline.banks.generate import generate_bank
from puzzlemill.pipeline.banks.studies import StudyRun, open_study
from puzzlemill.pipeline.runtime.workers import Workers
from puzzlemill.pipeline.runtime.workspace import Workspace


def test_a_study_reads_its_boards_from_a_bank_only_if_that_has_them_all(tmp_path, monkeypatch):
    ruleset, order, workspace = (
        Ruleset.standard("sieve"),
        GAME.order(4, "easy"),
        Workspace(tmp_path),
    )
    [study] = (study for study in GAME.studies if study.searches)

    def bank(count, seed):
        path = tmp_path / f"{count}-{seed}.parquet"
        return generate_bank(path, order, ruleset.lexicon, count, seed)[0]

    def recount(*banks):
        StudyRun(ruleset, study, 1, 5, None, banks).run(workspace, Workers(1), lambda _: None)
        return open_study(workspace, study.name).rows(Recount)

    too_short, other_seed, fitting = bank(4, 1), bank(5, 2), bank(6, 1)
    searched = recount()
    assert len(searched) == 5
    assert recount(too_short, other_seed) == searched
    monkeypatch.setattr("puzzlemill.engine.sieve.generate.search.search", None)
    assert recount(too_short, other_seed, fitting) == searched
