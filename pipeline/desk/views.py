"""Working out what the desk's page shows."""

from collections.abc import Sequence
from datetime import date, timedelta

from msgspec import structs

from puzzlemill.pipeline.desk import records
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
from puzzlemill.pipeline.editorial.review.flags import Flag, flags
from puzzlemill.pipeline.editorial.review.status import status_of
from puzzlemill.pipeline.editorial.scheduling.themes import takes_themes
from puzzlemill.pipeline.player.embedding import snippet


def month_view(decisions: Decisions, first: date, last: date) -> records.Month:
    """Each day's places in order, empty ones too. It rechecks nothing, so it is quick."""
    slots = {
        Place(day, slot.name): slot
        for day in days_from(first, last)
        for slot in decisions.settings.slots
        if slot.runs_on(day) or Place(day, slot.name) in decisions.calendar
    }
    slots |= {entry.place: decisions.slot_of(entry) for entry in decisions.entries(first, last)}
    places = sorted(slots, key=lambda place: place.date)
    later = (e.place for e in decisions.entries(last + timedelta(1)) if not e.approved)
    return records.Month(
        month=f"{first:%Y-%m}",
        status=status_of(decisions, recheck=False).as_json(),
        places=[_place_view(decisions, place, slots[place]) for place in places],
        later_draft=next((records.PlaceName(*place) for place in later), None),
    )


def _place_view(decisions: Decisions, place: Place, slot: Slot) -> records.PlaceView:
    entry = decisions.calendar.get(place)
    return records.PlaceView(
        *place,
        label=slot.label,
        game=slot.game,
        themes=takes_themes(slot.game),
        editable=is_editable(slot.game),
        entry=_entry_view(decisions, entry) if entry else None,
    )


def _entry_view(decisions: Decisions, entry: Entry) -> records.EntryView:
    return records.EntryView(
        id=entry.id,
        board=entry.board,
        difficulty=decisions.slot_of(entry).mode_title or entry.difficulty,
        approved=entry.approved,
        published=entry.published,
        locked=decisions.is_locked(entry),
        source=entry.source,
        featured=entry.featured,
        title=entry.title,
        blurb=entry.blurb,
        theme=entry.theme,
    )


def flags_view(decisions: Decisions, entries: Sequence[Entry]) -> dict[str, list[Flag]]:
    """Each board's flags, by its place."""
    return {str(entry.place): flags(decisions, entry) for entry in entries}


def board_view(decisions: Decisions, entry: Entry) -> records.Review:
    solved, drawing = decisions.solve(entry), text_drawing(entry.game)
    notes = (note for note in reversed(decisions.notes) if _concerns(note, entry))
    return records.Review(
        summary=drawing.summary(solved),
        flags=flags(decisions, entry),
        words=word_groups(decisions, entry),
        sections=[records.SectionView(*section) for section in drawing.sections(solved)],
        notes=[records.NoteView(n.written, n.action, n.note, n.board, n.id) for n in notes],
    )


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


def bans_view(decisions: Decisions) -> records.Rulings:
    rulings = sorted(decisions.rulings, key=lambda ruling: ruling.word)
    return records.Rulings([records.RulingView(r.word, r.tier, r.reason) for r in rulings])


def preview_view(shown: Preview, inflections: Sequence[str]) -> records.PreviewView:
    return records.PreviewView(
        title=str(shown.proposal),
        token=shown.token,
        inflections=inflections,
        warnings=shown.warnings(),
        banks=[f"{bank.name}: {bank.summary}" for bank in shown.banks()],
        days=[
            records.AffectedDayView(str(day.entry.place), day.marks, str(day.effect), day.outcome)
            for day in shown.days
        ],
    )


def embed_view(settings: Settings) -> records.Snippets:
    slots = [records.Snippet(s.name, s.label, snippet(settings.site, s)) for s in settings.slots]
    return records.Snippets(bool(settings.site.url), slots)


def job_view(job: Job) -> records.JobView:
    about = job.fields.get("days") or job.fields.get("date"), job.fields.get("slot")
    view = records.JobView(
        state=job.state,  # read first: once it has ended, the rest is final
        id=job.id,
        action=job.action,
        subject=" ".join(part for part in about if part and isinstance(part, str)),
        saved=job.saved,
        has_news=job.has_news,
        is_cancelled_too_late=job.is_cancelled_too_late,
        done=job.done,
        total=job.total,
        stage=job.stage,
        answer=job.answer,
    )
    if not job.error:
        return view
    status, message = refusal(job.error)
    return structs.replace(view, status=status, answer={"error": message})
