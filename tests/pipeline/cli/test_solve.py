import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.engine.registry import GAME_NAMES, game_named
from puzzlemill.pipeline.cli import common
from puzzlemill.pipeline.inputs.board_files import read_boards
from tests.banks import grid_bank, rows_of
from tests.cli import run

FIRST, SECOND = "stre/aqlo/pind/egst", "pers/latg/sine/ters"
SIEVE = "usled/saray/emore/hhwas/eelmu:43433:34334"


def boards_in(printed):
    return [json.loads(line)["board"] for line in printed.splitlines()]


def solve_file(tmp_path, content, game="grid"):
    path = tmp_path / "boards.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return run("solve", game, "--file", path, "--json")


@pytest.mark.parametrize(
    "content",
    [
        f"{FIRST}\n{SECOND}",
        f"\ufeff{FIRST.upper()}\r\n\r\n# a comment\r\n  {SECOND}  \r\n",
        f"{FIRST}\n{SECOND}\n".encode("utf-16"),
        f"Boards for the caf\xe9\n{FIRST}\n{SECOND}\n".encode("cp1252"),
        f'"{FIRST}"\n"{SECOND}"\n',
        f"Wednesday\n{FIRST}\n{SECOND}\n",
        f"board\n{FIRST}\n{SECOND}\n",
        f"Week 12\n\nday;Board;note\nMonday;{FIRST};easy\nTuesday;{SECOND};\n",
        f"1,{FIRST},nice\n2,{SECOND},dense\n",
        "streaqlopindegst\t4\nperslatgsineters\t4\n",
        f'{{"board": "{FIRST}"}}\n{{"board": "{SECOND}"}}\n',
        "S T R E\nA Qu L O\nP I N D\nE G S T\n\np,e,r,s\nl,a,t,g\ns,i,n,e\nt,e,r,s\n",
        "Monday\nstre\naqlo\npind\negst\n\nTuesday\npers\nlatg\nsine\nters\n",
    ],
)
def test_a_file_of_boards_is_read_as_people_save_it(tmp_path, content):
    code, printed, _ = solve_file(tmp_path, content)
    assert (code, boards_in(printed)) == (0, [FIRST, SECOND])


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (f"{FIRST}\nstre/aqlo/pin\n{SECOND}\n", 2),
        (f"test/word/here/bad\n{FIRST}\n{SECOND}\n", 1),
        (f"{FIRST}\n{SECOND}\nthe end\n", 3),
        (f"{FIRST}\n\nstre\naqlo\npin\negst\n\n{SECOND}\n", 3),
        (f"{FIRST}\n{FIRST};{SECOND}\n{SECOND}\n", 2),
        (f"id,board\n1,{FIRST}\n2\n3,{SECOND}\n", 3),
        pytest.param(f"{FIRST}\n{'a,' * 6000}\n{SECOND}\n", 2, id="overlong"),
    ],
)
def test_one_bad_line_is_reported_and_the_rest_are_solved(tmp_path, content, line):
    code, printed, message = solve_file(tmp_path, content)
    assert (code, boards_in(printed)) == (2, [FIRST, SECOND])
    assert f"boards.txt, line {line}: " in message
    assert message.endswith("Solved 2 boards; 1 could not be.\n")


NINE = "itorreeci/igscsrarc/tnnelroec/snmnpudsp/meaigsrot/uorrmnpcg/nacgmtnid/tiecgedua/olcerenom"
DRAWN = "S T R E\nA Qu L O\nP I N D\nE G S T\n"


def spaced(board):
    return "".join(f"{' '.join(row)}\n" for row in board.upper().split("/"))


