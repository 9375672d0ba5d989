"""`results`, on simulated plays of real boards."""

import json
import tomllib

import numpy as np
import pytest

from puzzlemill.pipeline.report.results.plays import Plays
from puzzlemill.pipeline.runtime.workspace import Workspace
from tests.banks import rows_of
from tests.browser import make_bank
from tests.cli import run
from tests.pipeline.report.results.simulated import simulate
from tests.pipeline.report.workspaces import GRID, SIEVE, read_csv

IDS = [f"{n:015}a" for n in range(6)]
SMALL = [(f"secret{p}", IDS[b], 60 * (b + 1) + 7 * p + p * b) for p in range(4) for b in range(3)]


def table(rows, header="player,board,seconds"):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def results(root, text, name="plays.csv"):
    (root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    result = run("results", root / name, "--dir", root)
    written = root / "reports" / "results" / "boards.csv"
    return result, {row["board"]: row for row in read_csv(written)} if result.code == 0 else {}


def event(player, board, seconds, **more):
    played = {"finished": True, "seconds": seconds, "hints": None, "score": None}
    where = {"game": None, "slot": "sieve", "date": "2030-01-01", "board": board}
    return {"source": "puzzlemill", "type": "complete", **where, **played, "player": player, **more}


EVENTS = [event("secret0", IDS[0], None, type="load"), *(event(*row) for row in SMALL)]
CLOCKS = [(player, board, f"{time // 60}:{time % 60:02}") for player, board, time in SMALL]


@pytest.mark.parametrize(
    "text",
    [
        table(CLOCKS, "Player,Board ID,Time (m:ss)"),
        table([(*row[:2], row[2] + ":00" * (row[2] > "2")) for row in CLOCKS]),
        ("Playtest\n\n" + table(SMALL) + ",,\n").replace(",", ";").encode("utf-16"),
        table(SMALL[:5]) + table(SMALL[5:]),
        json.dumps(EVENTS, indent=2),
        json.dumps({"events": EVENTS}),
        "\n".join(map(json.dumps, EVENTS)) + '\n{"source": "puzzlemill", "ty',
    ],
    ids=["m:ss", "as-hours", "excel", "joined", "json", "wrapped", "cut-json-lines"],
)
def test_every_form_of_the_same_plays_gives_the_same_boards(tmp_path, text):
    _, expected = results(tmp_path, table(SMALL))
    assert list(expected) == IDS[2::-1]
    assert results(tmp_path, text, "other.txt")[1] == expected


@pytest.mark.parametrize(("other", "seconds"), [("95,5", 1250), ("95.5", 1.25)])
def test_a_point_marks_thousands_where_a_comma_marks_decimals(tmp_path, other, seconds):
    path = tmp_path / "plays.csv"
    path.write_text(f"player;board;seconds\na;{IDS[0]};1.250\nb;{IDS[0]};{other}\n")
    assert Plays([path], Workspace(tmp_path)).table["outcome"].to_list() == [seconds, 95.5]


def test_a_reader_who_walks_away_is_an_unfinished_play(tmp_path):
    def moves(player, *times, board=IDS[0], **more):
        return [event(player, board, t, type="progress", finished=None, **more) for t in times]

    def opens(player, finished):
        return [event(player, IDS[0], None, type="load", finished=finished)]

    sieve = {"game": "sieve"}
    log = [
        *moves("leaves", 5, 300, **sieve),
        *opens("leaves", False),
        *moves("leaves", 400, 350, **sieve),
        *moves("finishes", 10, **sieve),
        event("finishes", IDS[0], 60, **sieve),
        *moves("finishes", 90, **sieve),
        *opens("replays", True),
        *moves("replays", 20, **sieve),
        *opens("only looks", False),
        *moves("has no score", 30, board=IDS[1], game="grid"),
    ]
    path = tmp_path / "events.jsonl"
    path.write_text("\n".join(map(json.dumps, log)))
    plays = Plays([path], Workspace(tmp_path))
    assert plays.table.select("outcome", "finished").rows() == [(60, True), (400, False)]
    assert (plays.other_events, plays.skipped) == (len(log) - 2, {})


def test_a_player_who_looks_like_a_board_is_not_written_out_as_one(tmp_path):
    known, once = "feedfacefeedface", "c0ffeec0ffeec0ff"
    rows = [*SMALL, (known, IDS[0], 50), (IDS[1], known, 70), (IDS[2], once, 90)]
    # One play names its game and the others do not, but they count as one board.
    rows[1] = (*rows[1], "sieve")
    result, boards = results(tmp_path, table(rows, "player,board,seconds,game"))
    assert [boards.pop(each)["plays"] for each in IDS[:3]] == ["5", "4", "4"]
    assert not boards
    assert "2 rows because the player or the board is in the other's column" in result.err


def test_skipped_rows_are_named_and_no_player_is(tmp_path):
    bad = [(IDS[0], "secret9", 5), ("secret8", IDS[0], "secret7"), SMALL[0], ("secret6", IDS[0], 0)]
    result, boards = results(tmp_path, table([*SMALL, *bad]), "secret5.csv")
    assert {row["plays"] for row in boards.values()} == {"4"}
    for reason, line in ("16-digit id", 14), ("m:ss", 15), ("before", 16), ("seconds", 17):
        assert f"{reason}: {tmp_path / 'secret5.csv'}, line {line}." in result.err
    files = [path for path in (tmp_path / "reports").rglob("*") if path.is_file()]
    written = "".join(path.read_text(encoding="utf-8") for path in files)
    assert "file 1, line 14" in written
    assert "secret" not in written + (result.out + result.err).replace("secret5.csv", "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("name,board,seconds\na,b,1\n", "no column called `player`"),
        ("player,board,seconds\n", "too little data"),
        ('[{"a": 1,,\n', "neither valid JSON"),
        (table([("a", '"b', 1), *SMALL]), "line 2: a quotation mark"),
    ],
)
def test_a_file_without_plays_is_refused(tmp_path, text, message):
    result, _ = results(tmp_path, text)
    assert (result.code, message in result.err) == (2, True), result.err


