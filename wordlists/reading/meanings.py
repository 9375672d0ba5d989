"""Lines that hold a word and then its meaning, with no separator that a table would have."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile

from puzzlemill.wordlists.folding import unquote
from puzzlemill.wordlists.reading.entries import (
    before_meaning,
    is_entry,
    with_forms_slashed,
    without_bullet,
    without_glosses,
)

_SMALL_WORDS = {"a", "an", "the", "to", "of", "or", "and", "that", "with", "who", "in", "for"}
_OPENERS = _SMALL_WORDS | {"it", "this", "there", "he", "she", "we", "they"}
_MOST_TITLES = 3


def have_meanings(lines: Sequence[str]) -> bool:
    """Whether most of a file's first lines do."""
    pairs = [
        (head, rest)
        for head, rest in map(_first_and_rest, lines)
        if is_entry(head.rstrip(":")) and any(map(str.isalpha, rest)) and rest[0] not in "|#,;"
    ]
    if 2 * len(pairs) <= len(lines) or 2 * sum("\t" in line for line in lines) > len(lines):
        return False
    if 2 * sum(_is_marked_off(head, rest) for head, rest in pairs) > len(pairs):
        return True
    # Meanings repeat their small words, which a run of words never does.
    small = Counter(word for _, rest in pairs for word in _SMALL_WORDS & set(rest.lower().split()))
    return 2 * sum(count for count in small.values() if count > 1) >= len(pairs) and not _is_prose(
        pairs
    )


def are_sentences(lines: Sequence[str]) -> bool:
    """Whether the lines are long, and as full of small words as running text is."""
    words = " ".join(lines).lower().split()
    small = [word for word in words if word in _SMALL_WORDS]
    return (
        len(words) >= 5 * len(lines)
        and 7 * len(small) > len(words)
        and len(small) > 1.5 * len(set(small))
    )


def word_and_meaning(line: str) -> list[str]:
    line = with_forms_slashed(without_bullet(unquote(line)))
    head = before_meaning(line)
    if (
        head
        and _SMALL_WORDS.isdisjoint(head.split()[1:])
        and not _is_in_capitals(*_first_and_rest(head))
    ):
        words = without_glosses(head).split()
    else:
        words = line.split()
        # ICE CREAM is a phrase, and not ICE with its meaning.
        capitals = list(takewhile(lambda word: len(word) > 1 and word.isupper(), words))
        words = capitals if 1 < len(capitals) < len(words) else words[:1]
    entry = " ".join(words)
    return [without_glosses(entry).rstrip(",;:"), line[len(entry) :]]


def titles_above_meanings(lines: Mapping[int, str]) -> frozenset[int]:
    """The opening phrases that do not mark a word off, where nearly all later lines do."""
    fits = {
        n: " " not in text or _is_marked_off(*_first_and_rest(text)) for n, text in lines.items()
    }
    opening = list(takewhile(lambda number: not fits[number], fits))
    is_usual = 10 * sum(fits.values()) >= 9 * (len(lines) - len(opening)) > 0
    return frozenset(opening if is_usual and len(opening) <= _MOST_TITLES else ())


def _first_and_rest(line: str) -> tuple[str, str]:
    head, _, rest = " ".join(without_bullet(unquote(line)).split()).partition(" ")
    return head, rest


def _is_marked_off(head: str, rest: str) -> bool:
    """By capitals, a dash, a colon or a bracket."""
    has_mark = before_meaning(f"{head} {rest}") is not None or rest.startswith(("(", "["))
    return has_mark or _is_in_capitals(head, rest)


def _is_in_capitals(head: str, rest: str) -> bool:
    return len(head) > 1 and head.isupper() and rest != rest.upper()


def _is_prose(pairs: Sequence[tuple[str, str]]) -> bool:
    """Its lines start with small words too, and break off in the middle of a sentence."""
    starts = sum(head.lower() in _OPENERS for head, _ in pairs)
    breaks = sum(rest.rpartition(" ")[2].lower() in _SMALL_WORDS for _, rest in pairs)
    return 8 * (starts + breaks) > len(pairs) + 4