@pytest.mark.parametrize(
    ("content", "boards"),
    [
        (f"4 4\n{DRAWN}", [FIRST]),
        (f"My board\n4,4,,\n\n{DRAWN}".replace("\n", "\n\n"), [FIRST]),
        (f"4\n{DRAWN}2 3\nC A T\nD O G\n1 4\nC A T S", [FIRST, "cat/dog", "cats/"]),
        (spaced(NINE), [NINE]),
        (f"```\n{DRAWN}```", [FIRST]),
        (f"Big one\n{spaced(NINE).replace(' ', ',')}\n{DRAWN}", [NINE, FIRST]),
        (spaced(NINE[:29]), [NINE[:29]]),
        ("S Th A .\n. R I N\n", ["s(th)a./.rin"]),
        ("rrer\nsnon\nneen", ["rrer/snon/neen"]),
        ("C A T S", ["cats/"]),
        ("C\nA\nT\nS", ["c/a/t/s"]),
        (f"cats/\nsta./e(th)in/lode\n{NINE}", ["cats/", "sta./e(th)in/lode", NINE]),
        ("Week\nstre\naqlo\npind\negst", [FIRST]),
        (f"this week only\n1,{FIRST},n/a", [FIRST]),
    ],
)
def test_a_drawing_of_any_rectangle_is_one_board(tmp_path, content, boards):
    code, printed, _ = solve_file(tmp_path, content)
    assert (code, boards_in(printed)) == (0, boards)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (NINE.replace("/", "\n"), "These 9 lines are ambiguous"),
        (spaced(NINE[:-1]), "row 9 (O L C E R E N O) has 8"),
        (f"5 5\n{DRAWN}", "given as 5x5, but the board has 4 rows"),
        ("S T A\nE R I N\n", "row 2 (E R I N) has 4"),
        (DRAWN.replace("\n", "\n\n"), "This is one row"),
        (spaced("/".join(["a" * 21] * 21)), "at most 400 tiles, not 441"),
    ],
)
def test_a_doubtful_drawing_is_never_solved_row_by_row(tmp_path, content, cause):
    code, printed, message = solve_file(tmp_path, content)
    assert (code, printed) == (2, "")
    assert cause in message


def test_a_blank_line_through_a_square_is_named(tmp_path):
    _, printed, message = solve_file(tmp_path, DRAWN.replace("O\n", "O\n\n"))
    assert boards_in(printed) == ["stre/aqlo", "pind/egst"]
    assert "line 4: This is ambiguous" in message


def test_flat_boards_that_could_be_rows_are_solved_with_a_note(tmp_path):
    code, printed, message = solve_file(tmp_path, f"{FIRST}\n{SECOND}".replace("/", ""))
    assert (code, boards_in(printed)) == (0, [FIRST, SECOND])
    assert "ambiguous" in message


def test_a_skipped_heading_is_named(tmp_path):
    assert (
        "line 1: Skipped the heading 'My boards'" in solve_file(tmp_path, f"My boards\n{FIRST}").err
    )


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_an_exported_bank_can_be_solved(tmp_path, form):
    bank = grid_bank(tmp_path / "bank.parquet", 5)
    _, printed, _ = solve_file(tmp_path, run("export", bank.path, "--format", form).out)
    assert boards_in(printed) == [row["board"] for row in rows_of(bank)]


def test_a_row_may_be_as_long_as_an_exported_hexwords_puzzle(tmp_path):
    tree = "x" * 200_000
    for content in f'board,tree\n{FIRST},"{tree}"', json.dumps({"board": FIRST, "tree": tree}):
        assert boards_in(solve_file(tmp_path, content).out) == [FIRST]


def test_a_board_may_be_several_arguments_or_pasted():
    pasted = "U S L E D 4\nS A R A Y 3\nE M O R E 4\nH H W A S 3\nE E L M U 3\n3 4 3 3 4\n"
    assert boards_in(run("solve", "grid", *FIRST.split("/"), "--json").out) == [FIRST]
    assert boards_in(run("solve", "sieve", "--json", stdin=pasted).out) == [SIEVE]


@pytest.mark.parametrize(
    ("game", "board", "expected"),
    [
        ("grid", "abc/def/ghi", {"valid": None}),
        ("sieve", SIEVE, {"solutions": 1, "solution": "11011/11001/01111/00111/11100"}),
        ("sieve", "ttea/ttan/herk/enud:3333:3333", {"solutions": 2, "solution": None}),
        (
            "hex",
            "mtler/ogoet/fypeb/diavw/aaiap:B..../B..../B..../B..../B....",
            {"status": "blue", "blue_can_connect": True, "red_can_connect": False},
        ),
    ],
)
def test_the_json_has_the_promised_fields(game, board, expected):
    solved = json.loads(run("solve", game, board, "--json").out)
    assert {name: solved[name] for name in expected} == expected


@pytest.mark.parametrize("name", GAME_NAMES)
@given(text=st.text() | st.text('aeqst/:34{}",;\t \n#', max_size=120))
def test_any_file_gives_boards_or_problems(name, text):
    game = game_named(name)
    for entry in read_boards(game, text, "boards.txt"):
        assert entry.problem or game.parse_any(entry.board) == entry.board


def test_a_narrow_terminal_loses_no_tile(monkeypatch):
    monkeypatch.setattr(common.out, "width", 24)
    drawn = run("solve", "hex", "/".join(["zzzzzzzzzzz"] * 11)).out
    assert drawn.split().count("Z") == 121
