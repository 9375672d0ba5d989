"""A report on a small copy of the standard build."""

import re
import shutil
from pathlib import Path
from statistics import mean, stdev

import pytest

from puzzlemill.pipeline.banks.bank import all_banks, find_bank
from puzzlemill.pipeline.report.figures.evidence import Evidence
from puzzlemill.pipeline.report.figures.published import published_figures
from puzzlemill.pipeline.report.games.chapters import find
from puzzlemill.pipeline.report.pages.figures_csv import to_csv
from puzzlemill.pipeline.report.write import write_report
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.pipeline.standard.build import CheckedBanks, record_list_sizes
from puzzlemill.pipeline.standard.lists import BuiltList, all_lists
from tests.banks import rewrite, rows_of
from tests.browser import assert_accessible, make_bank
from tests.pipeline.report.workspaces import GRID, HEX, SIEVE, figures, invent_study, run_study

BOARDS = 30


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    root = tmp_path_factory.mktemp("report")
    workspace = Workspace(root)
    for order, _ in SIEVE.generator.standard_banks:
        make_bank(root, order, BOARDS)
    for size in 4, 5:
        bank = make_bank(root, GRID.order(size), BOARDS)
        run_study(root, GRID, f"grid-computer-{size}x{size}", BOARDS, bank)
    CheckedBanks(workspace).record(bank, BOARDS, 0)
    make_bank(root, HEX.order(9, win_in=2), 1)
    run_study(root, SIEVE, "sieve-worked-boards", 2)
    counts = [{"size": 5, "unique": 10_000, "what_if": n % 5} for n in range(50)]
    invent_study(
        root, SIEVE, "sieve-what-ifs", [*counts, {"size": 4, "unique": 19_097, "what_if": 0}]
    )
    invent_study(root, SIEVE, "sieve-recount", [{"agrees": True}] * 2800)
    sizes = [BuiltList(each.name, (), len(each.words())) for each in all_lists()]
    record_list_sizes(workspace, sizes)
    write_report(workspace)
    return workspace


def test_every_published_figure_is_measured_and_every_exact_one_holds(workspace):
    rows = figures(workspace.reports)
    assert len(rows) == len(published_figures())
    for figure in published_figures():
        row = rows[figure.game, figure.label, figure.preset]
        assert row["measured"], row
        assert row["verdict"] == "reproduced" or not figure.is_exact, row


def test_the_csv_has_the_documented_columns(workspace):
    text = (workspace.reports / "figures.csv").read_text(encoding="utf-8")
    assert text.startswith("game,figure,preset,published,measured,n,interval,verdict,")
    assert text.isascii()
    manual = (Path(__file__).parents[3] / "docs" / "reports.md").read_text(encoding="utf-8")
    table = manual.partition("## figures.csv")[2].partition("\n## ")[0]
    documented = re.findall(r"\w+", " ".join(re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)))
    assert documented == text.splitlines()[0].split(",")


def test_a_table_cell_is_what_the_boards_themselves_give(workspace):
    rows = rows_of(find_bank(workspace, "sieve-6x6-medium"))
    filler = [100 * row["solution"].count("0") / 36 for row in rows]
    centre, error = mean(filler), stdev(filler) / BOARDS**0.5
    combined = (error**2 + stdev(filler) ** 2 / 250 + 0.1**2 / 12) ** 0.5
    row = figures(workspace.reports)["sieve", "Filler", "6x6 medium"]
    assert (row["published"], row["measured"], row["n"]) == ("36.1", f"{centre:.1f}", "30")
    assert float(row["high"]) == pytest.approx(centre + 2.045 * error, abs=0.051)
    assert float(row["gap"]) == pytest.approx((centre - 36.1) / combined, abs=0.051)
    assert row["calibrated"] == "true"


def test_a_rare_event_takes_its_sample_size_from_the_events(workspace):
    row = figures(workspace.reports)["sieve", "Grids with one answer, per what-if grid", "5x5"]
    assert (row["measured"], row["n"], row["verdict"]) == ("5000", "100", "reproduced")


def test_repeated_words_are_counted_by_board(workspace):
    boards = [row["words"] for row in rows_of(find_bank(workspace, "sieve-4x4-easy"))]
    words = sorted({word for board in boards for word in board})
    top = max(words, key=lambda word: sum(word in board for board in boards))
    share = 100 * sum(top in board for board in boards) / BOARDS
    text = (workspace.reports / "README.md").read_text(encoding="utf-8")
    assert re.search(rf"\| 4×4 Easy \| {top.upper()}\s{share:.0f}%, .* \| {len(words)} \|", text)


@pytest.mark.slow
def test_the_same_banks_give_the_same_bytes_anywhere(workspace, tmp_path):
    def contents(folder):
        return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}

    shutil.copytree(workspace.out, tmp_path / "out")
    elsewhere = Workspace(tmp_path)
    write_report(elsewhere, all_banks(elsewhere)[::-1])
    assert contents(elsewhere.reports) == contents(workspace.reports)


def test_the_csv_does_not_depend_on_the_order_of_rows(workspace, tmp_path):
    shutil.copytree(workspace.out, tmp_path / "out")
    shuffled = Workspace(tmp_path)
    for path in shuffled.banks.glob("*.parquet"):
        rewrite(path, list.reverse)
    expected = (workspace.reports / "figures.csv").read_text(encoding="utf-8")
    assert to_csv(find(Evidence(all_banks(shuffled), shuffled))) == expected


def test_the_markdown_links_every_chart_and_the_page_holds_them_all(workspace):
    text = (workspace.reports / "README.md").read_text(encoding="utf-8")
    page = (workspace.reports / "index.html").read_text(encoding="utf-8")
    files = sorted((workspace.reports / "charts").iterdir())
    assert sorted(re.findall(r"\(charts/(.*?)\)", text)) == [path.name for path in files]
    assert page.count("<svg") == len(files) + len(all_banks(workspace))
    assert all(path.read_text(encoding="utf-8") in page for path in files)
    assert not re.search(r"<script|src=|@import|(?<!xlink:)href=\"(?!#|data:)", page)
    ids = re.findall(r' id="(.*?)"', page)
    assert len(ids) == len(set(ids))


@pytest.mark.usefixtures("blank_charts")
def test_a_recheck_is_claimed_only_for_the_file_that_was_checked(workspace, tmp_path):
    text = (workspace.reports / "README.md").read_text(encoding="utf-8")
    assert "| `grid-5x5` | Standard | 30 | 1 | 30, no faults |" in text
    shutil.copytree(workspace.studies, tmp_path / "out" / "studies")
    make_bank(tmp_path, GRID.order(5), 3)
    assert "no faults" not in (write_report(Workspace(tmp_path)).folder / "README.md").read_text()


@pytest.mark.browser
def test_the_page_is_accessible_and_fits_a_phone(workspace, page):
    page.set_content((workspace.reports / "index.html").read_text(encoding="utf-8"))
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert not page.evaluate("""[...document.querySelectorAll(".table")]
        .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.ariaLabel)""")
    # Axe takes its time over each element, and the rest are more of the same.
    page.evaluate("""document.querySelectorAll("svg > :not(title), tbody tr:nth-child(n + 3)")
        .forEach((each) => each.remove())""")
    assert_accessible(page)
