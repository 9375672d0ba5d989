"""The editor's files, as spreadsheets save them, and as commands change them."""

import csv
import io
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from filelock import FileLock

from puzzlemill.pipeline.editorial import editing
from puzzlemill.pipeline.editorial.scheduling import actions
from puzzlemill.wordlists.errors import InputError
from tests.editors_folder import EditorsFolder

FORMAT_1 = Path(__file__).parents[3] / "fixtures/format-1/editor"
SHEETS = ["editor/calendar.csv", "editor/bans.csv", "editor/notes.csv"]


@pytest.fixture
def office(tmp_path, monkeypatch):
    office = EditorsFolder.opened(tmp_path, monkeypatch)
    shutil.copytree(FORMAT_1, tmp_path, dirs_exist_ok=True)
    return office


def everything(office):
    read = office.decisions
    return read.entries(), sorted(read.rulings, key=repr), sorted(read.notes, key=repr)


def test_format_1_opens_whole(office):
    read = office.decisions
    assert (read.settings.timezone, read.settings.warn_days) == ("America/New_York", 3)
    assert [slot.label for slot in read.settings.slots][3:] == ["The Mini"]
    assert [(str(e.place), e.game, read.standing(e), e.source) for e in read.entries()] == [
        ("2027-03-15 grid", "grid", "approved, published", "generated"),
        ("2027-03-15 sieve", "sieve", "approved, published", "generated"),
        ("2027-03-15 hex", "hex", "approved, published", "generated"),
        ("2027-03-15 mini", "sieve", "approved, published", "sieve-4x4-easy"),
        ("2027-03-16 grid", "grid", "approved", "generated"),
        ("2027-04-01 sieve", "sieve", "draft", "pinned"),
    ]
    pinned = read.entries()[-1]
    assert pinned.board == "usled/saray/emore/hhwas/eelmu:43433:34334"
    assert pinned.cells["Sponsor"] == "Café Zoë"
    assert [(r.word, r.tier, r.reason) for r in read.rulings] == [
        ("null", "never-on-a-board", "=a reader wrote in, twice"),
        ("true", "not-accepted", ""),
        ("nan", "never-shown", "12e4"),
        ("zorb", "allowed", "New in the dictionary"),
    ]
    assert [(n.date, n.action, n.note) for n in read.notes] == [
        ("2027-03-16", "rejected", 'Too many "-ing" words'),
        ("2027-04-01", "replaced", "Another board was pinned here."),
        ("2027-04-01", "noted", "For April Fools’ Day"),
    ]
    assert read.rejection(read.notes[0].id)
    office.ok("schedule", "+2", "--slot", "grid")  # the seed still serves


def resaved(text, cell=str, order=list, **dialect):
    """A file that has been through a spreadsheet, which pads its lines with empty cells."""
    rows = [[*map(cell, row), *[""] * (12 - len(row))] for row in csv.reader(io.StringIO(text))]
    saved = io.StringIO()
    csv.writer(saved, **dialect).writerows(order(rows))
    return saved.getvalue()


def american(cell):
    return f"{int(cell[5:7])}/{int(cell[8:])}/27" if cell.startswith("2027-") else cell


SAVERS = {
    "excel": lambda text: resaved(text).encode("cp1252"),
    "semicolons": lambda text: f"sep=;\r\n{resaved(text, delimiter=';')}".encode("utf-8-sig"),
    "unicode text": lambda text: resaved(text, delimiter="\t").encode("utf-16"),
    "all quoted": lambda text: resaved(text, quoting=csv.QUOTE_ALL).encode(),
    "spaces": lambda text: resaved(text, lambda cell: f" {cell}\u00a0").encode(),
    "capitals": lambda text: resaved(
        text, lambda c: c if " " in c or "4" in c else c.upper()
    ).encode(),
    "sorted with its header": lambda text: resaved(text, order=sorted).encode(),
    "titled": lambda text: f"Spring puzzles,,\n\n{text}\n\n".encode(),
    "no version line": lambda text: text.split("\n", 1)[1].encode(),
}


@pytest.mark.parametrize("save", SAVERS.values(), ids=SAVERS)
def test_a_spreadsheet_changes_nothing_and_nor_does_our_next_save(office, save):
    before = everything(office)
    for name in SHEETS:
        office.write(name, save(office.read(name)))
    assert everything(office) == before
    office.ok("schedule", "approve", "+1", "--undo")
    office.ok("schedule", "approve", "+1")
    assert everything(office) == before
    assert office.read(SHEETS[0]).startswith("# puzzlemill calendar format 1\n")


def test_reformatted_dates_are_read_when_the_column_proves_their_order(office):
    before = everything(office)
    for name in SHEETS[0], SHEETS[2]:
        office.write(name, resaved(office.read(name), american))
    assert everything(office) == before


