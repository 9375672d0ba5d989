"""Reading and writing any of the three CSV files."""

from collections.abc import Sequence

from puzzlemill.pipeline.editorial.files.bans import BANS, Ruling, read_rulings
from puzzlemill.pipeline.editorial.files.calendar import CALENDAR, Entry, read_entries
from puzzlemill.pipeline.editorial.files.formats.sheet_reading import parse_sheet
from puzzlemill.pipeline.editorial.files.formats.sheets import Cells, Sheet
from puzzlemill.pipeline.editorial.files.notes import Note, read_notes
from puzzlemill.pipeline.editorial.files.settings.settings import Settings
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading.text import decode


def read_records(sheet: Sheet, settings: Settings) -> Sequence[Entry | Ruling | Note]:
    if sheet.layout == CALENDAR:
        return list(read_entries(sheet, settings).values())
    return read_rulings(sheet) if sheet.layout == BANS else read_notes(sheet, settings)


def readable_text(sheet: Sheet, rows: Sequence[Cells], settings: Settings) -> str:
    """A file's new text. It is read back first, since one bad line would stop every command."""
    text = sheet.text_of(rows)
    try:
        saved = decode(text.encode(), sheet.path)
        read_records(parse_sheet(saved, sheet.path, sheet.layout), settings)
    except (InputError, UnicodeError) as fault:
        raise InputError(f"Nothing was saved, as it could not be read back: {fault}") from None
    return text
