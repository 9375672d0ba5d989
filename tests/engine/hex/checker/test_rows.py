"""Each kind of stored value is tampered with, and the checker must say so."""

import json
import subprocess
import sys

import pytest
from msgspec.structs import replace

from puzzlemill.engine.hex.board import COLOURS
from puzzlemill.engine.hex.bots.players import play_game
from puzzlemill.engine.hex.checker import rows
from puzzlemill.engine.hex.game import GAME
from puzzlemill.engine.hex.recipe import read_recipe
from puzzlemill.engine.hex.records import HexRow
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.hex.boards import kernels_on, order, plain_board, stream

# The pipeline checks the columns that say where a row came from.
CHECKED = [
    c.name for c in GAME.columns if c.name not in ("id", "game", "size", "candidate", "attempts")
]


@pytest.fixture(autouse=True)
def trace_each_board_once(monkeypatch):
    monkeypatch.setattr(rows, "Board", lambda letters, words: plain_board(tuple(letters), words))


def other_value(value):
    if isinstance(value, list):
        return value[:-1]
    return value + type(value)(1) if value is not None else 1


@pytest.mark.parametrize("column", CHECKED)
def test_any_changed_column_is_a_fault(column, fair_order, fair_rows, puzzles, made_up):
    for target, row in (fair_order, fair_rows[0]), (order(7, 2), puzzles[2][0]):
        assert GAME.checker.check(
            replace(row, **{column: other_value(getattr(row, column))}), target, made_up
        )
        if getattr(row, column) is not None and column != "board":  # no row has a null board
            assert GAME.checker.check(replace(row, **{column: None}), target, made_up)


def won(record):
    return next(game for game in record if not game.startswith("draw"))


@pytest.mark.parametrize(
    ("rewrite", "message"),
    [
        (lambda game: "draw " + game.split(" ", 1)[1], "is recorded as draw"),
        (lambda game: game.rsplit(" ", 1)[0], "stops before the end"),
        (lambda game: f"{game} 0", "goes on after a win"),
        (lambda game: game.replace(" ", " 0-80 ", 1), "not a legal move"),
        (lambda game: game.replace(" ", f" {game.split()[1]} ", 1), "not a legal move"),
        (lambda game: "", "cannot be replayed"),
    ],
)
def test_a_rewritten_game_is_a_fault(rewrite, message, fair_order, fair_rows, made_up):
    row = fair_rows[0]
    record = list(row.record)
    record[record.index(won(record))] = rewrite(won(record))
    assert message in " ".join(GAME.checker.check(replace(row, record=record), fair_order, made_up))


def test_an_honest_record_outside_the_limits_is_a_fault(fair_order, fair_rows, made_up):
    row = fair_rows[0]
    one_sided = replace(row, record=[won(row.record)] * 16)
    assert "the margin is over 25 points" in GAME.checker.check(one_sided, fair_order, made_up)
    traced, _ = kernels_on(row.board, made_up)
    bots, dealer = dict.fromkeys(COLOURS, read_recipe(GAME.recipe).bots.medium), stream()
    games = (play_game(traced, bots, dealer) for _ in range(500))
    moves = next(game.moves for game in games if game.result == "draw")
    drawn = " ".join(["draw", *("-".join(map(str, traced.path(move))) for move in moves)])
    faults = GAME.checker.check(replace(row, record=[drawn] * 16), fair_order, made_up)
    assert faults[-1] == "over 35% of the games are drawn"


def test_a_searched_board_cannot_shed_its_record(fair_order, fair_rows, made_up):
    _, measured = GAME.solver.grade(fair_rows[0].board, made_up, GAME.recipe)
    assert GAME.checker.check(replace(measured, attempts=3), fair_order, made_up)


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ("sxxxx/txxxx/oxxxx/nxxxx/exxxx", "Blue can force a win"),
        ("stone/xxxxx/stone/xxxxx/xxxxx", "Red can force a win"),
        ("stone/xxxxx/xxxxx/xxxxx/xxxxx", "tile 5 is in no word"),
        ("stone/xxxxx/xxxxx/xxxxx/xxcat", "forbidden word"),
    ],
)
def test_an_unfair_opening_is_a_fault(board, message):
    row = HexRow(**dict.fromkeys(c.name for c in GAME.columns) | {"board": board})
    lexicon = Lexicon.of(["stone"], [], forbidden=["cat"])
    assert message in " ".join(GAME.checker.check(row, order(5), lexicon))


def swap_in_a_wrong_answer(tree):
    tries, win = tree["refutations"][0]["tries"], tree["wins"][0]
    tries[0], win["key"] = win["key"], tries[0]


