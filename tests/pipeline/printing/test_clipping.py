import io
import re
from xml.etree import ElementTree

import pytest
import resvg_py
from PIL import Image, ImageOps
from reportlab.lib.units import mm

from puzzlemill.engine.grid.scoring import total_points
from puzzlemill.pipeline.drawing.hex import captions as hex_captions
from tests.printed import read_pages

MEDIUM = "usled/saray/emore/hhwas/eelmu:43433:34334"
HARD = "wtrap/badio/malid/odile/oddee:33333:33333"
GRID, NEXT_GRID = "mian/elqo/rlit/dset", "stre/aqlo/pind/egst"
CALENDAR = f"""date,slot,board,public_title,public_blurb,theme_words
2027-03-12,sieve,{MEDIUM},,,owl dyes
2027-03-15,sieve,{HARD},Ёлка <b>&</b> Ωμέγα 🙋,Für Ñandú,
2027-03-14,grid,{GRID},,,
2027-03-15,grid,{NEXT_GRID},,,
2027-03-15,hex,{hex_captions.EXAMPLE},,,
"""


@pytest.fixture(autouse=True)
def _calendar(office):
    office.write("editor/calendar.csv", CALENDAR)


def clip(office, *flags):
    office.ok("print", *flags, "--output", "{slot}.pdf")
    [page] = read_pages(f"{flags[flags.index('--slot') + 1]}.pdf")
    return page


@pytest.mark.parametrize(("typed", "width"), [("52mm", 52 * mm), ("3,5 IN", 252), ("14pc", 168)])
def test_each_puzzle_gets_a_file_of_the_width_named_in_black_alone(office, typed, width):
    office.ok("print", "today", "--yesterday", "--width", typed, "--output", "{date}/{slot}.pdf")
    for slot in "grid", "sieve", "hex":
        [page] = read_pages(f"2027-03-15/{slot}.pdf")
        assert page.width == pytest.approx(width, abs=0.01)
        assert all(0 <= text.x < text.right <= width + 0.01 and text.y > 0 for text in page.texts)
        assert min(weight for [weight] in page.operands("w")) >= 0.25
        assert not page.operands("rg", "RG", "k", "K")
        assert all(grey == 0 or grey > 0.5 for [grey] in page.operands("g", "G"))


@pytest.mark.core
def test_an_svg_in_outlines_needs_no_font_and_is_cropped_tight(office):
    office.ok("print", "today", "--slot", "sieve", "--outlines", "--output", "{slot}.svg")
    svg = office.read("sieve.svg")
    assert ("<text" in svg, 'width="226.77pt"' in svg) == (False, True)
    assert set(re.findall("#[0-9a-f]+", svg)) == {"#000000", "#ffffff"}
    png = resvg_py.svg_to_bytes(svg_string=svg.replace('pt"', '"'), skip_system_fonts=True)
    ink = ImageOps.invert(Image.open(io.BytesIO(png)).convert("L"))
    left, top, right, bottom = ink.getbbox()
    assert (left, top, right) == (0, 0, ink.width)
    assert bottom > ink.height - 10
    assert ink.crop((0, 5, 80, 20)).getbbox(), "the title is drawn"


def test_a_title_and_blurb_are_plain_text_in_any_alphabet_of_the_font(office):
    result = office.ok("print", "today", "--slot", "sieve", "--output", "{slot}.svg")
    texts = [
        "".join(text.itertext()) for text in ElementTree.parse("sieve.svg").iterfind("{*}text")
    ]
    assert {"Word Sieve", "Ёлка <b>&</b> Ωμέγα", "Für Ñandú"} <= set(texts)
    assert "without '🙋'" in result.err
    office.ok("print", "today", "--slot", "sieve")
    assert "Word Sieve: Ёлка <b>&</b> Ωμέγα" in read_pages("puzzles.pdf")[0].text


def test_theme_words_are_counted_on_the_puzzle_and_marked_only_in_its_answer(office):
    puzzle = clip(office, "2027-03-12", "--slot", "sieve")
    answer = clip(office, "2027-03-12", "--slot", "sieve", "--answers")
    assert ("Theme words to find: 2" in puzzle.text, "OWL" in puzzle.text) == (True, False)
    assert ("OWL" in answer.bold, "SAME" in answer.bold, "SAME" in answer.text) == (
        True,
        False,
        True,
    )


def test_a_find_all_board_asks_for_every_word_and_has_no_timed_grade_or_targets(office):
    timed = clip(office, "today", "--slot", "grid").text
    office.write("puzzlemill.toml", '[slots.grid]\nmode = "find-all"\n')
    text = clip(office, "today", "--slot", "grid").text
    solved = office.decisions.solve(office.entry(0))
    assert "Find them all" in text
    assert f"To find: {len(solved.everyday)} everyday words" in text
    for only_timed in solved.difficulty.title(), "Score targets":
        assert (only_timed in timed, only_timed in text) == (True, False)


def test_yesterday_is_the_slots_previous_puzzle(office):
    sieve = clip(office, "today", "--slot", "sieve", "--yesterday", "--width", "5in")
    assert "Answers for Friday 12 March" in sieve.text
    assert "USED, SAY, MORE, WAS, EEL" in sieve.text
    grid = clip(office, "today", "--slot", "grid", "--yesterday")
    puzzle, _, answers = grid.text.partition("Yesterday’s answers")
    earlier, today = (office.decisions.solve(office.entry(n)).everyday for n in (-1, 0))
    assert set(re.findall("[a-z]+", answers)) == {*earlier, "letters"}
    assert f"Excellent {total_points(today) // 2}" in puzzle


def test_a_previous_puzzle_that_is_missing_or_spoilt_is_named_and_left_out(office):
    office.write("editor/bans.csv", "word,tier\nused,not-accepted\n")
    message = office.ok("print", "today", "--yesterday", "--output", "{slot}.pdf").err
    assert "2027-03-12 sieve fails its recheck" in message
    assert "2027-03-15 hex has no answers under it" in message
    assert "USED" not in read_pages("sieve.pdf")[0].text


@pytest.mark.parametrize("output", ["week.pdf", "{slot}.pdf"])
def test_large_print_has_no_letter_under_16_points(office, output):
    office.ok("print", "today", "--large-print", "--output", output)
    pages = [page for path in office.root.glob("*.pdf") for page in read_pages(path)]
    assert min(text.size for page in pages for text in page.texts) >= 16


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("today --output {date}.svg", "3 puzzles would go to 2027-03-15.svg"),
        ("today --output {day}.svg", "not {day}"),
        (f"{GRID} --output {{date}}.svg", "Use {id}"),
        (f"{GRID} --yesterday --output a.svg", "days of the calendar"),
        ("today --yesterday --answers --output {slot}.svg", "not both"),
        ("today --width 80 --output {slot}.svg", "a unit"),
        ("today --width 2mm --output {slot}.svg", "from 30mm to 400mm"),
        ("today --width 70mm --large-print --output {slot}.svg", "needs --width 95mm"),
        ("today --outlines --output {slot}.pdf", "for an SVG"),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(office, line, named):
    code, _, message = office.run("print", *line.split())
    assert (code, named in message) == (2, True), message
    assert not [*office.root.glob("*.svg"), *office.root.glob("*.pdf")]