def test_thin_data_and_separate_groups_are_said_plainly(tmp_path):
    result, boards = results(tmp_path, table(SMALL[:3]))
    assert "too little data to estimate any" in result.err
    assert {row["difficulty"] for row in boards.values()} == {""}
    others = [(f"other{player}", IDS[IDS.index(board) + 3], time) for player, board, time in SMALL]
    result, boards = results(tmp_path, table(SMALL + others))
    assert "2 groups with no finished board in common" in result.err
    assert [boards[each]["group"] for each in IDS] == list("111222")


def test_a_board_that_nobody_finished_has_only_a_lower_bound(tmp_path):
    given_up = [(f"secret{player}", IDS[3], 900, "no") for player in range(4)]
    _, boards = results(tmp_path, table(SMALL + given_up, "player,board,seconds,finished"))
    assert float(boards[IDS[3]]["low"]) > float(boards[IDS[2]]["high"])
    assert boards[IDS[3]]["high"] == "inf"


def test_a_grid_is_harder_if_it_scores_less_in_each_mode(tmp_path):
    grids = [row["board"] for row in rows_of(make_bank(tmp_path, GRID.order(4), 4))]
    timed = [(p, grids[b], 120, 10 * (b + 1) + p, "") for p in range(4) for b in range(3)]
    # The fourth grid is as rich as the first, but is played only where scores run ten times higher.
    untimed = [(p, grids[b], 900, 100 + p, "Find all") for p in (4, 5, 6) for b in (0, 3)]
    untimed += [(0, grids[3], 900, 100, "Find all")]
    _, boards = results(tmp_path, table(timed + untimed, "player,board,seconds,score,mode"))
    first, second, third, fourth = (float(boards[grid]["difficulty"]) for grid in grids)
    assert first > second > third
    assert fourth == pytest.approx(first, abs=0.001)


def test_weights_are_refitted_to_what_made_the_times(tmp_path):
    rows = rows_of(make_bank(tmp_path, SIEVE.order(5, "medium"), 60))
    recipe = SIEVE.recipe | {"effort": {"agreed_step": 1_000, "reading": 3_000}}
    lexicon = SIEVE.lists.lexicon()
    truth = np.log([SIEVE.solver.solve(row["board"], lexicon, recipe, {}).effort for row in rows])
    truth -= truth.mean()
    odd = int(truth.argsort()[30])
    truth[odd] += 1.0
    plays = simulate(truth, 600, 20, seed=1).select("player", "board", "outcome", "finished")
    # Every other play names its board by id, and the rest by text.
    named = [
        (player, rows[board]["id" if player % 2 else "board"], f"{time:.1f}", finished)
        for player, board, time, finished in plays.iter_rows()
    ]
    _, boards = results(tmp_path, table(named, "player,board,seconds,finished"))
    assert len(boards) == len(rows)
    by_id = {row["id"]: row for row in boards.values()}
    assert (by_id[rows[odd]["id"]]["surprise"], by_id[rows[odd]["id"]]["grade"]) == (
        "harder",
        "medium",
    )
    fitted = tmp_path / "reports" / "results" / "effort.toml"
    weights = tomllib.loads(fitted.read_text())["sieve"]["effort"]
    assert weights["reading"] / weights["agreed_step"] > 10 * 250 / 8_000
    assert weights["what_if"] == 25_000
    assert "keep those" not in fitted.read_text()
    made = run(
        "generate",
        "sieve",
        "--size",
        5,
        "--difficulty",
        "easy",
        "--recipe",
        fitted,
        "--dir",
        tmp_path,
    )
    assert made.code == 0, made.err
    results(tmp_path, table(SMALL))
    assert not fitted.exists()
