from collections import Counter
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from puzzlemill.engine.records import as_json
from puzzlemill.engine.registry import game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.banks.search import found_boards
from puzzlemill.pipeline.drawing.captions import captions_of
from puzzlemill.pipeline.editorial.recheck import regrade
from tests.banks import grid_bank, rows_of
from tests.cli import run
from tests.lexicons import builtin_lexicon
from tests.printed import read_pages

MEDIUM = "usled/saray/emore/hhwas/eelmu:43433:34334"
HARD = "wtrap/badio/malid/odile/oddee:33333:33333"
PAGE_SIZES = {"a4": (595, 842), "letter": (612, 792)}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PUZZLEMILL_NOW", "2027-03-01")
    return tmp_path


@pytest.fixture
def calendar(folder):
    (folder / "editor").mkdir()
    days = f"date,slot,board\n2027-03-01,sieve,{MEDIUM}\n2027-03-02,sieve,{HARD}\n"
    (folder / "editor/calendar.csv").write_text(days)


def page_texts():
    return [page.extract_text() for page in PdfReader("puzzles.pdf").pages]


def first_row(order):
    board = next(found_boards(order, builtin_lexicon(order.game), 1))
    return as_json(regrade(board, Ruleset.standard(order.game)).row)


def svg_texts():
    return [text.text for text in ElementTree.parse("board.svg").iterfind(".//{*}text")]


@pytest.fixture(scope="module")
def board():
    return first_row(game_named("sieve").order(8, "medium"))["board"]


@pytest.mark.parametrize("paper", PAGE_SIZES)
@pytest.mark.parametrize("per_page", [1, 2, 3, 4, 6])
def test_every_letter_and_clue_of_an_8x8_sieve_is_on_the_page(board, paper, per_page):
    layout = "--paper", paper, "--per-page", per_page, "--no-answers"
    assert run("print", *[board] * per_page, *layout).code == 0
    [page], (width, height) = read_pages("puzzles.pdf"), PAGE_SIZES[paper]
    drawn = [each for each in page.texts if len(each.text) == 1 and each.y < height - 60]
    assert (round(page.width), round(page.height)) == (width, height)
    assert all(36 < each.x < width - 36 and each.y > 36 for each in drawn)
    letters = Counter(filter(str.isalnum, board.upper() * per_page))
    assert Counter(each.text for each in drawn) == letters


@pytest.mark.usefixtures("calendar")
@pytest.mark.core
def test_days_are_printed_with_their_answers_at_the_back():
    code, _, message = run("print", "2027-03", "--per-page", 1, "--title", "Καλημέρα <b>")
    first, second, back = page_texts()
    assert (code, "2 drafts" in message) == (0, True)
    assert "Καλημέρα <b>" in first
    assert "Monday 1 March 2027 · 5×5 · Medium" in first
    assert "Tuesday 2 March 2027 · 5×5 · Hard" in second
    assert "USED, SAY, MORE, WAS, EEL" in back
    assert "USED" not in first


@pytest.mark.usefixtures("calendar")
def test_a_day_that_a_ban_spoils_stops_the_print(folder):
    (folder / "editor/bans.csv").write_text("word,tier\nused,not-accepted\n")
    code, _, message = run("print", "2027-03")
    assert (code, "2027-03-01 sieve" in message) == (1, True)
    assert not (folder / "puzzles.pdf").exists()


def test_a_banks_boards_are_rechecked_and_their_words_refreshed(folder):
    spoilt, kept = rows_of(grid_bank(folder / "out/banks/grid-4x4.parquet", 2))
    barred = max(set(spoilt["words"]) - set(kept["words"]), key=len)
    hushed = max(kept["everyday_words"], key=len)
    run("print", kept["id"])
    assert hushed in page_texts()[-1].replace(",", " ").split()
    (folder / "editor").mkdir()
    bans = f"word,tier\n{barred},never-on-a-board\n{hushed},never-shown\n"
    (folder / "editor/bans.csv").write_text(bans)
    _, printed, message = run("print", "--bank", "grid-4x4")
    assert "1 puzzle on 2 pages" in printed
    assert f"Passed over {spoilt['id']}" in message
    assert hushed not in page_texts()[-1].replace(",", " ").split()


