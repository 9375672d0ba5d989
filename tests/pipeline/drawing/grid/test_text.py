from msgspec.structs import replace

from puzzlemill.pipeline.drawing.grid import text
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.grid.support import solve

LEXICON = Lexicon.of(["quiet", "quit", "tie", "tei", "ate"], ["quiet", "tie"], unshown=["ate"])


def sections(board, **options):
    return dict(text.sections(solve(board, LEXICON, **options)))


def test_the_board_shows_qu_and_brackets_dead_tiles():
    assert text.board(solve("qie/xta/xxx", LEXICON)).plain.splitlines() == [
        "     a   b   c",
        "  ┌─────────────┐",
        "1 │  Qu  I   E  │",
        "2 │ (X)  T  (A) │",
        "3 │ (X) (X) (X) │",
        "  └─────────────┘",
    ]


def test_a_rectangle_shows_its_holes_and_longer_tiles():
    solved = solve("q(iet)./xxx", LEXICON)
    assert text.board(solved).plain.splitlines() == [
        "     a    b    c",
        "  ┌────────────────┐",
        "1 │  Qu   Iet  ·   │",
        "2 │ (X)  (X)  (X)  │",
        "  └────────────────┘",
    ]
    assert text.summary(solved).startswith("No validation rule for 2x3: 1 word")


def test_columns_past_z_have_two_letters():
    lines = sections("x" * 25 + "tie/", paths=True)["3 letters, 1 point each (1)"]
    assert lines == ["tie  everyday  z1 aa1 ab1"]


def test_words_are_listed_by_length_with_points_and_kind():
    assert list(sections("qie/xta/xxx").items()) == [
        ("5 letters, 4 points each (1)", ["Everyday: quiet"]),
        ("4 letters, 2 points each (1)", ["Rare: quit"]),
        ("3 letters, 1 point each (2)", ["Everyday: tie", "Rare: tei"]),
        ("Words that score but are never shown to players", ["a*e"]),
        ("Dead tiles, in no everyday word", ["X at a2, A at c2, X at a3, X at b3, X at c3"]),
    ]


def test_paths_name_their_cells():
    lines = sections("qie/xta/xxx", paths=True, scoring="classic")["5 letters, 2 points each (1)"]
    assert lines == ["quiet  everyday  a1 b1 c1 b2"]


def test_an_invalid_board_says_why():
    board = "qiex/xtax/xxxx/xxxx"
    assert text.summary(solve(board, LEXICON)) == "Not valid: 5 words (2 everyday), 9 points"
    assert "X is on 11 tiles, and the limit is 3" in sections(board)["Why it is not valid"]


def test_the_computer_s_finds_are_shown_with_their_times():
    rounds = {"easy": [(65_400, "quit")], "hard": []}
    solved = replace(solve("qie/xta/xxx", LEXICON), computer=rounds)
    assert text.sections(solved)[-2:] == [
        ("Easy computer: 1 word, 2 points", ["1:05 quit"]),
        ("Hard computer: 0 words, 0 points", ["Nothing found"]),
    ]