def test_an_ambiguous_date_is_named_until_a_setting_settles_it(office):
    office.write(SHEETS[0], office.read(SHEETS[0]).replace("2027-04-01", "01/04/2027"))
    with pytest.raises(InputError, match=r"calendar.csv, line 9: The date 01/04/2027 is ambiguous"):
        everything(office)
    office.write("puzzlemill.toml", 'date_order = "day-first"')
    assert str(office.decisions.entries()[-1].date) == "2027-04-01"


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        (SHEETS[0], "2027-03-16", "2027-03-15", "line 7: 2027-03-15 grid is also on line 3"),
        (SHEETS[0], "2027-03-16", "16 Mrach", "line 7: '16 Mrach' is not a date"),
        (SHEETS[0], "approved,,", "aproved,,", "line 7: The status cannot be 'aproved'"),
        (SHEETS[0], ":43433:34334", ":43433", "line 9"),
        (SHEETS[0], "Café Zoë", "Café, Zoë", "line 9: There are more cells than columns"),
        (SHEETS[0], "2027-03-16,grid", '2027-03-16,"grid', "line 7: A quotation mark is never"),
        (SHEETS[0], "approved", "ok", "line 3: The status cannot be 'ok'"),
        (SHEETS[0], "approved", "ok", "Also at fault: lines 4, 5, 6, 7."),
        (SHEETS[0], "format 1", "format 2", "Upgrade puzzlemill"),
        ("editor/seed.txt", "format 1", "format 2", "Upgrade puzzlemill"),
        (SHEETS[1], "true,", "null,", "line 4: NULL is not-accepted here but never-on-a-board"),
        (SHEETS[1], "true,", "ice cream,", "line 4: 'ice cream' is not a word"),
        (SHEETS[2], "rejected", "binned", "line 3: The action cannot be 'binned'"),
    ],
)
def test_a_broken_line_is_named_and_nothing_is_written(office, name, old, new, said):
    broken = office.read(name).replace(old, new)
    office.write(name, broken)
    result = office.run("schedule", "--slot", "grid")
    assert result.code == 2
    assert Path(name).name in result.err
    assert said in result.err
    assert office.read(name) == broken


def test_an_emptied_file_is_not_taken_for_a_fresh_start(office):
    office.write(SHEETS[1], "")
    assert "bans.csv is empty" in office.run("schedule").err


def test_added_columns_and_comments_survive_every_change(office):
    office.write(SHEETS[0], office.read(SHEETS[0]).replace("Café Zoë", '"Café\nZoë"'))
    office.ok("schedule", "replace", "2027-04-01")
    assert office.decisions.entries()[-1].cells["Sponsor"] == "Café\nZoë"
    assert "# April\n2027-04-01" in office.read(SHEETS[0])
    office.ok("schedule", "remove", "2027-04-01")
    assert "# April\n" in office.read(SHEETS[0])


@pytest.mark.parametrize(
    "text", ["=1+1", "+x", "-x", "@x", "'=x", "12e4", "3/4", "9007199254740993"]
)
def test_text_that_a_spreadsheet_would_change_stays_text(office, text):
    actions.add_note(office.workspace, office.entry(1), text)
    assert f",'{text}," in office.read(SHEETS[2])
    assert office.decisions.notes[-1].note == text


def test_a_ban_on_the_word_word_is_not_a_header(office):
    office.write(SHEETS[1], office.read(SHEETS[1]) + "word,never-shown,reason,\n")
    assert office.decisions.rulings[-1].word == "word"


def test_a_word_above_the_header_is_a_ban_but_a_title_is_not(office):
    office.write(SHEETS[1], f"Bans\ncat\n{office.read(SHEETS[1])}")
    assert [ruling.word for ruling in office.decisions.rulings][:2] == ["cat", "null"]


def test_one_decision_changes_one_line(office):
    before = office.read(SHEETS[0]).splitlines()
    office.ok("schedule", "approve", "+1", "--undo")
    after = office.read(SHEETS[0]).splitlines()
    assert [new[:15] for old, new in zip(before, after, strict=True) if old != new] == [
        "2027-03-16,grid"
    ]


def test_writers_at_once_lose_nothing(office):
    entry, texts = office.entry(1), [f"note {number}" for number in range(16)]
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda text: actions.add_note(office.workspace, entry, text), texts))
    assert sorted(note.note for note in office.decisions.notes[3:]) == sorted(texts)


def test_a_held_lock_is_a_clear_error(office, monkeypatch):
    monkeypatch.setattr(editing, "LOCK_SECONDS", 0)
    with FileLock(office.workspace.editor / ".lock"):
        result = office.run("schedule", "note", "+1", "grid", "Fine")
    assert (result.code, "Another command" in result.err) == (1, True)


def test_a_crash_between_two_files_leaves_the_rejected_board_withheld(office, monkeypatch):
    def notes_only(path, text, write=editing.write_text):
        if path.name == "calendar.csv":
            raise OSError(28, "No space left on device")
        write(path, text)

    rejected = office.entry(1)
    with monkeypatch.context() as patched:
        patched.setattr(editing, "write_text", notes_only)
        assert office.run("schedule", "reject", "+1", "grid").code == 1
    assert office.decisions.recheck(office.entry(1)).fault == "The board was rejected."
    office.ok("schedule", "+1", "--slot", "grid")
    assert office.entry(1).id != rejected.id
