"""The two ways to write a document, its charts and its folder."""

import xml.etree.ElementTree as ET
from collections import Counter

import matplotlib as mpl
import pytest

from puzzlemill.pipeline.report.figures.verdicts import Verdict
from puzzlemill.pipeline.report.pages import histograms
from puzzlemill.pipeline.report.pages.document import (
    Cell,
    Charts,
    Document,
    Heading,
    Paragraph,
    Table,
)
from puzzlemill.pipeline.report.pages.folder import save
from puzzlemill.pipeline.report.pages.html import to_html
from puzzlemill.pipeline.report.pages.markdown import to_markdown
from puzzlemill.pipeline.report.pages.plotting import Titles
from puzzlemill.wordlists.errors import InputError

AWKWARD = "a|b <i>_c_</i> & $d$"


def chart(name="spread", label="A"):
    return histograms.ridges(
        Titles(name, "Title", "Caption.", "Scale"), {label: Counter([1, 2, 2])}
    )


def test_a_users_words_are_shown_as_typed():
    document = Document("T", [Paragraph("See `x_<y>`."), Table("t", ["Bank"], [[AWKWARD]])])
    assert "a|b &lt;i&gt;_c_&lt;/i&gt; &amp; $d$" in to_html(document)
    assert "See <code>x_&lt;y&gt;</code>." in to_html(document)
    assert r"| a\|b \<i>\_c\_\</i> & $d$ |" in to_markdown(document)
    assert "See `x_<y>`." in to_markdown(document)
    assert AWKWARD in ET.fromstring(chart(label=AWKWARD).svg).itertext()


def test_a_verdict_is_not_told_by_colour_alone():
    cell = Cell("3.1", "3.0 to 3.2", "published 4", Verdict.MISSED)
    document = Document("T", [Table("t", ["Board", "Mean"], [["5×5", cell]])])
    assert "| 5×5 | ✗ 3.1 (3.0 to 3.2)<br>published 4 |" in to_markdown(document)
    assert 'aria-label="missed"' in to_html(document)


def test_a_wide_table_is_turned_on_its_side():
    wide = Table("t", ["Bank", "x", "y"], [["A", "1", "2"]]).upright("Reason")
    assert "| Reason | A |\n| --- | --: |\n| x | 1 |\n| y | 2 |" in to_markdown(
        Document("T", [wide])
    )
    assert wide.upright("Bank") == wide


def test_sections_of_one_name_get_their_own_links():
    blocks = [Heading("One", 2), Heading("Rules"), Heading("Two", 2), Heading("Rules")]
    page = to_html(Document("T", blocks))
    for anchor in "one-rules", "two-rules":
        assert page.count(f'id="{anchor}"') == page.count(f'href="#{anchor}"') == 1


def test_a_chart_ignores_the_users_matplotlib_settings_and_leaves_them_alone():
    plain = chart()
    with mpl.rc_context({"axes.facecolor": "red", "font.size": 30}):
        assert chart() == plain
        assert mpl.rcParams["font.size"] == 30


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("tally", [{0: 9}, {40.0: 9}, {1: 9999, 10**9: 1}, {0.3: 5, 0.1 + 0.2: 5}])
def test_a_measure_that_hardly_varies_can_be_drawn(tally, log):
    drawn = histograms.ridges(Titles("n", "T", "C", "S"), {"A": tally}, log)
    assert "nan" not in drawn.svg
    assert len(drawn.svg) < 5000


def test_a_later_report_removes_its_own_stale_charts_only(tmp_path):
    save(Document("T", [Charts([chart("old"), chart("kept")])]), tmp_path, {})
    (tmp_path / "charts" / "mine.svg").write_text("<svg/>")
    save(Document("T", [Charts([chart("kept")])]), tmp_path, {})
    assert sorted(path.name for path in (tmp_path / "charts").iterdir()) == ["kept.svg", "mine.svg"]


@pytest.mark.parametrize("name", ["README.md", "index.html"])
def test_somebodys_own_file_is_never_overwritten(tmp_path, name):
    (tmp_path / name).write_text("Mine")
    with pytest.raises(InputError, match="would be lost"):
        save(Document("T", []), tmp_path, {"figures.csv": ""})
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Mine"]
