"""An editor's commands in random order, any of which may be killed between two writes."""

import re
import shutil
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from puzzlemill.engine.grid.checker.rules import traced_words
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.files.calendar import Place
from puzzlemill.pipeline.player.publishing.site_folder import SiteFolder
from puzzlemill.wordlists.lexicon import Lexicon
from tests.editors_folder import EditorsFolder, day

NEVER, ALLOWED = "never-on-a-board", "allowed"
BOARD_TEXT = re.compile(rb"\b[a-z]{4}(?:/[a-z]{4}){3}\b")

offsets = st.sampled_from([0, -1, 1, 2])
words = st.sampled_from(["te", "sea"])
kills = st.sampled_from([None, None, None, 0, 1, 2, 3])
"""How many files a command puts in place before it is killed."""


class Killed(BaseException):
    pass


def holds(board, word):
    return bool(traced_words(board.replace("/", ""), 4, Lexicon((), (), (), (word,))).forbidden)


class Editing(RuleBasedStateMachine):
    """Remembers what each command that finished has promised."""

    def __init__(self):
        super().__init__()
        self.cleanup = ExitStack()
        self.folder = Path(self.cleanup.enter_context(tempfile.TemporaryDirectory()))
        patch = self.cleanup.enter_context(pytest.MonkeyPatch.context())
        self.office = EditorsFolder.opened(self.folder / "office", patch)
        self.site = self.office.root / "site"
        self.boards, self.approved, self.rejected, self.tiers = {}, set(), set(), {}
        self.seen = set()
        self.schedule(-1, None)
        self.approve(0, None)

    def teardown(self):
        self.cleanup.close()

    def run(self, kill, *arguments):
        """The exit status, or None if it was killed. Nothing that it then tidied up counts."""
        renames, rename, as_killed = count(), Path.replace, self.folder / "as-killed"

        def rename_or_die(source, target):
            if next(renames) == kill:
                shutil.copytree(self.office.root, as_killed)
                raise Killed
            return rename(source, target)

        try:
            with mock.patch.object(Path, "replace", rename_or_die):
                return self.office.run(*arguments).code
        except Killed:
            shutil.rmtree(self.office.root)
            as_killed.rename(self.office.root)
            return None

    def board_on(self, offset):
        entry = self.office.decisions.calendar.get(Place(day(offset), "grid"))
        return entry and entry.board

    def let_go(self, is_free):
        """These boards may leave the calendar."""
        self.boards = {n: board for n, board in self.boards.items() if not is_free(n, board)}

    @rule(first=offsets, kill=kills)
    def schedule(self, first, kill):
        rejected = {note.board for note in self.office.decisions.notes if note.action == "rejected"}
        self.let_go(lambda _, board: board in rejected)
        if self.run(kill, "schedule", f"{day(first)}..{day(first + 2)}", "--jobs", 1) == 0:
            self.boards = {n: self.board_on(n) for n in range(first, first + 3)} | self.boards

    @rule(offset=offsets, kill=kills)
    def approve(self, offset, kill):
        if self.run(kill, "schedule", "approve", day(offset)) == 0:
            self.approved.add(self.boards.setdefault(offset, self.board_on(offset)))

    @rule(offset=offsets, kill=kills)
    def reject(self, offset, kill):
        board = self.board_on(offset)
        self.let_go(lambda n, _: n == offset)
        if self.run(kill, "schedule", "reject", day(offset), "grid", "--force") == 0:
            self.rejected.add(board)
            self.boards[offset] = self.board_on(offset)

    @rule(word=words, kill=kills)
    def ban(self, word, kill):
        self.rule_on("ban", word, NEVER, kill)

    @rule(word=words, kill=kills)
    def allow(self, word, kill):
        self.rule_on("allow", word, ALLOWED, kill)

    def rule_on(self, command, word, tier, kill):
        self.let_go(lambda offset, board: offset > 0 and holds(board, word))
        # One that is killed may or may not have been saved.
        self.tiers[word] = {*self.tiers.get(word, [None]), tier}
        if self.run(kill, command, word, "--no-inflections", "--yes", "--jobs", 1) == 0:
            self.tiers[word] = {tier}

    @rule(through=st.sampled_from([0, 2]), kill=st.integers(0, 4))
    def publish_and_be_killed(self, through, kill):
        self.run(kill, *self.publishing(through))

    @rule(meanwhile=st.sampled_from([None, "reject", "ban"]))
    def publish(self, meanwhile):
        stage, waiting = SiteFolder.stage, [meanwhile]

        def stage_then_decide(*arguments):
            stage(*arguments)
            if waiting and (decision := waiting.pop()):
                getattr(self, decision)(0 if decision == "reject" else "te", None)

        with mock.patch.object(SiteFolder, "stage", stage_then_decide):
            assert self.run(None, *self.publishing(0)) in (0, 1)
        files = (path for path in self.site.rglob("*") if path.is_file())
        found = {text.decode() for path in files for text in BOARD_TEXT.findall(path.read_bytes())}
        decisions = self.office.decisions
        out = found & {each.board for each in (*decisions.entries(), *decisions.notes)}
        banned = [ruling.word for ruling in decisions.rulings if ruling.tier == NEVER]
        assert out.isdisjoint(self.rejected)
        assert not any(holds(board, word) for board in out for word in banned)
        due = decisions.entries(last=day(0))
        assert out == {entry.board for entry in due if not decisions.recheck(entry).fault}

    def publishing(self, through):
        return "publish", self.site, "--through", day(through), "--practice", 0, "--jobs", 1

    @invariant()
    def no_decision_is_lost(self):
        decisions = self.office.decisions
        for offset, board in self.boards.items():
            entry = decisions.calendar[Place(day(offset), "grid")]
            assert entry.board == board
            assert entry.approved or board not in self.approved
        assert self.rejected <= {n.board for n in decisions.notes if n.action == "rejected"}
        saved = {ruling.word: ruling.tier for ruling in decisions.rulings}
        assert all(saved.get(word) in tiers for word, tiers in self.tiers.items())
        # Even a command that was killed has not dropped a board without a record of it.
        known = {each.board for each in (*decisions.entries(), *decisions.notes)}
        assert known >= self.seen
        self.seen = known


