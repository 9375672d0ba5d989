"""What to tell someone whose file gave few words, or words that they may not have meant."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from unicodedata import normalize

from puzzlemill.wordlists.alphabet import Alphabet, alphabet_of_language, language_codes, upper
from puzzlemill.wordlists.folding import fold
from puzzlemill.wordlists.wording import counted

OTHER_ALPHABET = "Give --language CODE or --alphabet LETTERS"
_FORMATS = {
    r'(?m)^[ \t]*[\[{][\s{]*"[^"\n]*" *:': "JSON under other text. Delete what comes before it",
    r"\A<[?!a-zA-Z]": "HTML or XML. Copy the words out of it as plain text",
    r"(?m)^[PS]FX \S+ [YN] \d": "a Hunspell affix file. Give the .dic file beside it",
    r"\A([\w .:]{1,40}= *[\[({]|[\[({]\s*')": "source code. Save the words as JSON, or one a line",
}


def foreign_format(text: str) -> str:
    """What a file is, if its start shows that it is no word list at all."""
    start = text[:20_000].lstrip()
    for pattern, kind in _FORMATS.items():
        if re.search(pattern, start):
            return f"It looks like {kind}."
    return ""


def likely_format(skipped: Sequence[str], alphabet: Alphabet) -> str:
    """What a file is, to judge by the entries that gave no word."""
    if 2 * sum(entry.isalpha() for entry in skipped) > len(skipped):
        return (
            f"It looks like another alphabet than the letters {alphabet.described}. "
            f"{OTHER_ALPHABET}, and save it as UTF-8."
        )
    if 2 * sum(" " in entry or entry.endswith(".") for entry in skipped) > len(skipped):
        return "It looks like phrases or running text. Put one word on each line."
    return (
        "It looks like a list whose entries carry digits, hyphens or other marks. "
        "Put one word on each line, or in a column headed 'word'."
    )


def names_note(names: Sequence[str]) -> str:
    return (
        f"capitals make {counted(len(names), 'word')} look like names, such as "
        f"{', '.join(names[:: -(-len(names) // 3)])}. They are read as words. "
        "`puzzlemill wordlists read FILE --no-names` prints the list without them"
    )


def folding_note(accented: Iterable[str], alphabet: Alphabet) -> str:
    """For a list read as English that has letters which another language keeps apart."""
    changed = [word for word in accented if not _distinct_letters().isdisjoint(word.lower())]
    if not (alphabet.is_english and changed):
        return ""
    example = min(changed, key=len)
    return (
        f"{example.upper()} is read as {fold(example).upper()}"
        + f", and {len(changed) - 1:,} more likewise" * (len(changed) > 1)
        + f". Is the list in another language? {OTHER_ALPHABET}"
    )


def typed_folding_notes(typed: str, alphabet: Alphabet) -> Iterator[str]:
    """The same, if it applies, for a board or a theme."""
    if not alphabet.is_english or typed.isascii():
        return
    letters = sorted(_distinct_letters().intersection(normalize("NFC", typed).lower()))
    if changes := [f"{upper(c)} as {fold(c).upper()}" for c in letters if fold(c).isascii()]:
        yield (
            f"English reads {', '.join(changes)}. For another language, "
            "give --language CODE and --words FILE."
        )


@cache
def _distinct_letters() -> frozenset[str]:
    """The letters beyond A to Z of the shipped languages. Ó is left out: it is mostly a stress."""
    alphabets = map(alphabet_of_language, language_codes())
    letters = {letter for each in alphabets for letter in each.letters if not letter.isascii()}
    return frozenset(letters - {"ó"})
