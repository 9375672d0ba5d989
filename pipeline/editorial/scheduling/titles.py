"""What an editor is told about a special day's title, blurb and theme."""

import re

from puzzlemill.pipeline.editorial.files.calendar import PINNED, Entry
from puzzlemill.wordlists.folding import fold
from puzzlemill.wordlists.inflections import inflections
from puzzlemill.wordlists.wording import listed


def giveaway(entry: Entry) -> str:
    """A sentence if the title or the blurb names a theme word, in any form. Otherwise nothing."""
    said = set(re.findall(r"\w+", fold(f"{entry.title} {entry.blurb}")))
    named = [word for word in entry.theme if fold(word) in said or inflections(fold(word), said)]
    return f"Readers will see {listed(named)} before they start." if named else ""


def losses(old: Entry) -> list[str]:
    """A sentence for each thing of the editor's own that has left the calendar with a board."""
    lost = [lost_title(old)] if old.title or old.blurb else []
    if old.theme and old.source == PINNED:
        advice = f"To make another: puzzlemill schedule pin {old.place} --theme WORDS"
        lost.append(f"The theme {listed(old.theme)} went with the old board. {advice}")
    return lost


def lost_title(old: Entry) -> str:
    what = f'title "{old.title}"' if old.title else "blurb"
    command = f"puzzlemill schedule title {old.place}"
    return f"The {what} went with the old board. To give the new one its own: {command} TEXT"
