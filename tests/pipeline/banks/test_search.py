from dataclasses import replace
from itertools import islice

import pytest

from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.banks import checkpoint, search
from puzzlemill.pipeline.banks.bank import open_bank
from puzzlemill.pipeline.banks.search import Watcher
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.workers import Workers
from puzzlemill.wordlists.errors import InputError
from tests.banks import grid_bank, rows_of
from tests.lexicons import builtin_lexicon

GRID = game_named("grid")


@pytest.fixture
def few_boards():
    """An order with only three puzzles in it: where one E lies among fifteen Ts."""
    rules = {"cubes": ["eeeeee"] + ["tttttt"] * 15, "min_everyday": 0, "min_longest": 0}
    recipe = GRID.recipe | {"4x4": GRID.recipe["4x4"] | rules | {"max_repeats": 16}}
    return replace(GRID.order(4), recipe=recipe)


class Interrupter(Watcher):
    def __init__(self, after=None):
        self.after = after

    def started(self, search):
        self.resumed_from = search.count

    def advanced(self, search):
        if self.after and search.count >= self.after:
            raise KeyboardInterrupt


def test_workers_and_batch_size_leave_no_trace_in_the_file(tmp_path, monkeypatch):
    alone = grid_bank(tmp_path / "alone.parquet", 400)
    monkeypatch.setattr(search, "_MAX_BATCH", 77)
    shared = grid_bank(tmp_path / "shared.parquet", 400, workers=Workers(2))
    chopped = grid_bank(tmp_path / "chopped.parquet", 400)
    assert alone.path.read_bytes() == shared.path.read_bytes() == chopped.path.read_bytes()


def test_raising_the_count_extends_a_bank_to_what_one_run_gives(tmp_path):
    short = rows_of(grid_bank(tmp_path / "bank.parquet", 40))
    watcher = Interrupter()
    extended = grid_bank(tmp_path / "bank.parquet", 100, watcher=watcher)
    assert watcher.resumed_from == 40
    assert rows_of(extended, 0, 40) == short
    assert extended.path.read_bytes() == grid_bank(tmp_path / "one.parquet", 100).path.read_bytes()


def test_a_smaller_count_never_shrinks_a_bank(tmp_path):
    before = grid_bank(tmp_path / "bank.parquet", 40).path.read_bytes()
    assert grid_bank(tmp_path / "bank.parquet", 5, force=True).path.read_bytes() == before


def test_other_settings_replace_a_bank_only_by_force(tmp_path):
    path = tmp_path / "bank.parquet"
    before = grid_bank(path, 10).path.read_bytes()
    with pytest.raises(InputError, match=r"made with seed 1\. Add --force"):
        grid_bank(path, 10, seed=2)
    assert path.read_bytes() == before
    assert grid_bank(path, 3, seed=2, force=True).origin.seed == 2


def test_symmetric_repeats_are_dropped_and_a_spent_search_keeps_its_finds(tmp_path, few_boards):
    with pytest.raises(ShortfallError, match=r"Found 3 of 10 boards.*repeats an earlier board"):
        grid_bank(tmp_path / "bank.parquet", 10, order=few_boards)
    bank = open_bank(tmp_path / "bank.parquet")
    assert bank.count == 3
    assert bank.rejections["duplicate"] == bank.candidates - 3


def test_a_search_that_falls_short_replaces_nothing(tmp_path, few_boards):
    before = grid_bank(tmp_path / "bank.parquet", 10).path.read_bytes()
    with pytest.raises(ShortfallError, match=r"bank-partial\.parquet"):
        grid_bank(tmp_path / "bank.parquet", 10, order=few_boards, force=True)
    assert (tmp_path / "bank.parquet").read_bytes() == before
    assert open_bank(tmp_path / "bank-partial.parquet").count == 3


def test_rows_found_one_by_one_are_the_banks(tmp_path):
    found = search.found_boards(GRID.order(4), builtin_lexicon("grid"), 1)
    assert list(islice(found, 12)) == [
        row.board for row in grid_bank(tmp_path / "bank.parquet", 12).boards()
    ]


class TestCheckpoints:
    @pytest.fixture
    def path(self, tmp_path, monkeypatch):
        """A run for 200 boards, stopped with 120 of them saved in parts of 20."""
        monkeypatch.setattr(search, "_MAX_BATCH", 20)
        monkeypatch.setattr(checkpoint, "SECONDS_BETWEEN_SAVES", 0)
        path = tmp_path / "banks/bank.parquet"
        with pytest.raises(KeyboardInterrupt):
            grid_bank(path, 200, watcher=Interrupter(after=120))
        return path

    def finish(self, path, count, seed=1):
        """Finish as one run would have, and say where it resumed."""
        watcher, fresh = Interrupter(), path.parents[1] / f"{count}.parquet"
        grid_bank(path, count, seed, watcher=watcher)
        assert path.read_bytes() == grid_bank(fresh, count, seed).path.read_bytes()
        return watcher.resumed_from

    def test_the_same_call_carries_on_and_tidies_up(self, path):
        assert not path.exists()
        assert self.finish(path, 200) == 120
        assert list(path.parent.iterdir()) == [path]

    def test_a_shorter_run_in_between_loses_nothing(self, path):
        assert self.finish(path, 50) == 40
        assert self.finish(path, 200) == 120

    def test_another_seed_takes_none_of_the_rows(self, path):
        assert self.finish(path, 200, seed=2) == 0
