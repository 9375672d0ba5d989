"""What the pipeline relies on, held against every game."""

import re
from functools import cache
from importlib.util import find_spec

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.engine.records import as_json
from puzzlemill.engine.registry import GAME_NAMES, all_games
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.banks.columns import spelled
from puzzlemill.pipeline.banks.origin import Origin, is_standard_name
from puzzlemill.pipeline.banks.search import Search, run_candidates
from puzzlemill.pipeline.drawing.text import text_drawing
from puzzlemill.pipeline.runtime.workers import Workers
from puzzlemill.wordlists.errors import InputError
from tests.lexicons import bank_lexicon, builtin_lexicon

MODULES = """
    game board records recipe word_lists studies benchmarks
    solve.solver solve.grade solve.play generate.orders generate.search checker.rows checker.rules
"""

pytestmark = pytest.mark.parametrize("game", all_games(), ids=GAME_NAMES)


@cache
def first_rows(game):
    search = Search(game.generator.daily_orders[0], builtin_lexicon(game.name), 1)
    return [row for table in search.run(2, Workers(1)) for row in rows_in(table, game)]


def rows_in(table, game):
    return spelled(table, builtin_lexicon(game.name)).to_pylist()


def test_rows_have_the_declared_columns_and_pass_the_checker(game):
    order, lexicon = game.generator.daily_orders[0], builtin_lexicon(game.name)
    for row in first_rows(game):
        assert list(row) == [column.name for column in game.columns]
        assert set(game.presenter.headline_columns) <= set(row)
        assert re.fullmatch("[0-9a-f]{16}", row["id"])
        assert game.checker.check(msgspec.convert(row, game.row_type), order, lexicon) == []


def test_a_candidate_does_not_depend_on_its_neighbours(game):
    shared = game.generator.daily_orders[0], builtin_lexicon(game.name), 1, game.generator.version
    stop = first_rows(game)[1]["candidate"] + 1
    whole = run_candidates(*shared, range(stop), None)
    tail = run_candidates(*shared, range(stop - 1, stop), None)
    assert rows_in(whole.table, game) == first_rows(game)
    assert rows_in(tail.table, game) == first_rows(game)[1:]
    assert whole.rejections.shape == (stop, len(game.generator.rejections))
    assert tail.rejections.tolist() == whole.rejections[-1:].tolist()


def test_board_text_is_stable(game):
    for row in first_rows(game):
        board = row["board"]
        assert game.parse(board) == game.parse(f"  {board.upper()} ") == board
        assert game.board_id(game.canonical(board)) == row["id"]


def test_grading_a_banked_board_gives_its_row_again(game):
    lexicon = builtin_lexicon(game.name)
    for row in first_rows(game):
        order, measured = game.solver.grade(row["board"], lexicon, game.recipe)
        assert game.checker.check(measured, order, lexicon) == []
        known = {name: value for name, value in as_json(measured).items() if value is not None}
        assert known == {name: row[name] for name in known}


def test_a_board_can_be_solved_drawn_and_played(game):
    ruleset, row = Ruleset.standard(game.name), msgspec.convert(first_rows(game)[0], game.row_type)
    solved, played = ruleset.solve(row.board, {"explain": True}), ruleset.play(row.board)
    assert as_json(solved)["board"] == as_json(played)["board"] == row.board
    assert text_drawing(game.name).sections(solved)
    assert set(game.presenter.featured_words(row)) <= set(ruleset.words_on(row.board))


def test_it_has_the_same_modules_as_every_other_game(game):
    for module in MODULES.split():
        assert find_spec(f"puzzlemill.engine.{game.name}.{module}"), module


def test_standard_banks_have_standard_names_of_their_own(game):
    lexicon = bank_lexicon(game.name)
    names = [Origin.of(order, lexicon, 1).bank_name for order, _ in game.generator.standard_banks]
    assert len(set(names)) == len(names)
    assert all(map(is_standard_name, names))
    assert {study.bank for study in game.studies} <= {None, *names}


def test_a_bad_size_is_refused(game):
    for size in -1, 0, 2, 99:
        with pytest.raises(InputError):
            game.generator.plan(
                game.order(size, game.generator.daily_orders[0].difficulty),
                builtin_lexicon(game.name),
            )


@given(typed=st.text() | st.text("aeqQu/:.BR345 \n,", max_size=80))
def test_any_text_is_a_board_or_a_one_line_error(game, typed):
    try:
        outcome = game.parse(typed)
        assert game.parse(outcome) == outcome
    except InputError as error:
        outcome = str(error)
    assert "\n" not in outcome
