import csv
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill.engine.errors import UnfitBoardError
from puzzlemill.engine.grid.benchmarks import classic_scorer, dice_boards
from puzzlemill.engine.grid.board import SIZES, board_of, neighbours, size_of, tiles_of
from puzzlemill.engine.grid.checker.rules import traced_words
from puzzlemill.engine.grid.game import GAME
from puzzlemill.engine.grid.scoring import total_points
from puzzlemill.engine.grid.solve import paths, tracer
from puzzlemill.engine.grid.solve.solver import _contents_word_by_word, contents_of
from puzzlemill.engine.grid.solve.tables import encode, tables_for, touching_masks
from puzzlemill.engine.kernels.plain import run_plainly
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.grid.support import solve

REFERENCE = Path(__file__).parents[5] / "shared/reference"
DENSEST = ["pers/latg/sine/ters", "sepes/dsrac/ietil/manes/ligdr"]


@st.composite
def puzzles(draw):
    """Few letters, so that words share prefixes, repeat tiles and have many paths."""
    size = draw(st.sampled_from(SIZES))
    tiles = draw(st.text("aequz", min_size=size**2, max_size=size**2))
    word = st.lists(st.sampled_from(["a", "e", "qu", "q", "u", "z"]), min_size=1, max_size=6)
    words = draw(st.lists(word.map("".join), max_size=40))
    forbidden = draw(st.lists(word.map("".join), max_size=2))
    return size, tiles, Lexicon.of(words, words[::2], forbidden=forbidden)


@pytest.mark.kernels
@settings(max_examples=200)
@given(puzzles())
def test_the_kernels_agree_with_the_checker(puzzle):
    size, tiles, lexicon = puzzle
    words, everyday, forbidden, live_cells, points, *_ = traced_words(tiles, size, lexicon)
    dead = [cell for cell in range(size**2) if not live_cells >> cell & 1]
    assert points == total_points(words)
    expected = (words, everyday, forbidden, dead)
    assert contents_of(board_of(tiles), lexicon) == expected
    assert _contents_word_by_word(board_of(tiles), lexicon) == expected
    assert classic_scorer(lexicon)([tiles, tiles]) == [total_points(words, "classic")] * 2


@pytest.mark.kernels
@pytest.mark.parametrize("board", DENSEST)
def test_the_densest_boards_give_every_word_with_a_true_path(board, lexicon):
    solved, tiles = solve(board, lexicon, paths=True), tiles_of(board)
    assert solved.words == traced_words(tiles, solved.size, lexicon).words
    assert list(solved.paths) == solved.words
    for word, path in solved.paths.items():
        assert "".join(tiles[cell] for cell in path) == word
        assert len(set(path)) == len(path)
        assert all(b in neighbours(solved.size)[a] for a, b in pairwise(path))


@pytest.mark.slow
@pytest.mark.skipif(not REFERENCE.is_dir(), reason="needs the published Boggle scores")
def test_all_published_boggle_scores():
    lexicon = Lexicon.of((REFERENCE / "enable2k.txt").read_text().split(), [])
    with (REFERENCE / "boggle-scores.tsv").open() as file:
        published = list(csv.DictReader(file, delimiter="\t"))
    assert len(published) == 1_018
    for row in published:
        solved = solve(GAME.parse(row["board"]), lexicon, scoring="classic")
        assert solved.points == int(row["score"]), row


@pytest.mark.parametrize(
    "board", ["cat/dog/rsq", "stre/aqlo/pind/egst", "strea/aqlon/pindt/egste/railm"]
)
def test_the_tracer_for_older_cpus_finds_the_same_words(board, lexicon):
    """It runs uncompiled here. The next test compiles it for such a CPU."""
    size, tables, work = size_of(board), tables_for(lexicon), tracer.scratch()
    (tiles,) = encode([board], size * size, lexicon.alphabet)
    hits = run_plainly(tracer._trace_singly.py_func)(
        tiles, touching_masks(size), tables.nodes, work
    )
    numbers = set(tables.word_at[work[tracer.HIT_NODE :][:hits]].tolist())
    found = sorted(lexicon.words[number] for number in numbers if number < len(lexicon.words))
    assert found == GAME.solver.words_on(board, lexicon)


