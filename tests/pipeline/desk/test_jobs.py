"""Slow work, beside the editor's other decisions."""

import pytest

from puzzlemill.pipeline.desk import actions, jobs
from tests.pipeline.desk.steps import another_command_saving, seen


def start(desk, action, **fields):
    return desk.post(f"/desk/jobs/{action}", json=fields).raise_for_status().json()


def tell(desk, job, what):
    return desk.post(f"/desk/jobs/{job['id']}/{what}", json={}).raise_for_status().json()


def listed(desk):
    return desk.get("/desk/jobs").json()["jobs"]


def files(office):
    return {path.name: path.read_bytes() for path in office.workspace.editor.glob("*.csv")}


def test_decisions_are_saved_while_a_month_is_filled(office, desk, held, finish_jobs):
    fill = start(desk, "fill", days="today..+5")
    held.began.wait()
    assert start(desk, "fill", days="today..+5")["id"] == fill["id"]
    desk.post("/desk/actions/approve", json=seen(office.entry(1))).raise_for_status()
    assert office.entry(1).approved
    assert [(job["state"], job["total"]) for job in listed(desk)] == [("running", 4)]
    assert desk.get("/desk/progress").json() == {"done": 0, "total": 4}
    held.go.set()
    finish_jobs()
    assert office.entry(1).approved
    assert len(office.decisions.calendar) == 12


@pytest.mark.parametrize(
    ("action", "fields"),
    [("fill", {"days": "+5..+30"}), ("replace", {}), ("pin", {"theme": "cat"})],
)
def test_a_cancelled_search_stops_and_saves_nothing(
    office, desk, held, action, fields, finish_jobs
):
    before = files(office)
    job = start(desk, action, **seen(office.entry(1)), **fields)
    held.began.wait()
    cancelled = tell(desk, job, "cancel")
    assert (cancelled["state"], cancelled["saved"]) == ("cancelled", {})
    held.go.set()
    finish_jobs()
    assert (files(office), held.tasks) == (before, 1)


@pytest.mark.parametrize("action", ["approve", "note", "reject", "pin", "ban"])
def test_a_job_that_is_cancelled_while_it_waits_to_save_does_not(office, desk, action, finish_jobs):
    typed = office.entry(2).board
    office.ok("schedule", "replace", "+2", "grid")
    before, entry = files(office), office.entry(1)
    fields = {"typed": typed, "note": "Dull", "words": entry.featured[0], "tier": "not-accepted"}
    with another_command_saving(office):
        job = start(desk, action, **seen(entry), **fields)
        assert tell(desk, job, "cancel")["state"] == "cancelled"
    finish_jobs()
    assert files(office) == before

    job = start(desk, action, **seen(entry), **fields)
    finish_jobs()
    late = tell(desk, job, "cancel")
    assert (late["state"], late["is_cancelled_too_late"], late["has_news"]) == ("done", True, True)
    assert late["saved"]
    assert files(office) != before


def test_a_cancelled_job_says_what_it_had_saved(office, desk, held, finish_jobs):
    entry = office.entry(1)
    job = start(desk, "reject", **seen(entry))
    held.began.wait()
    assert tell(desk, job, "cancel")["saved"] == {"rejection": 1}
    held.go.set()
    finish_jobs()
    assert office.decisions.rejection(entry.id)
    assert office.entry(1) == entry
    assert [each["has_news"] for each in listed(desk)] == [True]
    tell(desk, job, "dismiss")
    assert listed(desk) == []


def test_a_job_that_breaks_says_so(desk, monkeypatch, capsys, finish_jobs):
    monkeypatch.setitem(actions.ACTIONS, "fill", lambda _form, _scheduler: 1 / 0)
    start(desk, "fill")
    finish_jobs()
    [job] = listed(desk)
    assert (job["state"], job["status"], job["has_news"]) == ("failed", 500, True)
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_only_so_many_jobs_run_at_once(desk, held, monkeypatch):
    monkeypatch.setattr(jobs, "MAX_RUNNING", 1)
    start(desk, "fill", days="+5")
    assert "Let one finish" in desk.post("/desk/jobs/fill", json={"days": "+6"}).json()["error"]
