"""The names that people give to columns, and the rows of a list that are not entries."""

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
_FREQUENCY_ELSEWHERE = "frecuencia|frequencia|frequence|frequenza|haufigkeit"
WORD_HEADINGS = re.compile(
    rf"\b({_WORD_IN_ENGLISH_LISTS}|{_WORD_ELSEWHERE}"
    r"|entry|entries|answers?|terms?|lemma|headword|token|spelling|vocabulary)\b"
)
OTHER_HEADINGS = re.compile(
    r"scores?|points?|count|freq(uency)?|rank|length|id|index|value|weight|level|grade|category"
    r"|theme|type|pos|definition|meaning|clue|notes?|comments?|reason|source|difficulty"
    rf"|{_FREQUENCY_ELSEWHERE}|significado|definicion|bedeutung|categoria|pista"
)
_RANK_HEADING = re.compile(r"(.*[ _])?rank")
_FREQUENCY_HEADINGS = (
    re.compile(rf"freq.*|.*frequency|zipf.*|count|occurrences|fpm|{_FREQUENCY_ELSEWHERE}"),
    _RANK_HEADING,
    re.compile(r"score|weight"),
)
_TOTAL = re.compile(r"\W*(totals?|totale|totaal|sum|suma|summe|summa|gesamt)\W*", re.IGNORECASE)
_SAMPLED_CHARACTERS = 5_000
_SAMPLED_LINES = 20
_ROUNDING = 0.999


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
    """A last line such as `Total,1250`, unless it is the word TOTAL with a figure of its own."""
    ending = list(content_lines(text.rstrip()[-_SAMPLED_CHARACTERS:], ""))
    if len(ending) < 2:
        return None
    separator = separator_of(ending[-1].text) or " "
    last = split_fields(ending[-1].text, separator)
    labels = [cell for cell in last if cell and not _is_figure(cell)]
    if not (0 < len(labels) <= 2 and _TOTAL.fullmatch(labels[0])):  # as in `Total: 25 words`
        return None
    *above, line = content_lines(text, "", max_length=len(text))
    rows = [split_fields(each.text, separator) for each in above]
    columns = [[row[place] for row in rows if place < len(row)] for place in range(len(last))]
    return line if any(map(_is_sum, last, columns)) else None


def _is_sum(cell: str, column: Sequence[str]) -> bool:
    """It may be more than the sum, since some cells may be unreadable, or there is no column."""
    figures = figures_of(set(filter(_is_figure, [cell, *column])))
    parts = [figures[part] for part in column if part in figures]
    if cell not in figures or len(parts) == 1:
        return False
    only_numbers_the_rows = parts == [1, 2] and figures[cell] == 3
    return figures[cell] >= _ROUNDING * sum(parts) and not only_numbers_the_rows


def _is_figure(cell: str) -> bool:
    return cell[:1].isdigit()
