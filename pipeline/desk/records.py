"""The records that the desk's page is sent as JSON. Its scripts have a type for each."""

from collections.abc import Sequence
from datetime import date

from msgspec import UNSET, Struct, UnsetType

from puzzlemill.engine.records import Json
from puzzlemill.pipeline.drawing.cells import WordGroup
from puzzlemill.pipeline.editorial.review.flags import Flag


class EntryView(Struct, frozen=True, kw_only=True):
    id: str
    board: str
    difficulty: str | None
    """Its grade, or the title of its slot's mode."""
    approved: bool
    published: bool
    locked: bool
    source: str
    featured: Sequence[str]
    title: str
    blurb: str
    theme: Sequence[str]


class PlaceName(Struct, frozen=True):
    date: date
    slot: str


class PlaceView(PlaceName, frozen=True, kw_only=True):
    label: str
    game: str
    themes: bool
    editable: bool
    entry: EntryView | None


class Month(Struct, frozen=True, kw_only=True):
    month: str
    status: Json
    places: Sequence[PlaceView]
    later_draft: PlaceName | None


class SectionView(Struct, frozen=True):
    title: str
    lines: Sequence[str]


class NoteView(Struct, frozen=True):
    written: str
    action: str
    note: str
    board: str
    id: str


class Review(Struct, frozen=True, kw_only=True):
    summary: str
    flags: Sequence[Flag]
    words: Sequence[WordGroup]
    sections: Sequence[SectionView]
    notes: Sequence[NoteView]


class RulingView(Struct, frozen=True):
    word: str
    tier: str
    reason: str


class Rulings(Struct, frozen=True):
    rulings: Sequence[RulingView]


class AffectedDayView(Struct, frozen=True):
    place: str
    marks: Sequence[str]
    effect: str
    outcome: str


class PreviewView(Struct, frozen=True, kw_only=True):
    title: str
    token: str
    inflections: Sequence[str]
    warnings: Sequence[str]
    banks: Sequence[str]
    days: Sequence[AffectedDayView]


class Snippet(Struct, frozen=True):
    name: str
    label: str
    snippet: str


class Snippets(Struct, frozen=True):
    has_url: bool
    slots: Sequence[Snippet]


class JobView(Struct, frozen=True, kw_only=True):
    state: str
    id: str
    action: str
    subject: str
    saved: dict[str, int]
    has_news: bool
    is_cancelled_too_late: bool
    done: int
    total: int
    stage: str
    answer: Json
    status: int | UnsetType = UNSET