@pytest.mark.slow
def test_a_cpu_without_avx2_finds_the_same_words(lexicon):
    boards = [*DENSEST, "cat/dog/rsq", *map(board_of, dice_boards(4, 20) + dice_boards(5, 20))]
    script = """
import json, sys
from numba import config
from puzzlemill.engine.grid.game import GAME
from puzzlemill.wordlists.lexicon import Lexicon
from tests.lexicons import builtin_lexicon
endless = Lexicon.of(["aaa", "a" * 16], [])
assert GAME.solver.words_on("aaaa/aaaa/aaaa/aaaa", endless) == ["aaa", "a" * 16]
words = [GAME.solver.words_on(board, builtin_lexicon("grid")) for board in sys.argv[1:]]
print(json.dumps([[config.CPU_NAME, config.CPU_FEATURES], words]))
"""
    environment = {**os.environ, "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    output = subprocess.check_output([sys.executable, "-c", script, *boards], env=environment)
    cpu, words = json.loads(output)
    assert cpu == ["generic", ""]
    assert words == [GAME.solver.words_on(board, lexicon) for board in boards]


@pytest.mark.kernels
@pytest.mark.parametrize(("tile", "size"), list(product(["a", "qu"], SIZES)))
def test_a_board_of_one_letter_with_words_of_every_length_is_solved(tile, size):
    words = [tile * count for count in range(1, 40)]
    solved = solve(board_of(tile[0] * size**2), Lexicon.of(words, words), paths=True)
    assert solved.words == [word for word in words[: size**2] if len(word) >= 3]
    assert solved.dead_tiles == []
    assert sorted(solved.paths[tile * size**2]) == list(range(size**2))


@pytest.mark.kernels
def test_a_board_that_neither_search_can_finish_is_refused(monkeypatch):
    monkeypatch.setattr(paths, "MAX_STEPS", 20_000)
    lexicon = Lexicon.of(["a" * 20 + "bcb"], [])
    board = "bcaaa/aaaaa/aaaaa/aaaaa/aaaab"
    with pytest.raises(InputError, match="too many paths"):
        solve(board, lexicon)
    with pytest.raises(InputError, match="too many paths"):
        classic_scorer(lexicon)([tiles_of(board)])


def test_qu_is_one_tile_and_two_letters():
    solved = solve("qie/xat/xxx", Lexicon.of(["quiet", "qua", "qat", "qi", "at"], []))
    assert (solved.words, solved.points) == (["qua", "quiet"], 1 + 4)


def test_a_size_with_no_rule_is_neither_valid_nor_invalid(lexicon):
    solved = solve("cat/dog/rsz", lexicon)
    assert (solved.valid, solved.difficulty, solved.reasons) == (None, None, [])
    with pytest.raises(UnfitBoardError, match="4x4 and 5x5"):
        GAME.solver.grade("cat/dog/rsz", lexicon, GAME.recipe)


def test_every_reason_for_failing_validation_is_given():
    lexicon = Lexicon.of(["tea", "eat"], ["tea"], forbidden=["cat"])
    solved = solve("catx/xexx/xxxx/xxxx", lexicon)
    assert (solved.valid, solved.difficulty) == (False, None)
    assert solved.reasons == [
        "X is on 12 tiles, and the limit is 3",
        "A blocked word can be traced: c*t",
        "Too few everyday words: 1 of the 32 needed",
        "No everyday word has 6 letters or more",
    ]
    assert solved.words == ["eat", "tea"]
    assert solved.dead_tiles == [0, 3, 4, *range(6, 16)]
    with pytest.raises(UnfitBoardError, match="Too few everyday words"):
        GAME.solver.grade(solved.board, lexicon, GAME.recipe)


def test_threads_do_not_disturb_each_other(lexicon):
    boards = DENSEST * 40
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda board: GAME.solver.words_on(board, lexicon), boards))
    assert found == [GAME.solver.words_on(board, lexicon) for board in DENSEST] * 40
