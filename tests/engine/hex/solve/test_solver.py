import json
from pathlib import Path

import pytest

from puzzlemill.engine.hex.game import GAME
from puzzlemill.engine.hex.solve.compiled.tracing import TooRichError
from puzzlemill.engine.records import as_json
from puzzlemill.wordlists.lexicon import Lexicon
from tests.cli import run

WORDNIK = Path(__file__).parents[5] / "shared" / "reference" / "wordnik-20210729.txt"
LETTERS = "catsx/dogtq/floor/xxinx/catex"
WORDS = ["a", "at", "cat", "dog", "floor", "i", "in", "one", "stone"]
LEXICON = Lexicon.of(WORDS, WORDS)


def solve(board, lexicon=LEXICON):
    return as_json(GAME.solver.solve(board, lexicon, GAME.recipe, {"explain": True}))


def test_a_puzzle_is_solved_as_it_was_banked(puzzles, made_up):
    for row in puzzles[2] + puzzles[3]:
        solved = solve(row.board, made_up)
        assert (solved["win_in"], solved["to_move"]) == (row.win_in, row.to_move)
        assert [(m["word"], m["wins"]) for m in solved["best_moves"]] == [(row.answer, True)]
        assert [step["word"] for step in solved["line"]] == row.line
        told = solved["explanation"]
        assert f"wins in {row.win_in} words" in told[0]
        assert all(word.upper() in step for word, step in zip(row.line, told[1:], strict=True))
        assert "threatens to finish with" in told[-3]
        assert "joins" in told[-1]


def test_without_a_forced_win_the_bot_advises(fair_rows, made_up):
    solved = solve(fair_rows[0].board, made_up)
    assert (solved["searched"], solved["win_in"]) == (3, None)
    assert [move["wins"] for move in solved["best_moves"]] == [False] * 5
    assert solved == solve(fair_rows[0].board, made_up)
    blocked = solve(f"{LETTERS}:...B./...B./...../...../.....:r", Lexicon.of(["a", "one"], []))
    assert (blocked["best_moves"][0]["word"], blocked["best_moves"][0]["wins"]) == ("one", False)
    assert "Red has no forced win within 3 words." in blocked["explanation"]


def test_there_are_best_moves_only_in_an_open_game_with_a_mover():
    unknown = solve(f"{LETTERS}:B..../...../...../...../.....")
    assert (unknown["status"], unknown["to_move"], unknown["best_moves"]) == ("open", None, [])
    over = solve(f"{LETTERS}:...B./...B./...B./...B./...B.:r")
    assert (over["status"], over["blue_witness"], over["best_moves"]) == ("blue", [], [])


def test_an_unshown_word_counts_but_is_never_advised():
    solved = solve(LETTERS, Lexicon.of(["stone", "a"], ["a"], unshown=["stone"]))
    assert (solved["blue_can_connect"], solved["win_in"], solved["line"]) == (True, 1, [])
    assert {move["word"] for move in solved["best_moves"]} == {"a"}


def test_a_witness_prefers_everyday_words():
    solved = solve(LETTERS, Lexicon.of(["stone", "st", "one"], ["st", "one"]))
    assert [word["word"] for word in solved["blue_witness"]] == ["st", "one"]


@pytest.mark.parametrize("lengths", [range(1, 122), [121]], ids=["every length", "one long word"])
def test_a_board_of_one_letter_is_refused(lengths):
    with pytest.raises(TooRichError, match="past the limit"):
        solve("a" * 121, Lexicon.of(["a" * length for length in lengths], []))


def test_a_board_of_one_letter_with_short_words_is_answered():
    solved = solve("a" * 121, Lexicon.of(["a" * length for length in range(1, 6)], []))
    assert (solved["status"], solved["win_in"]) == ("open", None)
    assert solved["moves"] > 10_000
    assert solved["searched"] == 2  # the third word was too much, and it says so


def test_the_command_draws_the_position(tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(WORDS))
    board = f"{LETTERS}:...B./...B./...../...../RRR..:b"
    code, out, _ = run("solve", "hex", board, "--words", tmp_path / "words.txt", "--explain")
    lines = [line.rstrip() for line in out.splitlines()]
    assert code == 0
    assert lines[lines.index("    a   b   c   d   e") + 1 :][:5] == [
        " 1  C   A   T  [S]  X",
        "   2  D   O   G  [T]  Q",
        "     3  F   L   O  <O>  R",
        "       4  X   X   I  <N>  X",
        "         5 (C) (A) (T) <E>  X",
    ]
    assert "Blue to move wins in 1 word" in lines
    assert "  FLOOR (a3 b3 c3 d3 e3)" in lines
    assert "  Blue joins top to bottom with ONE (d3 d4 d5)." in lines


@pytest.mark.parametrize(
    ("owners", "verdict"),
    [
        ("...../...../RRRRR/...../.....", "Red has won"),
        ("...../...../BB.../...../.....", "Open: only Blue can connect"),
        ("RRRR./...../BB.B./...../.....", "Draw: neither side can connect"),
    ],
)
def test_the_command_gives_each_verdict(owners, verdict, tmp_path):
    (tmp_path / "words.txt").write_text("stone\nfloor\n")
    code, out, _ = run("solve", "hex", f"{LETTERS}:{owners}", "--words", tmp_path / "words.txt")
    assert (code, verdict in out) == (0, True)


@pytest.mark.slow
@pytest.mark.skipif(not WORDNIK.exists(), reason="the Wordnik list is not here")
def test_the_wordnik_file_is_taken_as_downloaded():
    """It has `x` and `e` but neither `a` nor `i`, where the built-in list has the reverse."""
    board = "/".join(["xqqqq"] * 5)
    code, out, _ = run("solve", "hex", board, "--words", WORDNIK, "--json")
    assert code == 0
    assert [word["word"] for word in json.loads(out)["blue_witness"]] == ["x"] * 5
    assert json.loads(run("solve", "hex", board, "--json").out)["status"] == "draw"
