import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.engine.sieve.game import GAME
from puzzlemill.pipeline.drawing.sieve import text
from puzzlemill.wordlists.errors import InputError
from tests.engine.sieve.support import MEDIUM, solve

GRID = "U S L E D 4\nS A R A Y 3\nE M O R E 4\nH H W A S 3\nE E L M U 3\n3 4 3 3 4"


@pytest.mark.parametrize(
    "typed",
    [
        MEDIUM,
        f' "{MEDIUM.upper()}" ',
        "usled saray emore hhwas eelmu : 43433 : 34334",
        "usled/saray/emore/hhwas/eelmu:4,3,4,3,3:3,4,3,3,4",
        "usled\nsaray\nemore\nhhwas\neelmu\n:43433:34334",
        "usléd/saray/emore/hhwas/eelmu:43433:34334",
        GRID,
        f"```text\n{GRID}\n```",
        GRID.replace(" ", ""),
        GRID.replace(" ", ",").replace("\n", "\r\n") + ",",
        GRID.replace(" ", "\t").lower(),
        GRID.replace(" ", ";").replace("4", "4.0"),
        GRID.replace("\n", " / "),
        "| " + GRID.replace(" ", " | ").replace("\n", " |\n|---|---|\n| "),
        "usled4 saray3 emore4 hhwas3 eelmu3 34334",
        "usled 4 saray 3 emore 4 hhwas 3 eelmu 3 34334",
        "usled 4 saray 3 emore 4 hhwas 3 eelmu 3 3 4 3 3 4",
        "USLED: 4\nSARAY: 3\nEMORE: 4\nHHWAS: 3\nEELMU: 3\n3 4 3 3 4",
    ],
)
def test_every_way_of_typing_a_board_gives_its_text(typed):
    assert GAME.parse(typed) == MEDIUM


@pytest.mark.parametrize("board", [MEDIUM, "ttea/ttan/herk/enud:3333:3333"])
def test_a_drawn_board_can_be_pasted_back(board):
    assert GAME.parse(text.board(solve(board)).plain) == board


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "has 0"),
        ("abc/def/ghi:222:222", "4 to 8 rows"),
        ("/".join(["abcdefghi"] * 9) + ":333333333:333333333", "has 9"),
        (MEDIUM.replace("saray", "sara"), "Row 2 has 4 letters"),
        (MEDIUM[:-1], "5 column clues, and has 4"),
        (MEDIUM.replace(":4", ":0"), "row 1 is 0"),
        (MEDIUM[:-1] + "6", "column 5 is 6"),
        (MEDIUM.replace("u", "?"), r"not '\?'"),
        (MEDIUM.partition(":")[0], "needs a clue"),
        (MEDIUM + ":1", "Board text is"),
        (GRID.replace("Y 3", "Y"), "5 row clues, and has 4"),
        (GRID.replace("M O", "M 0"), "Row 3 should be letters"),
        ("a" * 10_000, "at most"),
    ],
)
def test_a_bad_board_is_refused_with_the_cause(typed, message):
    with pytest.raises(InputError, match=message):
        GAME.parse(typed)


def test_a_board_and_its_transpose_are_one_puzzle():
    transpose = "usehe/samhe/lrowl/earam/dyesu:34334:43433"
    assert GAME.canonical(MEDIUM) == GAME.canonical(transpose) == transpose
    assert GAME.board_id(MEDIUM) != GAME.board_id(MEDIUM.replace("u", "a"))


@given(
    st.sampled_from([MEDIUM, GRID]),
    st.lists(
        st.tuples(st.integers(0, 80), st.integers(0, 2), st.text("aZé²09:/ ,|\n", max_size=2))
    ),
)
def test_a_damaged_board_is_refused_or_solved(typed, edits):
    for at, cut, insert in edits[:3]:
        typed = typed[:at] + insert + typed[at + cut :]
    try:
        board = GAME.parse(typed)
    except InputError:
        return
    assert solve(board).board == board
