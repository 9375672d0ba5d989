"""What an editor is told about a board's title and blurb."""

import re

from puzzlemill.pipeline.editorial.files.calendar import Entry
from puzzlemill.wordlists.inflections import inflections
from puzzlemill.wordlists.reading.text import fold
from puzzlemill.wordlists.wording import listed


def giveaway(entry: Entry) -> str:
    """A sentence if the title or the blurb names a theme word, in any form. Otherwise nothing."""
    said = set(re.findall(r"\w+", fold(f"{entry.title} {entry.blurb}")))
    named = [word for word in entry.theme if fold(word) in said or inflections(word, said)]
    return f"Readers will see {listed(named)} before they start." if named else ""


def lost_title(old: Entry) -> str:
    what = f'title "{old.title}"' if old.title else "blurb"
    command = f"puzzlemill schedule title {old.place}"
    return f"The {what} went with the old board. To give the new one its own: {command} TEXT"