def refute_everything_alike(tree):
    for group in tree["refutations"]:
        group["reply"] = tree["refutations"][0]["reply"]


def answer_everything_alike(tree):
    for line in tree["lines"]:
        line.update(tree["lines"][0], against=line["against"])


def reply_of(tree):
    return tree["wins"][0]["reply"]


TAMPERINGS = {
    "wrong answer": swap_in_a_wrong_answer,
    "second answer": lambda tree: tree["wins"].append(tree["wins"][0]),
    "words left": lambda tree: tree.update(left=4),
    "no hint": lambda tree: tree.update(hint=None),
    "losing hint": lambda tree: tree.update(hint=reply_of(tree)),
    "missing try": lambda tree: tree["refutations"][0]["tries"].pop(),
    "made-up try": lambda tree: tree["refutations"][0]["tries"].append("0,48"),
    "no refutation": lambda tree: tree["refutations"][0].update(reply=None),
    "false refutation": refute_everything_alike,
    "illegal defence": lambda tree: tree["wins"][0].update(reply=tree["hint"]),
    "no next node": lambda tree: tree["wins"][0].update(next=None),
    "missing later win": lambda tree: tree["wins"][0]["next"]["wins"].pop(),
    "missing defence": lambda tree: tree["lines"][0]["against"].pop(),
    "false line": answer_everything_alike,
    "false finisher": lambda tree: tree["lines"][0]["finishers"].append(tree["hint"]),
    "wrong type": lambda tree: tree.update(wins=3),
    "no lines": lambda tree: tree.pop("lines"),
}


@pytest.mark.parametrize("name", TAMPERINGS)
@pytest.mark.parametrize(("size", "win_in"), [(7, 2), (9, 3)])
def test_a_tampered_tree_is_no_proof(name, size, win_in, puzzles, made_up):
    row = puzzles[win_in][0]
    tree = json.loads(row.tree)
    TAMPERINGS[name](tree)
    (fault,) = GAME.checker.check(replace(row, tree=json.dumps(tree)), order(size, win_in), made_up)
    assert fault.startswith("the tree is no proof")


def test_a_legal_reply_that_does_not_refute_is_found(puzzles, made_up):
    faults = []
    for row in puzzles[2]:
        tree = json.loads(row.tree)
        first, last = tree["refutations"][0], tree["refutations"][-1]
        first["tries"].append(last["tries"].pop())
        faults += GAME.checker.check(replace(row, tree=json.dumps(tree)), order(7, 2), made_up)
    assert any("is not refuted" in fault for fault in faults)


def test_a_change_of_word_list_that_spoils_a_puzzle_is_found(puzzles, made_up):
    row, words = puzzles[2][0], made_up.words
    rarer = Lexicon.of(words, set(made_up.everyday) - {row.answer}, made_up.unshown)
    assert "not an everyday word" in " ".join(GAME.checker.check(row, order(7, 2), rarer))
    quieter = Lexicon.of(words, made_up.everyday, [*made_up.unshown, row.line[1]])
    assert "unshown word" in " ".join(GAME.checker.check(row, order(7, 2), quieter))


def test_only_a_puzzle_of_the_first_release_may_lack_its_grade(puzzles, made_up, dailies, english):
    ungraded = {"difficulty": None, "effort": None}
    assert GAME.checker.check(replace(puzzles[2][0], **ungraded), order(7, 2), made_up) == []
    for target, (row, *_) in dailies:
        assert len(GAME.checker.check(replace(row, **ungraded), target, english)) == 2


def test_a_short_word_of_the_winner_is_a_fault(puzzles, made_up):
    row = next(row for row in puzzles[2] if len(row.line[-1]) < 3)
    faults = GAME.checker.check(row, GAME.order(7, win_in=2, min_letters=3), made_up)
    assert faults == [f"the winner's {row.line[-1]} has under 3 letters"]


def test_an_editor_may_choose_a_give_away_but_a_search_may_not():
    lexicon = Lexicon.of(["one"], ["one"])
    board = "xxxxx/xxxxx/oxxxx/nxxxx/exxxx:B..../B..../...../...../.....:b"
    target, row = GAME.solver.grade(board, lexicon, GAME.recipe)
    assert GAME.checker.check(row, target, lexicon) == []
    assert "give-away" in GAME.checker.check(replace(row, attempts=1), target, lexicon)[0]


def test_the_checker_loads_nothing_of_the_engine():
    script = "import sys, puzzlemill.engine.hex.checker.rows; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "numba" not in loaded
    ours = {name.split(".")[3] for name in loaded if name.startswith("puzzlemill.engine.hex.")}
    assert ours == {"checker", "records", "recipe", "board"}
