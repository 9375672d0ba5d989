"""English inflections, for offering CATS with a ban on CAT."""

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
_IRREGULAR = """
    arise arose arisen, awake awoke awoken, be am are is was were been, bear bore borne, begin began
    begun, bend bent, bind bound, bite bit bitten, bleed bled, blow blew blown, break broke broken,
    breed bred, bring brought, build built, burn burnt, buy bought, catch caught, child children,
    choose chose chosen, cling clung, come came, creep crept, deal dealt, dig dug, do did does done,
    draw drew drawn, dream dreamt, drink drank drunk, drive drove driven, eat ate eaten, fall fell
    fallen, feed fed, feel felt, fight fought, find found, flee fled, fling flung, fly flew flown,
    foot feet, forget forgot, freeze froze frozen, get got gotten, give gave given, go went gone,
    goose geese, grow grew grown, hang hung, have has had, hear heard, hide hid hidden, hold held,
    keep kept, kneel knelt, know knew known, lay laid, lead led, lean leant, leap leapt, learn
    learnt, leave left, lend lent, lie lay lain, light lit, lose lost, louse lice, make made, mean
    meant, meet met, mouse mice, ox oxen, pay paid, ride rode ridden, ring rang rung, rise rose
    risen, run ran, say said, see saw seen, seek sought, sell sold, send sent, sew sewn, shake shook
    shaken, shine shone, shoot shot, show shown, sing sang sung, sink sank sunk, sit sat, sleep
    slept, slide slid, smell smelt, speak spoke spoken, speed sped, spell spelt, spend spent, spill
    spilt, spin spun, spring sprang sprung, stand stood, steal stole stolen, stick stuck, sting
    stung, strike struck, swear swore sworn, sweep swept, swim swam swum, swing swung, take took
    taken, teach taught, tear tore torn, tell told, think thought, throw threw thrown, tooth teeth,
    wake woke woken, wear wore worn, weave wove woven, weep wept, win won, write wrote
"""
_IRREGULAR_FORMS = {word: forms for word, *forms in map(str.split, _IRREGULAR.split(","))}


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
    forms = {*regular_forms(word), *_respelt_forms(word), *_IRREGULAR_FORMS.get(word, ())} & known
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
