"""Which banks stand for published figures, and what the studies are allowed to claim."""

import shutil
from typing import Annotated

import pytest
from msgspec import defstruct

from puzzlemill.engine.records import about
from puzzlemill.pipeline.banks.bank import open_bank
from puzzlemill.pipeline.banks.studies import write_study
from puzzlemill.pipeline.report.figures.evidence import Evidence
from puzzlemill.pipeline.report.games.chapters import find
from puzzlemill.pipeline.report.games.hex import studies as hex_studies
from puzzlemill.pipeline.report.pages.document import Paragraph, Table
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon
from tests.banks import grid_bank
from tests.browser import make_bank
from tests.lexicons import builtin_lexicon
from tests.pipeline.report.workspaces import GRID, HEX, SIEVE, changed, invent_study


def measured(evidence):
    return {(each.figure.name, each.figure.preset): each for each in find(evidence).measured}


@pytest.mark.parametrize(
    "order",
    [
        GRID.order(4, min_words=100),
        GRID.order(4, "easy"),
        GRID.order(4, include=["cat"]),
        SIEVE.order(5, "hard", search="directed"),
    ],
    ids=["filtered", "one-difficulty", "themed", "directed"],
)
def test_picked_boards_never_stand_for_a_figure_even_when_named(tmp_path, order):
    bank = make_bank(tmp_path, order, 30)
    assert measured(Evidence([bank], Workspace(tmp_path))) == {}
    assert measured(Evidence([bank], None)) == {}


def test_custom_lists_stand_for_a_figure_only_when_named(tmp_path):
    builtin = builtin_lexicon("sieve")
    lexicon = Lexicon.of(builtin.words, builtin.everyday[::2])
    bank = make_bank(tmp_path, SIEVE.order(5, "easy"), 30, lexicon)
    assert measured(Evidence([bank], Workspace(tmp_path))) == {}
    assert ("readings", "5x5 easy") in measured(Evidence([bank], None))


def test_a_bank_counts_from_thirty_boards(tmp_path):
    tiny, enough = (grid_bank(tmp_path / f"{n}.parquet", n) for n in (29, 30))
    assert measured(Evidence([tiny], None)) == {}
    assert measured(Evidence([enough], None))["words", "4x4"].estimate.n == 30


def test_of_two_banks_for_a_preset_an_experiment_stands_and_then_the_bigger(tmp_path):
    small, big = (grid_bank(tmp_path / f"{n}.parquet", n) for n in (40, 50))
    experiment = make_bank(tmp_path, changed(GRID.order(4), "4x4", min_everyday=40), 30)
    assert Evidence([big, small], None).held("grid")["4x4"].parts == [big]
    assert Evidence([big, experiment], None).held("grid")["4x4"].parts == [experiment]
    assert Evidence([big, experiment], Workspace(tmp_path)).held("grid")["4x4"].parts == [big]
    assert Evidence([big, small], None).why_not_held(small) == "`50` stands for this preset"


def test_banks_of_one_name_keep_their_own_rows(tmp_path):
    bank = make_bank(tmp_path, GRID.order(4), 3)
    copy = open_bank(shutil.copyfile(bank.path, tmp_path / bank.path.name))
    assert len(Evidence([bank, copy, open_bank(bank.path)], None).labelled("grid")) == 2


@pytest.mark.parametrize(
    ("agreeing", "disagreeing", "verdicts"),
    [
        (2799, 0, {}),
        (2800, 0, {"recounted": "reproduced", "disagreements": "reproduced"}),
        (5, 1, {"disagreements": "missed"}),
    ],
)
def test_a_short_recount_can_fail_but_not_pass(tmp_path, agreeing, disagreeing, verdicts):
    rows = [{"agrees": True}] * agreeing + [{"agrees": False}] * disagreeing
    invent_study(tmp_path, SIEVE, "sieve-recount", rows)
    found = measured(Evidence([], Workspace(tmp_path)))
    assert {name: each.verdict for (name, _), each in found.items()} == verdicts


def test_a_study_from_another_version_is_refused(tmp_path):
    older = defstruct("Older", [("size", Annotated[int, about("Cells along one side")])])
    write_study(Workspace(tmp_path), "sieve-recount", older, [])
    with pytest.raises(InputError, match="out of date"):
        find(Evidence([], Workspace(tmp_path)))


def fairness_tables(root, **groups):
    """Each group is a list of boards, and each board its games' results."""
    rows = [
        {"group": group, "board": f"{group}{n}", "result": result, "words": 7}
        for group, boards in groups.items()
        for n, results in enumerate(boards)
        for result in results
    ]
    invent_study(root, HEX, "hex-fresh-9x9", rows)
    blocks = hex_studies.fairness(Evidence([], Workspace(root)))
    return [{row[0].text: row[1:] for row in b.cells} for b in blocks if isinstance(b, Table)]


def test_boards_that_favour_opposite_sides_do_not_pass_as_fair(tmp_path):
    blue, red = ["blue"] * 50, ["red"] * 50
    games, aims = fairness_tables(tmp_path, kept=[blue, red] * 5, random=[blue] * 9 + [red])
    assert [row[-1].text for row in aims.values()] == ["met", "missed", "met"]
    margin = games["9×9 kept"][5]
    # Ten boards say little, however many games each had.
    assert (margin.text, margin.interval) == ("0", "−75 to 75")


def test_too_few_boards_give_no_verdict_on_fairness(tmp_path):
    _, aims = fairness_tables(tmp_path, kept=[["blue", "red"]], random=[["blue"]] * 3)
    assert {row[-1].text for row in aims.values()} == {"not measured"}
    _, aims = fairness_tables(tmp_path, kept=[["blue", "red"]] * 4, random=[["blue"]] * 12)
    assert {row[-1].text for row in aims.values()} == {"too few to say"}


def test_the_ladder_scores_a_draw_as_a_half(tmp_path):
    scores = {"medium": (1, 0.5), "hard": (0.5, 0.5)}
    rows = [
        {"stronger": bot, "weaker": "easy", "board": str(n), "score": score, "words": 7}
        for bot, pair in scores.items()
        for n in range(10)
        for score in pair
    ]
    invent_study(tmp_path, HEX, "hex-ladder", rows)
    *_, table = hex_studies.ladder(Evidence([], Workspace(tmp_path)))
    assert [[cell.text for cell in row] for row in table.cells] == [
        ["Medium v Easy", "10", "20", "10", "10", "0", "75.0%", "met"],
        ["Hard v Easy", "10", "20", "0", "20", "0", "50.0%", "missed"],
    ]
    *_, lengths = hex_studies.lengths(Evidence([], Workspace(tmp_path)))
    assert [cell.text for cell in lengths.cells[0]] == ["Medium v Easy", "7.0", "7", "7", "7"]


def test_a_missing_study_is_said_to_be_missing(tmp_path):
    *_, last = hex_studies.fairness(Evidence([], Workspace(tmp_path)))
    assert isinstance(last, Paragraph)
    assert last.text.startswith("Not measured")
