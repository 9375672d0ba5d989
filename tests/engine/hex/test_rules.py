"""The kernels and the plain checker, each held to the fixtures that also bind the browser."""

import json
from pathlib import Path

import pytest

from puzzlemill.engine.hex.board import COLOURS, read_position
from puzzlemill.engine.hex.game import GAME
from puzzlemill.engine.hex.solve.compiled.tracing import dictionary_of, trace_words
from puzzlemill.engine.hex.solve.traced_board import Turn
from puzzlemill.engine.records import as_json
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.hex.boards import kernels_on, plain_on

ROOT = Path(__file__).parents[3]
FIXTURES = ROOT / "tests" / "fixtures"
RULES = json.loads((FIXTURES / "hex-rules.json").read_text())
POSITIONS = list(map(json.loads, (FIXTURES / "hex-positions.jsonl").read_text().splitlines()))
LEXICON = Lexicon.of(RULES["words"], RULES["words"])


def cases(kind):
    return pytest.mark.parametrize("case", RULES[kind], ids=lambda case: case.get("name"))


@cases("neighbours")
def test_neighbours(case):
    size, tile = case["size"], case["tile"]
    letters = "".join("a" if other == tile else "t" for other in range(size * size))
    at = Lexicon.of(["at"], [])
    traced = trace_words(size, letters, dictionary_of(at)).path[:, 1].tolist()
    assert sorted(traced) == plain_on(letters, at)[0].neighbours[tile] == case["neighbours"]


@cases("moves")
def test_moves(case):
    traced, turn = kernels_on(case["board"], LEXICON)
    plain, state = plain_on(case["board"], LEXICON)
    traces = trace_words(traced.size, traced.letters, dictionary_of(LEXICON))
    paths = [
        path[: len(LEXICON.words[word])].tolist()
        for word, path in zip(traces.word, traces.path, strict=True)
    ]
    legal = case["path"] in paths and traced.move_at(case["path"]) in traced.legal_moves(turn)
    assert legal == case["legal"]
    if not legal:
        with pytest.raises(ValueError, match=r"legal move|in that order"):
            plain.read(case["path"], state)
        return
    after = traced.after(turn, traced.move_at(case["path"]))
    assert (traced.position(after).text, traced.status(after)) == (case["after"], case["status"])
    played = plain.play(state, plain.read(case["path"], state)[0])
    assert played.other.joined == (case["status"] in COLOURS)


@cases("positions")
def test_positions(case):
    solved = as_json(GAME.solver.solve(case["board"], LEXICON, GAME.recipe, {}))
    assert solved | case == solved | {"name": case["name"]}
    assert plain_answers(case["board"], LEXICON) == [case[f"{c}_can_connect"] for c in COLOURS]


@cases("timeouts")
def test_running_out_of_time(case):
    traced, turn = kernels_on(case["board"], LEXICON)
    assert traced.out_of_time(turn) == case["result"]


@pytest.fixture(scope="module")
def enable():
    words = (ROOT / "wordlists" / "data" / "enable1.txt").read_text().split()
    return Lexicon.of([*words, "a", "i"], [])


@pytest.mark.kernels
@pytest.mark.parametrize("every", [8, pytest.param(1, marks=pytest.mark.slow)])
def test_draw_test_positions_have_their_exact_answer_and_a_real_witness(every, enable):
    assert any(case["shortcut_is_wrong"] for case in POSITIONS[::every])
    for case in POSITIONS[::every]:
        expected = [case[f"{colour}_can_connect"] for colour in COLOURS]
        solved = as_json(GAME.solver.solve(case["board"], enable, GAME.recipe, {}))
        assert [solved[f"{colour}_can_connect"] for colour in COLOURS] == expected, case["board"]
        assert plain_answers(case["board"], enable) == expected, case["board"]
        for colour in COLOURS:
            if witness := solved[f"{colour}_witness"]:
                assert joins(case["board"], enable, colour, witness)
                assert not joins(case["board"], enable, colour, witness[1:])


def test_a_position_survives_the_trip_through_bits():
    for case in POSITIONS:
        position = read_position(case["board"])._replace(mover="red")
        assert kernels_on(position.text, LEXICON)[0].position(Turn.of(position)) == position


def plain_answers(board, lexicon):
    plain, state = plain_on(board, lexicon, mover="blue")
    return [plain.can_connect(side, state.legal) for side in (state.mover, state.other)]


def joins(board, lexicon, colour, words):
    """Plays the words one after another, which fails if any is illegal by then."""
    plain, state = plain_on(board, lexicon, mover=colour)
    for word in words:
        move, spelled = plain.read(word["tiles"], state)
        assert spelled == word["word"]
        after = plain.play(state, move)
        state = after._replace(mover=after.other, other=after.mover)
    return state.mover.joined
