"""The names that people give to columns, and the rows of a list that are not entries."""

import math
import re
from collections.abc import Sequence
from itertools import islice

from puzzlemill.wordlists.folding import fold, unquote
from puzzlemill.wordlists.reading.frequencies import figures_of
from puzzlemill.wordlists.reading.text import Line, content_lines, separator_of, split_fields

_WORD_IN_ENGLISH_LISTS = "words?|mots?|wort|ord"
"""Ways to say `word` that English word lists have too."""
_WORD_ELSEWHERE = (
    "palabras?|palavras?|parola|worter|woord|woorden|slowo|slowa|"
    "\u0441\u043b\u043e\u0432[\u043e\u0430]"  # Russian
)
WORD_HEADINGS = re.compile(
    rf"\b({_WORD_IN_ENGLISH_LISTS}|{_WORD_ELSEWHERE}"
    r"|entry|entries|answers?|terms?|lemma|headword|token|spelling|vocabulary)\b"
)
OTHER_HEADINGS = re.compile(
    r"scores?|points?|count|freq(uency)?|rank|length|id|index|value|weight|level|grade|category"
    r"|theme|type|pos|definition|meaning|clue|notes?|comments?|reason|source|difficulty"
)
_RANK_HEADING = re.compile(r"(.*[ _])?rank")
_FREQUENCY_HEADINGS = (
    re.compile(r"freq.*|.*frequency|zipf.*|count|occurrences|fpm"),
    _RANK_HEADING,
    re.compile(r"score|weight"),
)
_TOTAL = re.compile(
    r"\W*(totals?|totale|totaal|sum|suma|summe|summa|gesamt)\W+\d[\d\W]*( \w+)?\W*", re.IGNORECASE
)
_SAMPLED_CHARACTERS = 5_000
_SAMPLED_LINES = 20


def named_column(header: Sequence[str]) -> int | None:
    """The column of words. `word` beats `word length`, wherever the two stand."""
    for names in WORD_HEADINGS.fullmatch, WORD_HEADINGS.search:
        for place, cell in enumerate(header):
            if names(cell.replace("_", " ")):
                return place
    return None


def frequency_heading(header: Sequence[str]) -> int | None:
    places = (
        at for kind in _FREQUENCY_HEADINGS for at, h in enumerate(header) if kind.fullmatch(h)
    )
    return next(places, None)


def is_rank(heading: str) -> bool:
    return bool(_RANK_HEADING.fullmatch(heading))


def lone_heading(text: str) -> tuple[Line, bool] | None:
    """A first line that says only `word`, in any language, and whether it is surely a header.

    It is, unless it could be an English word and has the letter case of most of the next lines.
    """
    lines = list(islice(content_lines(text[:_SAMPLED_CHARACTERS], ""), _SAMPLED_LINES))
    if len(lines) < 3:
        return None
    first, *others = (unquote(line.text.strip(",;:\t")) for line in lines)
    if re.fullmatch(_WORD_ELSEWHERE, fold(first)):
        return lines[0], True
    if re.fullmatch(_WORD_IN_ENGLISH_LISTS, fold(first)):
        alike = list(map(_letter_case, others)).count(_letter_case(first))
        return lines[0], 2 * alike < len(others)
    return None


def _letter_case(text: str) -> tuple[bool, bool]:
    return text[:1].isupper(), text[1:2].isupper()


def total_row(text: str) -> Line | None:
    """A last line such as `Total,1250`, unless it is the word TOTAL with its own figure.

    The figure must be the sum of those above it, or else be the only one in the list.
    """
    above, _, last = text.rstrip(',;"\t\n ').rpartition("\n")
    if not above or len(last) > _SAMPLED_CHARACTERS or not _TOTAL.fullmatch(last):
        return None
    separator = separator_of(last) or " "
    *cells, total = (
        split_fields(line.strip(",;\t "), separator)[-1] for line in [*above.split("\n"), last]
    )
    figures = figures_of({cell for cell in [*cells, total] if cell[:1].isdigit()})
    parts = [figures[cell] for cell in cells if cell in figures]
    adds_up = len(parts) > 1 and math.isclose(sum(parts), figures.get(total, -1), rel_tol=0.001)
    return Line(above.count("\n") + 2, last.strip()) if adds_up or not parts else None
