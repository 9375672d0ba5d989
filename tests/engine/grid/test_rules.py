"""The rules fixture, which the browser's code is held to as well."""

import json
from itertools import pairwise
from pathlib import Path

import pytest

from puzzlemill.engine.grid.board import neighbours, size_of, tiles_of
from puzzlemill.engine.grid.checker.rules import traced_words
from puzzlemill.engine.grid.game import GAME
from puzzlemill.engine.grid.scoring import points_for
from puzzlemill.engine.grid.solve.paths import find_path
from puzzlemill.wordlists.lexicon import Lexicon

RULES = json.loads((Path(__file__).parents[2] / "fixtures/grid-rules.json").read_text())


def test_scores():
    for case in RULES["scores"]:
        assert points_for(len(case["word"])) == case["points"], case


def test_classic_scores():
    assert [points_for(n, "classic") for n in range(2, 11)] == [0, 1, 1, 2, 3, 5, 11, 11, 11]


def test_touching():
    for case in RULES["touching"]:
        assert list(neighbours(case["size"])[case["cell"]]) == case["neighbours"], case


@pytest.mark.parametrize("case", RULES["traces"], ids=lambda case: case["word"])
def test_the_kernel_the_path_finder_and_the_checker_all_trace_by_the_rules(case):
    board, word = case["board"], case["word"]
    lexicon = Lexicon.of([word], [])
    assert (word in GAME.solver.words_on(board, lexicon)) == case["traceable"]
    assert (find_path(board, word) is not None) == case["traceable"]
    assert (word in traced_words(tiles_of(board), size_of(board), lexicon).words) == case[
        "traceable"
    ]


def test_paths():
    for case in RULES["paths"]:
        board, cells = case["board"], case["cells"]
        touching = neighbours(size_of(board))
        is_path = len(set(cells)) == len(cells) and all(
            b in touching[a] for a, b in pairwise(cells)
        )
        assert is_path == (case["word"] is not None), case
        if is_path:
            assert find_path(board, case["word"]) == cells
