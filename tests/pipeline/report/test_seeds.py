"""Banks that differ only in seed are measured together."""

import pytest

from puzzlemill.pipeline.banks.bank import open_bank
from puzzlemill.pipeline.report.figures.evidence import Evidence
from puzzlemill.pipeline.report.games.chapters import chapter_of, find
from puzzlemill.pipeline.report.sections.seeds import Seeds
from puzzlemill.pipeline.report.statistics.estimates import Estimate, chance_of_spread
from tests.banks import grid_bank, rewrite, rows_of
from tests.pipeline.report.workspaces import GRID


def summary(banks):
    return Seeds("4x4", Evidence(banks, None).held("grid")["4x4"], chapter_of(GRID)).summary


def test_seeds_are_pooled_and_a_board_counts_once(tmp_path):
    one, two = (grid_bank(tmp_path / f"{seed}.parquet", 20, seed) for seed in (1, 2))
    distinct = rows_of(one) + rows_of(two)
    rewrite(two.path, lambda rows: rows.extend(rows_of(one)[:3]))
    banks = [one, open_bank(two.path), grid_bank(tmp_path / "shorter.parquet", 12, 1)]
    words = find(Evidence(banks, None)).of_game("grid").named("words")["4x4"].estimate
    assert (words.n, words.value) == (40, sum(row["word_count"] for row in distinct) / 40)
    assert summary(banks).endswith("40 boards. That leaves out 3 repeats. The seeds agree.")


def test_a_seed_that_stands_apart_is_named(tmp_path):
    one, two = (grid_bank(tmp_path / f"{seed}.parquet", 30, seed) for seed in (1, 2))
    rewrite(two.path, lambda rows: [row.update(points=row["points"] + 500) for row in rows])
    assert summary([one, open_bank(two.path)]).endswith("The seeds disagree on points.")


@pytest.mark.parametrize(("seeds", "point"), [(2, 3.841), (3, 5.991), (6, 11.070)])
def test_the_spread_is_held_to_the_chi_squared_table(seeds, point):
    values = [(point / 2) ** 0.5, -((point / 2) ** 0.5), *[0] * (seeds - 2)]
    chance = chance_of_spread([Estimate(value, 1) for value in values], Estimate(0, 1, 1))
    assert chance == pytest.approx(0.05, abs=1e-4)
