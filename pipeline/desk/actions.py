"""What the desk's page may ask for. Each action is a call that a command also makes."""

from collections.abc import Callable, Mapping

from puzzlemill.engine.order import DIFFICULTIES
from puzzlemill.engine.records import Json, as_json
from puzzlemill.pipeline.desk.form import Form
from puzzlemill.pipeline.desk.views import preview_view
from puzzlemill.pipeline.editorial.bans.preview import apply, preview_of
from puzzlemill.pipeline.editorial.files.typed_text import typed_words
from puzzlemill.pipeline.editorial.scheduling import actions, pinning
from puzzlemill.pipeline.editorial.scheduling.scheduler import Outcome, Scheduler
from puzzlemill.pipeline.editorial.scheduling.titles import giveaway
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.wordlists.wording import counted


def approve(form: Form, _scheduler: Scheduler) -> Json:
    entry = form.entry()
    if faults := actions.approve(form.decisions.workspace, [entry]):
        raise ShortfallError(f"It cannot be approved. {faults[entry.place]}")
    return {"message": f"Approved {entry.place}."}


def unapprove(form: Form, _scheduler: Scheduler) -> Json:
    actions.unapprove(form.decisions.workspace, [form.entry()], form.flag("force"))
    return {"message": f"{form.place()} is a draft again."}


def note(form: Form, _scheduler: Scheduler) -> Json:
    actions.add_note(form.decisions.workspace, form.entry(), form.text("note"))
    return {"message": "Saved the note."}


def reject(form: Form, scheduler: Scheduler) -> Json:
    outcome = actions.reject(scheduler, form.entry(), form.text("note"), form.flag("force"))
    return _report(outcome, "Rejected it for good.")


def replace(form: Form, scheduler: Scheduler) -> Json:
    return _report(actions.replace_boards(scheduler, [form.entry()], force=form.flag("force")))


def pin(form: Form, scheduler: Scheduler) -> Json:
    form.seen()
    asked = pinning.Pin(
        board=form.text("typed"),
        theme=form.text("theme"),
        title=form.given("title"),
        blurb=form.given("blurb"),
        force=form.flag("force"),
    )
    entry, remarks = pinning.pin(scheduler, form.place().date, form.slot(), asked)
    return {"message": f"Pinned a board to {entry.place}.", "warnings": remarks}


def title(form: Form, _scheduler: Scheduler) -> Json:
    workspace = form.decisions.workspace
    entry = actions.set_title(workspace, form.entry(), form.given("title"), form.given("blurb"))
    return {"message": "Saved the title.", "warnings": [*filter(None, [giveaway(entry)])]}


def complete(form: Form, _scheduler: Scheduler) -> Json:
    """One of the boards that complete a pattern. It changes nothing."""
    difficulty = form.one_of("difficulty", ("", *DIFFICULTIES))
    return {"board": form.draft().fill(difficulty or None, form.number("number"))}


def fill(form: Form, scheduler: Scheduler) -> Json:
    slots = [form.slot()] if form.text("slot") else form.decisions.settings.slots
    return _report(actions.fill(scheduler, *form.days(), slots))


def preview(form: Form, _scheduler: Scheduler) -> Json:
    """What `ban` would do. It changes nothing."""
    proposal = form.proposal().joined_by(typed_words(form.text("inflections")))
    offered = form.proposal().inflections(form.decisions)
    return as_json(preview_view(preview_of(form.decisions, proposal), offered))


def ban(form: Form, scheduler: Scheduler) -> Json:
    """With a preview's `token`, it does what that showed or raises `StalePreviewError`."""
    proposal = form.proposal().joined_by(typed_words(form.text("inflections")))
    token = form.text("token") or preview_of(form.decisions, proposal).token
    return _report(apply(scheduler, proposal, token), f"{proposal}: saved.")


def _report(outcome: Outcome, lead: str = "") -> Json:
    if outcome.failures:
        place, failure = next(iter(outcome.failures.items()))
        others = f" and {more:,} more" if (more := len(outcome.failures) - 1) else ""
        raise ShortfallError(f"{lead} No new board for {place}{others}. {failure}".strip())
    found = counted(len(outcome.entries), "new board") if outcome.entries else "No new boards"
    return {"message": f"{lead} {found}.".strip(), "warnings": outcome.remarks}


Action = Callable[[Form, Scheduler], Json]
ACTIONS: Mapping[str, Action] = {
    action.__name__: action
    for action in (
        approve,
        unapprove,
        note,
        reject,
        replace,
        pin,
        title,
        complete,
        fill,
        preview,
        ban,
    )
}
