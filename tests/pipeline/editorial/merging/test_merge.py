"""Two editors, each with a clone of one real Git repository."""

import csv
import io
import os
import re
import shutil
import subprocess
from datetime import date

import pytest

from puzzlemill.pipeline.editorial.editing import mark_published
from puzzlemill.pipeline.editorial.files.practice import record_practice
from tests.editors_folder import EditorsFolder, day

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs Git")

CAT_GRID = "cats/ereo/nild/gtes"
QU_GRID = "qite/sare/nold/gtes"
CALENDAR = "editor/calendar.csv"


class Editor(EditorsFolder):
    def git(self, *arguments, check=True):
        command = ["git", "-c", "user.name=Ed", "-c", "user.email=ed@example.com", *arguments]
        return subprocess.run(command, cwd=self.root, capture_output=True, text=True, check=check)

    def commit(self, *commands):
        for command in commands:
            self.ok(*command.split())
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", "Decide")

    def pull(self, other, how="--no-rebase"):
        """Gives whether Git met a conflict."""
        self.git("pull", how, "--no-edit", other.root, check=False)
        return bool(self.git("ls-files", "--unmerged").stdout)

    def merge(self, *options):
        return self.run("schedule", "merge", *options)

    def approved(self):
        return [(e.date - day(0)).days for e in self.decisions.entries() if e.approved]

    def tiers(self):
        return {ruling.word: ruling.tier for ruling in self.decisions.rulings}

    def resave(self, change, delimiter=",", encoding="utf-8"):
        """Change the calendar's rows, as a spreadsheet would."""
        mark, *lines = self.read(CALENDAR).splitlines()
        rows, text = change(list(csv.DictReader(lines))), io.StringIO()
        writer = csv.DictWriter(text, list(rows[0]), delimiter=delimiter, lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
        self.write(CALENDAR, f"{mark}\n{text.getvalue()}".encode(encoding))


def cloned(ann):
    ann.git("init")
    ann.commit()
    ann.git("clone", ".", ann.root.parent / "bob")
    return ann, Editor(ann.root.parent / "bob")


@pytest.fixture
def ann(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    for name in "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM":
        monkeypatch.setenv(name, os.devnull)
    monkeypatch.setenv("GIT_EDITOR", "true")
    return Editor.opened(tmp_path / "ann", monkeypatch)


@pytest.fixture(scope="module")
def eight_days(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        office = EditorsFolder.opened(tmp_path_factory.mktemp("eight-days"), patch)
        office.fill(8)
        office.ok("ban", "zebra", "yak", "--yes")
        office.ok("schedule", "note", "+1", "grid", "Seen")
    return office.root


@pytest.fixture
def editors(ann, eight_days):
    shutil.copytree(eight_days, ann.root, dirs_exist_ok=True)
    return cloned(ann)


@pytest.mark.parametrize(
    ("style", "how", "finish"),
    [
        ("merge", "--no-rebase", "git commit"),
        pytest.param("diff3", "--no-rebase", "git commit", marks=pytest.mark.slow),
        ("merge", "--rebase", "git rebase --continue"),
    ],
)
def test_neighbouring_days_are_settled_with_both_editors_work(editors, style, how, finish):
    ann, bob = editors
    ann.git("config", "merge.conflictStyle", style)
    ann.commit("schedule approve +1", "schedule reject +3 grid --note Dull", "ban quagga -y")
    bob.commit("schedule approve +2", "schedule remove +4", "allow zorb -y", "ban --lift yak -y")
    replacement = ann.entry(3)
    assert ann.pull(bob, how)
    assert "puzzlemill schedule merge" in ann.run("schedule", "show").err

    said = ann.ok("schedule", "merge").out
    assert "Settled notes.csv, bans.csv, calendar.csv." in said
    assert (ann.approved(), ann.entry(3), len(ann.decisions.calendar)) == ([1, 2], replacement, 7)
    assert set(ann.tiers()) == {"zebra", "quagga", "zorb"}
    assert sorted(note.action for note in ann.decisions.notes) == ["noted", "rejected", "removed"]
    assert "No conflicts" in ann.ok("schedule", "merge").out
    assert f"To finish the merge: {finish}" in said
    ann.git(*finish.split()[1:])
    assert not ann.git("status", "--porcelain").stdout


@pytest.fixture
def clashing(editors):
    ann, bob = editors
    ann.ok("ban", "gnu", "--tier", "never-shown", "-y")
    ann.commit(f"schedule pin +2 grid {CAT_GRID}", "schedule approve +1", "schedule remove +5")
    bob.commit(f"schedule pin +2 grid {QU_GRID}", "schedule approve +3..+5", "allow gnu -y")
    return editors


@pytest.mark.parametrize(("how", "hers"), [("--no-rebase", 1), ("--rebase", 2)])
def test_what_both_changed_is_named_and_left_to_them(clashing, how, hers):
    ann, bob = clashing
    ann.pull(bob, how)
    for _ in range(2):
        asked = ann.merge()
        assert (asked.code, asked.out.count("Both changed")) == (1, 3)
        assert f"--keep {day(2)}/grid:{hers} (yours)  {CAT_GRID}" in asked.out
        assert f"--keep {day(2)}/grid:{3 - hers} (theirs)  {QU_GRID}" in asked.out
        assert f"--keep {day(5)}/grid:{hers} (yours)  removed" in asked.out
        assert f"--keep gnu:{hers} (yours)  never-shown" in asked.out
    assert ann.merge("--keep", f"{day(3)}/grid:1").code == 2
    assert ann.merge("--keep", f"{day(2)} grid:{hers}").out.count("Both changed") == 2
    ann.ok("schedule", "merge", "--keep-all", 3 - hers)
    assert (ann.entry(2).board, ann.tiers()["gnu"]) == (CAT_GRID, "allowed")
    assert ann.approved() == [1, 3, 4, 5]
    assert QU_GRID in {note.board for note in ann.decisions.notes}
    assert not ann.git("ls-files", "--unmerged").stdout


def test_a_choice_can_be_made_in_the_file(clashing):
    ann, bob = clashing
    ann.pull(bob)
    ann.merge()
    keep_first = r"<<<<<<<.*?\n(.*?)=======.*?>>>>>>>.*?\n"
    ann.write(CALENDAR, re.sub(keep_first, r"\1", ann.read(CALENDAR), count=1, flags=re.DOTALL))
    assert ann.merge().out.count("Both changed") == 2
    ann.ok("schedule", "merge", "--keep-all", 2)
    assert ann.entry(2).board == CAT_GRID


def test_an_approval_never_passes_to_another_board(editors):
    ann, bob = editors
    ann.commit("schedule approve +2..+3")
    mark_published(bob.workspace, [bob.entry(3)])
    bob.commit("schedule replace +2 --note Dull")
    ann.pull(bob)
    asked = ann.merge().out
    assert asked.count("Both changed") == asked.count("It has been replaced. Dull") == 1
    assert f"Words: {bob.entry(2).featured[0].upper()}" in asked
    ann.ok("schedule", "merge", "--keep-all", 2)
    assert (ann.entry(2), ann.approved(), ann.entry(3).published) == (bob.entry(2), [3], True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_spreadsheets_sort_dates_and_columns_are_no_conflict(editors, encoding):
    def as_saved(rows):
        for row in rows:
            row |= {"date": f"{date.fromisoformat(row['date']):%d/%m/%Y}", "Sponsor": ""}
        rows[2]["Sponsor"] = "Café Olé"
        return rows[::-1]

    ann, bob = editors
    bob.resave(as_saved, ";", encoding)
    bob.commit()
    ann.write(CALENDAR, ann.read(CALENDAR).replace(str(day(4)), f"# Easter\n{day(4)}"))
    ann.commit("schedule replace +2", "schedule approve +5", "schedule remove +6")
    hers = ann.decisions.calendar
    assert ann.pull(bob)
    ann.ok("schedule", "merge")
    assert not ann.changed_since(hers)
    assert ann.entry(2).cells["Sponsor"] == "Café Olé"
    assert f"# Easter\n{day(4)};grid" in ann.read(CALENDAR)


def test_files_that_both_created_are_joined_and_one_seed_is_kept(ann):
    shutil.rmtree(ann.workspace.editor)
    ann, bob = cloned(ann)
    ann.commit(f"schedule pin +1 grid {CAT_GRID}", "schedule +2", "ban gnu --reason Odd -y")
    bob.commit(f"schedule pin +1 grid {CAT_GRID}", "schedule +3", "ban gnu --reason Rare -y")
    bob.commit("schedule approve +1")
    seed = ann.read("editor/seed.txt")
    assert ann.pull(bob)
    ann.ok("schedule", "merge")
    assert (len(ann.decisions.calendar), ann.approved()) == (3, [1])
    assert [ruling.reason for ruling in ann.decisions.rulings] == ["Odd | Rare"]
    assert ann.read("editor/seed.txt") == seed
    ann.git("commit")


def test_a_clean_merge_that_gives_one_place_twice(editors):
    ann, bob = editors
    ann.commit(f"schedule pin +9 grid {CAT_GRID}")
    bob.resave(lambda rows: [rows[0] | {"date": day(9), "board": QU_GRID}, *rows])
    bob.commit()
    assert not ann.pull(bob)
    assert "puzzlemill schedule merge" in ann.run("schedule", "show").err
    assert f"Both changed {day(9)} grid" in ann.merge().out
    ann.ok("schedule", "merge", "--keep-all", 2)
    assert ann.entry(9).board == CAT_GRID


def test_a_clean_merge_is_rechecked_against_the_joined_bans(editors):
    ann, bob = editors
    ann.commit(f"schedule pin +9 grid {CAT_GRID}", f"schedule pin +10 grid {QU_GRID}")
    label = ann.entry(10).featured[0]
    bob.write("editor/bans.csv", f"{bob.read('editor/bans.csv')}cats\n{label},not-accepted\n")
    bob.commit()
    assert not ann.pull(bob)
    result = ann.merge()
    assert (result.code, f"{day(9)} grid: It holds CATS" in result.out) == (1, True)
    assert label not in ann.entry(10).featured


@pytest.mark.parametrize("how", ["--no-rebase", "--rebase"])
def test_following_its_advice_moves_only_the_spoilt_board_and_finishes_the_merge(editors, how):
    ann, bob = editors
    ann.commit(f"schedule pin +9 grid {CAT_GRID}", "schedule approve +1")
    bob.write("editor/bans.csv", f"{bob.read('editor/bans.csv')}catsoere\n")
    bob.commit("schedule approve +2")
    assert ann.pull(bob, how)
    stopped = ann.merge()
    assert (stopped.code, "To finish" in stopped.out) == (1, False)
    before = ann.decisions.calendar
    for command in re.findall(r"To replace it: puzzlemill (.+)", stopped.out):
        ann.ok(*command.split())
    assert ann.changed_since(before) == {(day(9), "grid")}
    finish = re.search(r"To finish the merge: git (.+)", ann.ok("schedule", "merge").out)[1]
    ann.git("-c", "core.editor=true", *finish.split())
    assert not ann.git("status", "--porcelain", "editor/*.csv").stdout


def test_it_warns_of_a_future_board_that_the_other_has_published_for_practice(editors):
    ann, bob = editors
    ann.commit(f"schedule pin +9 grid {CAT_GRID}")
    record_practice(bob.workspace, {ann.entry(9).id})
    bob.commit()
    ann.pull(bob)
    warned = ann.ok("schedule", "merge").err
    assert f"{day(9)} grid: This board has been published for practice" in warned


def test_markers_that_were_added_or_have_left_git_are_still_settled(editors):
    ann, bob = editors
    ann.git("config", "merge.conflictStyle", "diff3")
    ann.commit("schedule approve +1")
    bob.commit("schedule approve +2")
    ann.pull(bob)
    marked = ann.read(CALENDAR)
    bare = re.sub(r"\|{7}.*?(?=={7})", "", marked, flags=re.DOTALL)
    ann.write(CALENDAR, bare)
    ann.git("add", "-A")
    ann.ok("schedule", "merge")
    assert ann.approved() == [1, 2]

    shutil.rmtree(ann.root / ".git")
    ann.write(CALENDAR, marked)
    ann.ok("schedule", "merge")
    assert ann.approved() == [1, 2]
    # Nothing says whether a day was approved or had its approval withdrawn.
    ann.write(CALENDAR, bare)
    assert ann.merge().out.count("Both changed") == 2


def test_edits_among_gits_markers_are_kept_in_a_copy(editors):
    ann, bob = editors
    ann.commit("schedule approve +1")
    bob.commit("schedule approve +2")
    ann.pull(bob)
    ann.write(CALENDAR, f"{ann.read(CALENDAR)}# Ask Bob\n")
    assert "calendar.csv.orig" in ann.ok("schedule", "merge").err
    assert "# Ask Bob" in ann.read(f"{CALENDAR}.orig")


def test_settings_in_conflict_come_first_and_a_bad_line_stops_every_write(editors):
    ann, bob = editors
    for editor, zone, offset in (ann, "UTC", "+1"), (bob, "Europe/London", "+2"):
        editor.write("puzzlemill.toml", f'timezone = "{zone}"\n{editor.read("puzzlemill.toml")}')
        editor.commit(f"schedule note {offset} grid Fine", f"schedule approve {offset}")
    bob.write(CALENDAR, bob.read(CALENDAR).replace("approved", "aproved"))
    bob.commit()
    ann.pull(bob)
    assert "Settle this file by hand" in ann.merge().err
    ann.git("checkout", "--ours", "puzzlemill.toml")
    assert "cannot be 'aproved'" in ann.merge().err
    assert "<<<<<<<" in ann.read("editor/notes.csv")


def test_with_no_conflict_it_says_so_and_changes_nothing(office, tmp_path):
    office.fill(2)
    before = office.read(CALENDAR)
    assert "No conflicts" in office.ok("schedule", "merge").out
    assert office.read(CALENDAR) == before
    assert "No conflicts" in EditorsFolder(tmp_path / "new").ok("schedule", "merge").out


def test_titles_survive_a_merge_and_two_for_one_board_are_a_choice(editors):
    ann, bob = editors
    ann.commit("schedule title +1 grid Fens", "schedule title +2 grid Eels")
    bob.commit("schedule approve +1", "schedule title +1 grid --blurb Flat")
    bob.commit(
        "schedule title +2 grid Pike", "schedule pin +3 grid anna/teir/slds/pome --theme anna"
    )
    assert ann.pull(bob)
    asked = ann.merge()
    assert (asked.code, asked.out.count("public_title: ")) == (1, 2)
    ann.ok("schedule", "merge", "--keep", f"{day(2)}/grid:2")
    first, second, third = map(ann.entry, (1, 2, 3))
    assert (first.title, first.blurb, first.approved) == ("Fens", "Flat", True)
    assert (second.title, third.theme) == ("Pike", ("anna",))