@pytest.mark.parametrize(
    ("line", "picks"),
    [
        ("--bank a --count 3 --bank b --count 1 --bank a --count 1", "a0 a1 a2 b0 a0"),
        ("--bank a --count 1 --skip 2 --bank b --count 2", "a2 b0 b1"),
        ("--skip 2 --bank a --count 1 --bank b --count 2", "a2 b2 b3"),
        ("--bank a --skip 3 --count 1 --bank b --skip 2", "a3 b2 b3"),
        ("--bank a --bank b --count 2", "a0 a1 b0 b1"),
        ("--count 1 --bank a --skip 1 --bank b", "a1 b1"),
    ],
)
def test_each_bank_may_have_its_own_count_and_skip(folder, monkeypatch, line, picks):
    names, printed = {}, []
    for seed, name in enumerate("ab"):
        bank = grid_bank(folder / f"out/banks/{name}.parquet", 4, seed)
        names |= {row.board: f"{name}{place}" for place, row in enumerate(bank.boards())}

    def booklet_pages(puzzles, *layout):
        printed.extend(names[puzzle.solved.board] for puzzle in puzzles)
        return []

    monkeypatch.setattr("puzzlemill.pipeline.printing.booklet.booklet_pages", booklet_pages)
    assert run("print", *line.split()).code == 0
    assert printed == picks.split()


def test_a_bank_that_runs_out_says_so(folder):
    grid_bank(folder / "out/banks/a.parquet", 2)
    assert "only 2 of the 5 boards" in run("print", "--bank", "a", "--count", 5).err


@pytest.mark.parametrize(
    "typed", ["streaqlopindegst", "STRE AQLO PIND EGST", "stre,aqlo,pind,egst"]
)
def test_a_board_may_be_typed_in_any_form_that_solve_takes(typed):
    assert run("print", typed, "--output", "board.svg").code == 0
    assert "".join(svg_texts()) == "STREAQuLOPINDEGST"


def test_qu_is_one_tile_on_paper():
    boards = found_boards(game_named("grid").order(4), builtin_lexicon("grid"), 1)
    board = next(board for board in boards if "q" in board)
    run("print", board, "--no-answers")
    run("print", board, "--output", "board.svg")
    assert ["Qu" in text for text in page_texts()] == [True]
    assert svg_texts() == [tile.replace("q", "qu").title() for tile in board.replace("/", "")]


def test_a_hexwords_svg_numbers_the_answers_tiles_only_when_asked():
    row = as_json(regrade(captions_of("hex").EXAMPLE, Ruleset.standard("hex")).row)
    run("print", row["board"], "--output", "board.svg")
    plain = Counter(svg_texts())
    run("print", row["board"], "--output", "board.svg", "--answers")
    turns = {str(turn): len(word) for turn, word in enumerate(row["line"], 1)}
    assert Counter(svg_texts()) - plain == turns


@pytest.mark.usefixtures("calendar")
@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("--output week.docx", ".pdf or .svg"),
        ("--per-page 5", "1, 2, 3, 4, 6"),
        ("2027-03 --output board.svg", "one board"),
        ("2027-04", "The calendar runs from"),
        ("03/04/2027", "ambiguous"),
        ("yesterday..yesterday", "The calendar runs from"),
        ("tommorrow", "not a date"),
        ("streaqlopindegstxx", "no game's board"),
        ("--count 1 --bank a --count 2 --bank b", "put each after --bank"),
        ("--bank a --count 1 --count 2", "once for each --bank"),
        ("--bank a --count 0 --bank b --count 2", "0 is not from 1"),
        ("abcde/fghij/klmno/prstu/vwxyz", "Word Grid or Hexwords"),
    ],
)
def test_a_bad_request_is_refused(line, named):
    code, _, message = run("print", *line.split())
    assert (code, named in message) == (2, True)


@pytest.mark.parametrize("title", ["日本", "Puzzles " * 20])
def test_a_title_that_would_print_badly_is_refused(folder, title):
    code, _, message = run("print", "stre/aqlo/pind/egst", "--title", title)
    assert (code, "--title" in message) == (2, True)
    assert not list(folder.glob("*.pdf"))
