"""Regular English inflections, for offering CATS with a ban on CAT."""

import re
from collections.abc import Set

_HISSING = ("s", "x", "z", "ch", "sh", "o")
_CONSONANT_Y = re.compile(r"[^aeiou]y$")
_SHORT_VOWEL = re.compile(r"(^|[^aeiou]|qu)[aeiou][^aeiouwxy]$")
_ONE_SYLLABLE = re.compile(r"(qu|[^aeiou])*[aeiou][^aeiou]")
_RESPELLINGS = (
    ("f", "ves"),
    ("fe", "ves"),
    ("man", "men"),
    ("z", "zzes"),
    ("ie", "ying"),
    ("ee", "eeing"),
    ("oe", "oeing"),
    ("ic", "icked"),
    ("ic", "icking"),
)


def regular_forms(word: str) -> set[str]:
    """The spellings that -s, -ed, -ing, -er and -est would give, be they words or not."""
    if _CONSONANT_Y.search(word):
        stem = word[:-1]
        return {word + "ing"} | {stem + ending for ending in ("ies", "ied", "ier", "iest")}
    forms = {word + "s"}
    if word.endswith(_HISSING):
        forms.add(word + "es")
    return forms | {s + ending for s in _stems(word) for ending in ("ed", "ing", "er", "est")}


def _stems(word: str) -> list[str]:
    """What goes before an ending that starts with a vowel: hop gives hopp-, and hope hop-."""
    if word.endswith("e"):
        return [word[:-1]]
    if _SHORT_VOWEL.search(word):
        doubled = word + word[-1]
        return [doubled] if _ONE_SYLLABLE.fullmatch(word) else [doubled, word]
    return [word]


def inflections(word: str, known: Set[str]) -> tuple[str, ...]:
    """The word's inflections among the known words, sorted, without the word."""
    forms = (regular_forms(word) | _respelt_forms(word)) & known
    # Only an adjective, which also has -est, inflects with -er: CORNER is no form of CORN.
    if not any(form.endswith("est") for form in forms):
        forms = {form for form in forms if not form.endswith("er")}
    return tuple(sorted(forms))


def _respelt_forms(word: str) -> set[str]:
    return {
        word.removesuffix(ending) + respelt
        for ending, respelt in _RESPELLINGS
        if word.endswith(ending)
    }
