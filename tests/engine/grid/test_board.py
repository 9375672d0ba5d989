import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill.engine.grid.board import SIZES, board_of
from puzzlemill.engine.grid.game import GAME
from puzzlemill.wordlists.errors import InputError

BOARD = "stre/aqlo/pind/egst"

boards = st.sampled_from(SIZES).flatmap(
    lambda size: st.text("abqu", min_size=size**2, max_size=size**2).map(board_of)
)


@pytest.mark.parametrize(
    "typed",
    [
        BOARD,
        "STRE/AQuLO/PIND/EGST",
        " stre / aqulo / pind / egst / ",
        "stre aqlo pind egst",
        "stre,aqulo,pind,egst",
        "stre|aqlo|pind|egst",
        "streaqlopindegst",
        "STREAQULOPINDEGST",
        "S T R E A Qu L O P I N D E G S T",
        "s,t,r,e\r\na,qu,l,o\r\np,i,n,d\r\ne,g,s,t\r\n",
        "S\tT\tR\tE\n\nA\tQ\tL\tO\nP\tI\tN\tD\nE\tG\tS\tT",
        '"s";"t";"r";"e"\n"a";"qu";"l";"o"\n"p";"i";"n";"d"\n"e";"g";"s";"t"',
        "\n".join("streaqlopindegst"),
        "\ufeffstré/aqlo/pïnd/egst",
    ],
)
def test_a_board_reads_the_same_however_it_is_typed(typed):
    assert GAME.parse(typed) == BOARD


@pytest.mark.parametrize(
    ("row", "tiles"),
    [
        ("quit", "quit"),
        ("quite", "qite"),
        ("Qu U I T", "quit"),
        ("quuit", "quit"),
        ("ququab", "qqab"),
    ],
)
def test_the_length_of_a_row_says_whether_qu_is_one_tile(row, tiles):
    assert GAME.parse(f"{row}/abcd/efgh/ijkl") == f"{tiles}/abcd/efgh/ijkl"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" / ", "empty"),
        ("ab/cd", "3, 4 or 5 rows"),
        ("/".join(["abcdef"] * 6), "not 6"),
        ("stre/aqlo/pin/egst", r"row 3 \(P I N\) has 3"),
        ("stre/aqlo/pind", "3 rows needs 3 tiles"),
        ("Qu I T/abcd/efgh/ijkl", r"row 1 \(Qu I T\) has 3"),
        ("abcdefghij", "9, 16 or 25 tiles, not 10"),
        ("stre/aq1o/pind/egst", "not '1'"),
        ("stre/aqжo/pind/egst", "not 'ж'"),
        ("ququa/abcd/efgh/ijkl", "unclear which 'qu'"),
        ("a" * 5_000, "at most 1,000 characters"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        GAME.parse(typed)


@given(boards)
def test_board_text_and_its_flat_form_read_back_unchanged(board):
    assert GAME.parse(board) == GAME.parse(board.replace("/", "")) == board
    assert GAME.parse(board.replace("q", "Qu")) == board


@st.composite
def damaged_boards(draw):
    text = draw(boards)
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        patch = draw(st.text("qu/ ,\n\t", max_size=2) | st.text(max_size=2))
        text = text[:at] + patch + text[at + draw(st.integers(0, 2)) :]
    return text


@settings(max_examples=400)
@given(st.text() | damaged_boards())
def test_any_text_is_a_board_or_a_one_line_refusal(typed):
    try:
        rows = GAME.parse(typed).split("/")
    except InputError as error:
        outcome = len(str(error).splitlines()) == 1
    else:
        outcome = len(rows) in SIZES and all(
            len(row) == len(rows) and row.isascii() and row.isalpha() and row.islower()
            for row in rows
        )
    assert outcome


@given(boards)
def test_turned_and_mirrored_boards_are_one_puzzle(board):
    images, rows = [], board.split("/")
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        images += ["/".join(rows), "/".join(row[::-1] for row in rows)]
    assert {GAME.canonical(image) for image in images} == {min(images)}
    assert {GAME.board_id(image) for image in images} == {GAME.board_id(board)}


def test_swapping_two_tiles_makes_another_puzzle():
    assert GAME.board_id(BOARD) != GAME.board_id("tsre/aqlo/pind/egst")
