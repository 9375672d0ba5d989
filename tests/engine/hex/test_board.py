import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.engine.hex.board import read_position, tile_name
from puzzlemill.engine.hex.game import GAME
from puzzlemill.wordlists.errors import InputError

LETTERS = "mtler/ogoet/fypeb/diavw/aaiap"
OWNERS = "...BB/..RBR/.RRR./.BB../....."
EMPTY = "/".join(["....."] * 5)


@pytest.mark.parametrize(
    "typed",
    [
        LETTERS.upper(),
        f' "{LETTERS}/" ',
        LETTERS.replace("/", ""),
        LETTERS.replace("/", " "),
        LETTERS.replace("/", ","),
        LETTERS.replace("/", "\r\n"),
        " ".join(LETTERS.replace("/", "")),
        "\n".join(" " * n + " ".join(row) for n, row in enumerate(LETTERS.split("/"))),
        "\n".join(";".join(row) for row in LETTERS.split("/")),
        f"{LETTERS}:b",
        f"{LETTERS}:{EMPTY}",
        f"{LETTERS}:{EMPTY}:Blue",
    ],
)
def test_ways_to_type_an_opening(typed):
    assert GAME.parse(typed) == LETTERS


def test_owners_and_the_mover_are_each_optional():
    assert GAME.parse(f"{LETTERS} : {OWNERS.lower()} : R") == f"{LETTERS}:{OWNERS}:r"
    assert GAME.parse(f"{LETTERS}:r") == f"{LETTERS}:{EMPTY}:r"
    assert read_position(f"{LETTERS}:{OWNERS}").mover is None


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "has 0"),
        ("abcd/efgh/ijkl/mnop", "5 to 11 rows, and this has 4"),
        ("/".join(["a" * 12] * 12), "this has 12"),
        (LETTERS[:-1], "row 5 has 4"),
        (LETTERS.replace("m", "é"), "cannot hold 'é'"),
        (LETTERS.replace("m", "\N{KELVIN SIGN}"), "cannot hold"),
        (LETTERS.replace("m", "."), "Every tile needs a letter"),
        (f"{LETTERS}:{OWNERS.replace('B', 'G')}", "not 'g'"),
        (f"{LETTERS}:{OWNERS[:-6]}", "the owners have 4"),
        (f"{LETTERS}:{OWNERS}.", "row 5 has 6"),
        (f"{LETTERS}:{OWNERS}:x", "say who moves"),
        (f"{LETTERS}:x", "not 'x'"),
        ("a" * 1_000_000, "too long"),
    ],
    ids=lambda value: value[:30],
)
def test_mistakes_are_named(typed, message):
    with pytest.raises(InputError, match=message):
        GAME.parse(typed)


@given(
    st.lists(
        st.tuples(st.integers(0, 62), st.integers(0, 8), st.text('aB r.:/,;\n"é7', max_size=4))
    )
)
def test_a_mangled_board_is_read_whole_or_refused_in_one_line(edits):
    typed = f"{LETTERS}:{OWNERS}:r"
    for at, length, text in edits[:3]:
        typed = typed[:at] + text + typed[at + length :]
    try:
        position = read_position(typed)
    except InputError as error:
        message = str(error)
    else:
        assert len(position.letters) == len(position.owners) == position.size**2
        assert read_position(message := position.text) == position
    assert "\n" not in message


def test_the_half_turn_is_the_only_symmetry():
    board = f"{LETTERS}:{OWNERS}:r"
    assert GAME.board_id(f"{LETTERS[::-1]}:{OWNERS[::-1]}:r") == GAME.board_id(board)
    assert GAME.board_id(LETTERS[::-1]) == GAME.board_id(LETTERS)
    transposed = "/".join(map("".join, zip(*LETTERS.split("/"), strict=True)))
    others = [board, f"{LETTERS}:{OWNERS}:b", f"{LETTERS[::-1]}:{OWNERS}:r", LETTERS, transposed]
    assert len(set(map(GAME.board_id, others))) == len(others)


def test_tile_names():
    assert [tile_name(tile, 11) for tile in (0, 10, 13, 120)] == ["a1", "k1", "c2", "k11"]
