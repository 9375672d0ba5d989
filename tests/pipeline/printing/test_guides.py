"""Runs the guides for a newspaper, a publisher and a teacher as they are written."""

import pytest

from tests.editors_folder import NO_HEX
from tests.guides import blocks, run_commands
from tests.printed import read_pages


@pytest.mark.slow
def test_your_newspaper_page(office):
    office.write("puzzlemill.toml", NO_HEX)
    run_commands("newspaper.md")
    assert len(list(office.root.glob("pages/*"))) == 8
    assert "Yesterday’s answers" in read_pages("pages/2027-03-17-sieve.pdf")[0].text


@pytest.mark.slow
def test_your_book(office):
    office.write("plan.toml", *blocks("book.md", "toml"))
    run_commands("book.md")
    assert "Gentle sieves puzzles 11–30" in read_pages("book.pdf")[2].text


def test_your_class(office):
    office.write("words.txt", *blocks("worksheet.md", "text"))
    run_commands("worksheet.md")
    assert "Version C" in read_pages("week-4.pdf")[2].text
    assert "Every row and every column" in read_pages("sieves.pdf")[0].text
