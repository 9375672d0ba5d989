import re
from pathlib import Path

import pytest

from puzzlemill.engine.records import Row, columns_of
from puzzlemill.engine.registry import GAME_NAMES, all_games
from puzzlemill.pipeline import api
from tests.banks import grid_bank

ROOT = Path(__file__).parents[1]
COMMON_COLUMNS = columns_of(Row)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BANKS_PAGE = (ROOT / "docs/banks.md").read_text()


def table_under(heading):
    section = BANKS_PAGE.partition(f" {heading}\n")[2].partition("\n#")[0]
    return [
        line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| `")
    ]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    ("heading", "columns"),
    [
        ("Every bank", COMMON_COLUMNS),
        *((game.title, game.columns[len(COMMON_COLUMNS) :]) for game in all_games()),
    ],
    ids=["common", *GAME_NAMES],
)
def test_every_column_is_documented_with_its_type_and_meaning(heading, columns):
    expected = [[f"`{name}`", kind, meaning] for name, kind, meaning in columns]
    assert table_under(heading) == expected


def test_every_metadata_key_and_study_is_documented(tmp_path):
    keys = {row[0].strip("`") for row in table_under("Metadata")}
    studies = set(re.findall(r"[\w-]+", " ".join(row[0] for row in table_under("Studies"))))
    only_in_some = {"generator_changes", "added_words", "alphabet"}
    assert keys == {*grid_bank(tmp_path / "bank.parquet", 1).metadata, *only_in_some}
    assert studies >= {study.name for game in all_games() for study in game.studies}


def test_every_public_name_is_documented():
    documented = re.findall(r"^\| `(\w+)", (ROOT / "docs/python.md").read_text(), re.MULTILINE)
    assert sorted(documented) == sorted(api.__all__)


@pytest.mark.parametrize("page", ["banks.md", "python.md"])
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    grid_bank(tmp_path / "out/banks/grid-4x4.parquet", 10)
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    exec(example, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"""(?:\]\(|src=")(?!https?:)([^)"#]*)(?:#([^)]*))?[)"]""", page.read_text())
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
