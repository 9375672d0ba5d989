"""The file that an editor brings to `ban --file` or `allow --file`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from puzzlemill.pipeline.editorial.files.bans import BANS, Ruling, is_tier, read_rulings
from puzzlemill.pipeline.editorial.files.formats.conflicts import refuse_markers
from puzzlemill.pipeline.editorial.files.formats.sheet_reading import parse_sheet
from puzzlemill.pipeline.editorial.files.formats.sheets import Cells, Sheet, hyphenated
from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet
from puzzlemill.wordlists.folding import fold
from puzzlemill.wordlists.lexicon import Tier
from puzzlemill.wordlists.reading.text import content_lines, read_text, split_fields
from puzzlemill.wordlists.reading.word_file import read_word_list

_HEADER = re.compile(r"""\W*word[\t;,"' ]+(tier|reason)\b""", re.IGNORECASE)


def read_ban_file(
    path: Path, tier: str, reason: str, alphabet: Alphabet = ENGLISH
) -> tuple[list[Ruling], Sequence[str]]:
    """The rulings in a file that an editor brings, and a message for each line that was skipped.

    It is any word list, or a table like `bans.csv`. `tier` and `reason` fill in what it leaves out.
    """
    text = read_text(path)
    refuse_markers(text, path, "Finish it first.")
    lines = [line.text for line in content_lines(text, path, max_length=len(text))]
    rows = [split_fields(line) for line in lines]
    tier_at = _tier_position(rows)
    if tier_at is None and not any(map(_HEADER.match, lines)):
        listed = read_word_list(path, alphabet)
        return [Ruling(word, tier, reason) for word in listed.words], listed.notes
    sheet = parse_sheet(text, path, BANS._replace(columns=_columns(rows, tier_at)))
    headers = _other_headers(sheet)
    notes = [f"{path}, line {line} was taken for a header." for line in headers]
    sheet = replace(sheet, rows={n: row for n, row in sheet.rows.items() if n not in headers})
    rulings = read_rulings(sheet, tier, alphabet)
    return [Ruling(ruling.word, ruling.tier, ruling.reason or reason) for ruling in rulings], notes


def _tier_position(rows: Sequence[Sequence[str]]) -> int | None:
    """Where the tiers are, if anywhere. ALLOWED may just be one word of a list, several a line."""
    for at in range(max(map(len, rows), default=0)):
        cells = [row[at] for row in rows if len(row) > max(at, 1) and row[at]]
        tiers = [hyphenated(cell) for cell in cells if is_tier(cell)]
        if tiers and (set(tiers) & set(Tier) or 2 * len(tiers) >= len(cells) - 1):
            return at
    return None


def _columns(rows: Sequence[Sequence[str]], tier_at: int | None) -> tuple[str, ...]:
    """What a table's columns are, if it has no header of ours."""
    if tier_at is None:
        return BANS.columns
    columns = [f"column {number}" for number in range(1, max(map(len, rows)) + 1)]
    used = {at for row in rows for at, cell in enumerate(row) if cell} - {tier_at}
    headed = {at for at, cell in enumerate(rows[0]) if hyphenated(cell) == "word"}
    word_first = sorted(used, key=lambda at: (at not in headed, at))
    for at, name in zip([tier_at, *word_first], ("tier", "word", "reason"), strict=False):
        columns[at] = name
    return (*columns, *(name for name in BANS.columns if name not in columns))


def _other_headers(sheet: Sheet) -> list[int]:
    """The lines that were read as rows, but only name or describe the columns."""
    untiered = {n: row for n, row in sheet.rows.items() if not any(map(is_tier, row.values()))}
    if sheet.header_line:
        # Group names may stand above the header, and a row of hints such as `(text)` below it.
        below = min((line for line in sheet.rows if line > sheet.header_line), default=0)
        return [
            line
            for line, row in untiered.items()
            if (line < sheet.header_line and _is_heading(row, sheet))
            or (line == below and not row["word"][:1].isalnum())
        ]
    # As in `term,action`, the first line may have other text where later ones have their tiers.
    first = untiered.get(min(sheet.rows, default=0))
    if not (first and first["tier"]) or first["tier"].isdigit():
        return []
    names = fold(first["word"]), fold(first["tier"])
    return [n for n, row in untiered.items() if (fold(row["word"]), fold(row["tier"])) == names]


def _is_heading(row: Cells, sheet: Sheet) -> bool:
    """A sort can put rulings above the header too. Those are written like the ones below it."""
    below = [other for line, other in sheet.rows.items() if line > sheet.header_line]
    if not row["word"][:1].isupper() or row["tier"].isdigit():
        return False
    is_unlike = all(other["word"].islower() for other in below) or all(o["tier"] for o in below)
    return bool(below) and is_unlike
