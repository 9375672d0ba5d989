import shutil
from string import ascii_lowercase

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.cli import bans as ban_command
from puzzlemill.pipeline.editorial.bans.preview import StalePreviewError, apply, preview_of
from puzzlemill.pipeline.editorial.bans.proposals import Proposal
from puzzlemill.pipeline.editorial.files.bans import ALLOWED, Ruling
from puzzlemill.pipeline.editorial.recheck import words_held
from puzzlemill.pipeline.editorial.scheduling.scheduler import Outcome, Scheduler
from puzzlemill.wordlists.lexicon import Tier
from tests.editors_folder import GRID_ONLY, EditorsFolder, day

CAT_GRID = "cats/ereo/nild/gtes"
QU_GRID = "qite/sare/nold/gtes"
NEVER = Tier.NEVER_ON_A_BOARD


def ban(*words, tier=NEVER):
    return Proposal([Ruling(word, str(tier)) for word in words])


class Recorder(Scheduler):
    """Notes which places are to have new boards, and searches for none."""

    def fulfil(self, requests):
        self.asked = {request.place for request in requests}
        return Outcome()


@pytest.fixture(scope="module")
def three_games(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        small = '[slots.sieve]\nsize = 5\n[slots.hex]\nweek = "gentle"\n'
        office = EditorsFolder.opened(tmp_path_factory.mktemp("office"), patch, small)
        office.fill(3)
        office.ok("schedule", "pin", "+3", "grid", QU_GRID)
        office.ok("schedule", "approve", "+1")
        shutil.copytree(office.root / "editor", office.root / "as-filled")
        yield office


@pytest.mark.parametrize(
    ("typed", "picks", "tier"),
    [
        (["te"], [], NEVER),
        (["g"], [], NEVER),
        (["q", "qu", "ui"], [], NEVER),
        ([], range(0, 40, 3), Tier.NOT_ACCEPTED),
    ],
)
def test_a_ban_does_what_its_preview_showed_and_the_recheck_agrees(three_games, typed, picks, tier):
    assert_applied_as_previewed(three_games, typed, picks, tier)


@pytest.mark.slow
@settings(max_examples=10)
@given(
    typed=st.lists(st.text(ascii_lowercase, min_size=1, max_size=3), max_size=2),
    picks=st.lists(st.integers(0, 10**6), max_size=3),
    tier=st.sampled_from([*Tier, ALLOWED]),
)
@example(typed=["qu"], picks=[], tier=NEVER)
@example(typed=["q", "ui"], picks=[], tier=NEVER)
def test_so_does_any_ruling(three_games, typed, picks, tier):
    assert_applied_as_previewed(three_games, typed, picks, tier)


def assert_applied_as_previewed(office, typed, picks, tier):
    """The ruling is on the typed words, and on the featured words at the picked positions."""
    shutil.rmtree(office.root / "editor")
    shutil.copytree(office.root / "as-filled", office.root / "editor")
    before = office.decisions
    featured = [word for entry in before.entries() for word in entry.featured]
    words = sorted({*typed, *(featured[pick % len(featured)] for pick in picks)})
    shown = preview_of(before, ban(*words, tier=tier))

    apply(scheduler := Recorder(office.workspace), shown.proposal, shown.token)

    after, days = office.decisions, {each.entry.place: each for each in shown.days}
    assert scheduler.asked == {place for place in days if days[place].outcome == "to be replaced"}
    for entry in after.entries():
        was, now = before.recheck(entry), after.recheck(entry)
        assert (entry.place in days) == (was.row != now.row)
        assert bool(now.fault) == (entry.place in days and days[entry.place].effect.fails)
        if now.fault:
            assert (entry.place in scheduler.asked) == (entry.date > day(0))
        elif entry.place not in scheduler.asked:
            assert entry.featured == now.featured
        if now.fault and tier == NEVER:
            assert now.fault.startswith("It holds")


def test_words_too_short_to_score_are_held_and_qu_is_one_tile():
    words = ["a", "q", "qu", "qui", "te", "u", "ui", "z"]
    assert words_held(QU_GRID, Ruleset.standard("grid"), words) == ["a", "qu", "qui", "te"]


@pytest.mark.parametrize(
    "meanwhile",
    [
        "schedule pin +2 grid --theme cat",
        "schedule approve +1",
        "schedule replace +1",
        "allow cat --yes",
    ],
)
def test_a_preview_that_has_gone_stale_is_not_applied(office, meanwhile):
    office.ok("schedule", "pin", "+1", "grid", CAT_GRID)
    shown = preview_of(office.decisions, ban("cat"))
    office.ok(*meanwhile.split())
    before, scheduler = office.decisions, Scheduler(office.workspace)
    with pytest.raises(StalePreviewError) as stale:
        apply(scheduler, shown.proposal, shown.token)
    assert (office.decisions.rulings, office.changed_since(before.calendar)) == (
        before.rulings,
        set(),
    )
    apply(scheduler, shown.proposal, stale.value.preview.token)
    assert office.changed_since(before.calendar) == {
        d.entry.place for d in stale.value.preview.days
    }


def test_a_change_elsewhere_leaves_a_preview_good(office):
    office.ok("schedule", "pin", "+1", "grid", CAT_GRID)
    shown = preview_of(office.decisions, ban("cat"))
    office.ok("schedule", "pin", "+2", "grid", QU_GRID)
    office.ok("ban", "zebra", "--yes")
    apply(Scheduler(office.workspace), shown.proposal, shown.token)
    assert {ruling.word for ruling in office.decisions.rulings} == {"cat", "zebra"}


def test_the_command_shows_the_new_preview_and_asks_again(office, monkeypatch):
    def confirm(*_arguments, **_options):
        if not office.decisions.calendar:
            office.ok("schedule", "pin", "+1", "grid", CAT_GRID)
            return True
        return False

    monkeypatch.setattr(ban_command._Manner, "may_ask", True)
    monkeypatch.setattr(ban_command.typer, "confirm", confirm)
    result = office.run("ban", "cat", "--no-inflections")
    first, second = result.out.split("This is the new preview.")
    assert ("No scheduled day" in first, str(day(1)) in second) == (True, True)
    assert (result.code, office.decisions.rulings) == (1, [])


def test_approved_and_pinned_days_are_marked(office):
    office.ok("schedule", "pin", "+1", "grid", CAT_GRID)
    assert "draft, pinned" in office.ok("ban", "te", "--dry-run").out
    office.ok("schedule", "approve", "+1")
    assert "approved, pinned" in office.ok("ban", "te", "--dry-run").out


@pytest.mark.parametrize("tier", ["not-accepted", "never-on-a-board"])
def test_a_banned_word_is_no_longer_a_days_label(office, tier):
    office.ok("schedule", "pin", "today", "grid", CAT_GRID)
    labels = office.entry(0).featured
    office.ok("ban", labels[0], "--tier", tier, "--yes")
    assert labels[0].upper() not in office.ok("schedule", "show").out
    office.ok("ban", "--lift", labels[0], "--yes")
    assert office.entry(0).featured == labels


def test_a_ban_that_would_leave_a_slot_empty_says_so_first(office):
    assert "slot empty" not in office.ok("ban", "te", "--dry-run").err
    vowels = office.ok("ban", *"aeiou", "--dry-run").err
    assert "no board was found for the slot grid on a gentle day" in vowels
    office.write("puzzlemill.toml", f'{GRID_ONLY}[slots.pets]\ngame = "grid"\ninclude = "cat"')
    assert "slot pets cannot be filled" in office.ok("ban", "cat", "--dry-run").err
