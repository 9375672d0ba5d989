import ast
from itertools import permutations
from operator import contains
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.engine.grid.checker import cubes, rows, rules
from puzzlemill.engine.grid.game import GAME
from puzzlemill.engine.grid.records import GridRow
from puzzlemill.engine.kernels.plain import run_plainly
from puzzlemill.engine.records import Row, as_json, columns_of
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.grid.support import search_rows, with_rules

ORDER = GAME.order(4)
OWN_COLUMNS = [column for column in GAME.columns if column not in columns_of(Row)]


@pytest.fixture(scope="module")
def row(lexicon):
    return next(row for row in search_rows(ORDER, lexicon, range(50)) if row.dead_tiles)


def faults(row, lexicon, order=ORDER, **changes):
    changed = msgspec.convert(as_json(row) | changes, GridRow)
    return "; ".join(GAME.checker.check(changed, order, lexicon))


@pytest.mark.parametrize(
    ("module", "allowed"),
    [
        (rules, "kernels.jit"),
        (cubes, "kernels.jit"),
        (rows, "order records grid.recipe grid.records grid.checker.rules grid.checker.cubes"),
    ],
    ids=["rules", "cubes", "rows"],
)
def test_the_checker_imports_nothing_from_the_solver_or_the_search(module, allowed):
    nodes = list(ast.walk(ast.parse(Path(module.__file__).read_text())))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    plain = {"re", "collections.abc", "functools", "typing", "numpy", "numpy.typing"}
    shapes = {f"puzzlemill.engine.{name}" for name in allowed.split()}
    assert modules <= plain | shapes | {"puzzlemill.wordlists.lexicon"}


@pytest.mark.parametrize("column", OWN_COLUMNS, ids=lambda column: column.name)
def test_a_changed_or_missing_value_is_caught_in_every_column(row, lexicon, column):
    value = getattr(row, column.name)
    changed = {"int": lambda: value + 1, "bool": lambda: not value, "text list": lambda: value[1:]}
    changed["float"] = changed["int"]
    assert faults(row, lexicon) == ""
    assert faults(row, lexicon, **{column.name: changed[column.type]()}).startswith(column.name)
    if column.name == "shaken":
        assert faults(row, lexicon, shaken=None).startswith("shaken")
    elif column.name == "effort":  # released banks lack it
        assert faults(row, lexicon, effort=None) == ""
    else:
        with pytest.raises(msgspec.ValidationError, match=column.name):
            faults(row, lexicon, **{column.name: None})


def test_a_tampered_word_list_is_described(row, lexicon):
    words = row.words
    assert faults(row, lexicon, words=words[1:]) == f"words lacks {words[0]}"
    assert faults(row, lexicon, words=[*words, "zzz"]) == "words should not have zzz"
    assert "twice" in faults(row, lexicon, words=[words[0], *words])
    assert "out of order" in faults(row, lexicon, words=words[::-1])


def test_a_wrong_difficulty_is_caught(row, lexicon):
    other = "easy" if row.difficulty == "hard" else "hard"
    assert faults(row, lexicon, difficulty=other).startswith("difficulty is")
    assert f"{other} was asked for" in faults(row, lexicon, GAME.order(4, other))


@pytest.mark.parametrize("board", ["", "abc/def/ghi", "STRE/AQLO/PIND/EGST", "a" * 19])
def test_a_malformed_board_is_caught(row, lexicon, board):
    assert faults(row, lexicon, board=board) == "the board is not 4 rows of 4 letters"


def test_another_board_is_caught(row, lexicon):
    assert "words lacks" in faults(row, lexicon, board="stre/aqlo/pind/egst")


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"max_repeats": 1}, "over the limit of 1"),
        ({"min_everyday": 999}, "fewer than 999"),
        ({"min_longest": 17}, "no everyday word has 17 letters"),
        ({"cubes": ["abcdef"] * 16}, "the cubes cannot show these tiles"),
    ],
)
def test_a_board_that_breaks_the_recipe_is_caught(row, lexicon, changes, fault):
    assert fault in faults(row, lexicon, with_rules(ORDER, **changes))


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"min_words": 999}, "word_count is under"),
        ({"max_words": 1}, "word_count is over"),
        ({"min_everyday": 999}, "everyday_count is under"),
        ({"max_everyday": 1}, "everyday_count is over"),
        ({"min_longest": 17}, "longest is under"),
        ({"no_dead_tiles": True}, "no dead tiles were asked for"),
        ({"include": ["zigzag"]}, "zigzag cannot be traced; shaken is True"),
    ],
)
def test_a_board_that_misses_its_order_is_caught(row, lexicon, options, fault):
    assert fault in faults(row, lexicon, GAME.order(4, **options))


def test_a_forbidden_word_is_caught(row):
    lexicon = Lexicon.of(row.words, row.everyday_words, forbidden=[row.words[0][::-1]])
    assert "a blocked word can be traced" in faults(row, lexicon)


@pytest.mark.kernels
@given(st.text("abcd", min_size=5, max_size=5), st.tuples(*[st.text("abcd", max_size=3)] * 5))
def test_tiles_need_a_cube_each(tiles, faces):
    some_order_fits = any(all(map(contains, order, tiles)) for order in permutations(faces))
    assert cubes.can_be_shaken(tiles, faces) == some_order_fits


def test_the_checker_gives_the_same_answers_uncompiled(row, monkeypatch):
    lexicon = Lexicon.of(row.words, row.everyday_words, forbidden=[row.words[0][::-1]])
    for module in rules, cubes:
        for name, value in vars(module).items():
            if hasattr(value, "py_func"):
                monkeypatch.setattr(module, name, run_plainly(value.py_func))
    rules._dictionary.cache_clear()
    assert faults(row, lexicon) == "a blocked word can be traced"


def test_a_board_with_endless_paths_is_a_fault_and_not_a_hang(row, monkeypatch):
    monkeypatch.setattr(rules, "MAX_STEPS", 10_000)
    lexicon = Lexicon.of(["a" * 16], [])
    assert "too many paths" in faults(row, lexicon, board="aaaa/aaaa/aaaa/aaaa")