@pytest.fixture(autouse=True)
def small_word_lists(monkeypatch):
    @cache
    def everyday_only(*arguments, standard=Ruleset.standard):
        """Each ban rebuilds the word tables, and small ones are quick."""
        usual = standard(*arguments)
        words = [word for word in usual.lexicon.everyday if len(word) <= 7]
        return replace(usual, lexicon=Lexicon.of(words, words))

    monkeypatch.setattr(Ruleset, "standard", everyday_only)


def test_no_decision_is_lost_in_a_day_of_killed_commands():
    editing = Editing()
    with editing.cleanup:
        for command, *arguments in [
            (editing.schedule, 1, 0),
            (editing.approve, 1, 0),
            (editing.reject, 0, 1),
            (editing.schedule, 0, None),
            (editing.reject, 1, None),
            (editing.publish_and_be_killed, 2, 1),
            (editing.publish, "reject"),
            (editing.ban, "sea", None),
            (editing.allow, "sea", 0),
        ]:
            command(*arguments)
            editing.no_decision_is_lost()


@pytest.mark.slow
def test_no_decision_is_lost_and_nothing_wrong_goes_out():
    run_state_machine_as_test(Editing, settings=settings(max_examples=8, stateful_step_count=15))


@pytest.mark.parametrize("kill", range(3))
def test_a_ban_that_replaces_a_board_is_killed_at_each_write(kill):
    """Random steps seldom reach the last of these."""
    editing = Editing()
    with editing.cleanup:
        word = editing.office.entry(1).featured[0]
        editing.no_decision_is_lost()
        editing.ban(word, kill)
        editing.no_decision_is_lost()
        editing.ban(word, None)
        assert not holds(editing.board_on(1), word)
