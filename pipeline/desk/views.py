"""What the desk's page is told, as JSON."""

from collections.abc import Sequence
from datetime import date, timedelta

from puzzlemill.engine.records import Json, as_json
from puzzlemill.pipeline.desk.jobs import Job
from puzzlemill.pipeline.desk.refusals import refusal
from puzzlemill.pipeline.drawing.cells import WordGroup, by_familiarity, is_editable
from puzzlemill.pipeline.drawing.text import text_drawing
from puzzlemill.pipeline.editorial.bans.preview import Preview
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Entry, Place
from puzzlemill.pipeline.editorial.files.formats.dates import days_from
from puzzlemill.pipeline.editorial.files.notes import Note
from puzzlemill.pipeline.editorial.files.settings.settings import Settings
from puzzlemill.pipeline.editorial.files.settings.slots import Slot
from puzzlemill.pipeline.editorial.recheck import theme_on
from puzzlemill.pipeline.editorial.review.flags import flags
from puzzlemill.pipeline.editorial.review.status import status_of
from puzzlemill.pipeline.editorial.scheduling.pinning import takes_themes
from puzzlemill.pipeline.player.embedding import snippet


def month_view(decisions: Decisions, first: date, last: date) -> Json:
    """Each day's places in order, empty ones too. It rechecks nothing, so it is quick."""
    entries = decisions.entries(first, last)
    places = {
        Place(day, slot.name): _place(Place(day, slot.name), slot, None)
        for day in days_from(first, last)
        for slot in decisions.settings.slots
        if slot.runs_on(day) or Place(day, slot.name) in decisions.calendar
    }
    places |= {
        e.place: _place(e.place, decisions.slot_of(e), _entry(decisions, e)) for e in entries
    }
    later = (e for e in decisions.entries(last + timedelta(1)) if not e.approved)
    return {
        "later_draft": next(({"date": str(e.date), "slot": e.slot} for e in later), None),
        "month": f"{first:%Y-%m}",
        "status": status_of(decisions, recheck=False).as_json(),
        "places": sorted(places.values(), key=lambda place: place["date"]),
    }


def _place(place: Place, slot: Slot, entry: Json | None) -> Json:
    return {
        "date": place.date.isoformat(),
        "slot": place.slot,
        "label": slot.label,
        "game": slot.game,
        "themes": takes_themes(slot.game),
        "editable": is_editable(slot.game),
        "entry": entry,
    }


def _entry(decisions: Decisions, entry: Entry) -> Json:
    plain = "id", "board", "difficulty", "approved", "published", "source", "featured"
    fields = {name: getattr(entry, name) for name in (*plain, "title", "blurb", "theme")}
    return fields | {"locked": decisions.is_locked(entry)}


def flags_view(decisions: Decisions, entries: Sequence[Entry]) -> Json:
    """Each board's flags, by its place."""
    return {str(e.place): [flag._asdict() for flag in flags(decisions, e)] for e in entries}


def board_view(decisions: Decisions, entry: Entry) -> Json:
    solved, drawing = decisions.solve(entry), text_drawing(entry.game)
    notes = [note for note in decisions.notes if _concerns(note, entry)]
    return {
        "summary": drawing.summary(solved),
        "flags": flags_view(decisions, [entry])[str(entry.place)],
        "words": [as_json(group) for group in word_groups(decisions, entry)],
        "sections": [section._asdict() for section in drawing.sections(solved)],
        "notes": [
            {name: getattr(note, name) for name in ("written", "action", "note", "board", "id")}
            for note in reversed(notes)
        ],
    }


def _concerns(note: Note, entry: Entry) -> bool:
    return note.id == entry.id or (note.date, note.slot) == (entry.date.isoformat(), entry.slot)


def word_groups(decisions: Decisions, entry: Entry) -> list[WordGroup]:
    ruleset, featured = decisions.ruleset_of(entry), decisions.recheck(entry).featured
    groups = [
        WordGroup(
            "Hidden words" if ruleset.game.presenter.hides_words else "Featured words", featured
        ),
        WordGroup("Theme words", theme_on(entry.board, ruleset)),
        *by_familiarity(ruleset.words_on(entry.board), ruleset),
    ]
    return [group for group in groups if group.words]


def bans_view(decisions: Decisions) -> Json:
    rulings = sorted(decisions.rulings, key=lambda ruling: ruling.word)
    return {"rulings": [{"word": r.word, "tier": r.tier, "reason": r.reason} for r in rulings]}


def preview_view(shown: Preview, inflections: Sequence[str]) -> Json:
    return {
        "title": str(shown.proposal),
        "token": shown.token,
        "inflections": inflections,
        "warnings": shown.warnings(),
        "banks": [f"{bank.name}: {bank.summary}" for bank in shown.banks()],
        "days": [
            {"place": str(day.entry.place), "marks": day.marks}
            | {"effect": str(day.effect), "outcome": day.outcome}
            for day in shown.days
        ],
    }


def embed_view(settings: Settings) -> Json:
    slots = [
        {"name": slot.name, "label": slot.label, "snippet": snippet(settings.site, slot)}
        for slot in settings.slots
    ]
    return {"has_url": bool(settings.site.url), "slots": slots}


def job_view(job: Job) -> Json:
    # The state is read first: once it has ended, the rest is final.
    plain = "state", "id", "action", "saved", "has_news", "is_cancelled_too_late"
    view = {name: getattr(job, name) for name in (*plain, "done", "total", "stage")}
    about = job.fields.get("days") or job.fields.get("date"), job.fields.get("slot")
    view["subject"] = " ".join(part for part in about if part and isinstance(part, str))
    if not job.error:
        return view | {"answer": job.answer}
    status, message = refusal(job.error)
    return view | {"status": status, "answer": {"error": message}}
