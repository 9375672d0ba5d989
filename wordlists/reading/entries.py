"""One entry of a list, with the marks that teachers and dictionaries put on it."""

import re

from puzzlemill.wordlists.folding import fold

_MOST_SPELLINGS = 16
_LONGEST_ENTRY = 300
_LABEL = r"(?:n|v|vb|vt|vi|adj|adv|pl|prep|pron|conj|noun|verb)\.?"
# Brackets that list endings, as in `equip (-ped, -ment)`.
_ENDINGS = re.compile(r" *\(([-\u2013][^()]{1,60})\)")
# A dictionary's second form, as in `niño, -a` and `actor, -triz`.
_DASHED_ENDING = re.compile(
    r"(?<=[^\W\d_]{2})(?:, +|(?:,| +)(?=.as?\b(?! \w)))[-\u2013](?=[^\W\d_]{1,5}\b)", re.IGNORECASE
)
_WORD_AND_ASIDE = re.compile(r"\b([^\W\d_]{2,40}) +\(([^\W\d_]{2,40})\)")
_ONE_VOWEL = str.maketrans("eiou", "aaaa")
_GLOSS = re.compile(rf"(?<=\S)(?: +[(\[][^()\[\]]{{0,200}}[)\]]|\({_LABEL}\))")
_MEANING = re.compile(r"(?<=[^\W\d_]|[)*])(?: [-=]+ | ?\u2014| \u2013 |: )(?=.*[^\W\d_])")
_BULLET = re.compile(r"^(?:\d{1,6}[.)] *|[-\u2013\u2022\u00b7\u25cf\u2610] +|\u2022)")
_NUMBERED = re.compile(r"\d{1,3}[.)]\s*([^\s\d,;]+)[\s,;]*")
_NUMBERED_RUN = re.compile(f"(?:{_NUMBERED.pattern}){{2,}}")
_LIST_NAME = re.compile(r"[\w ]{0,40}(?:[^\W\d_] \d{1,3}|\b(?:words|spellings)): +", re.IGNORECASE)
_OPTIONAL = re.compile(r"\(([^\W\d_]+(?:/[^\W\d_]+)*)\)")
_AFFIX_FLAGS = re.compile(r"(?<=[a-z])/[A-Z]+$")
_STARS = "*\u2020\u2021+ "
_USUAL_ENDINGS = {"s", "es", "d", "ed", "ing", "ly", "er", "est", "ies", "ied", "ves"}
# Where a word changes as it takes an ending. A plus marks the join.
_JOINS = [
    (re.compile(pattern, re.IGNORECASE), joined)
    for pattern, joined in [
        (r"(?<=[^aeiou])y\+(?:i(?!ng|s[hmt])|(?=e[ds]$))", "i"),  # baby(ies), cry/ed
        (r"e\+(?=e(?:d|r|s|st)$)", ""),  # bake/ed
        (r"(?<=\w[^aeioy])e\+(?=ing$)", ""),  # make(ing)
        (r"fe?\+(?=ves$)", ""),  # knife(ves)
        (r"(?<=\w{3})os?\+(?=as?$)", ""),  # niño(a)
        (r"[dt](?:or|eur)\+(?=tri(?:z|ce)$)", ""),  # actor, -triz
        (r"eu[rx]\+(?=euse$)|if\+(?=ive$)", ""),  # heureux, -euse
    ]
]
_FEMININE = re.compile(r"\w{3,}(?:o|or)\+a|\w{3,}os\+as")


def without_glosses(line: str) -> str:
    """A line without its asides in brackets, whose commas would part it in the wrong places."""
    line = _with_endings_slashed(line)
    if "(" not in line and "[" not in line:
        return line
    line = _ENDINGS.sub(lambda found: "/" + found[1].replace(",", "/").replace(" ", ""), line)
    return _GLOSS.sub("", with_forms_slashed(line))


def _with_endings_slashed(line: str) -> str:
    return _DASHED_ENDING.sub("/-", line) if "-" in line or "\u2013" in line else line


def with_forms_slashed(line: str) -> str:
    """`child (children)` and `man (men)` give a second form, where `bank (river)` gives a gloss."""
    return _WORD_AND_ASIDE.sub(_slashed_if_a_form, line) if "(" in line else line


def _slashed_if_a_form(found: re.Match[str]) -> str:
    word, aside = found[1].lower(), found[2].lower()
    is_form = aside.startswith(word) or word.translate(_ONE_VOWEL) == aside.translate(_ONE_VOWEL)
    return f"{found[1]}/{found[2]}" if is_form else found[0]


def before_meaning(line: str) -> str | None:
    """What stands before the dash, colon or equals sign of `cat - a pet`."""
    mark = _MEANING.search(line[:_LONGEST_ENTRY])
    return line[: mark.start()] if mark else None


def numbered_entries(line: str) -> list[str]:
    """The entries of `1. rain  6. sail`, a line of a numbered list that is set in columns."""
    return _NUMBERED.findall(line) if _NUMBERED_RUN.fullmatch(line) else []


def name_and_run(line: str) -> tuple[str, str]:
    """`Week 4: rain, tail` as the list's name and its words. Other lines have no name."""
    if name := _LIST_NAME.match(line):
        run = line[name.end() :]
        if len(cells := run.rstrip(",").split(",")) > 1 and all(is_entry(c.strip()) for c in cells):
            return name[0].strip(), run
    return "", line


def without_bullet(text: str) -> str:
    return _BULLET.sub("", text)


def spellings(entry: str) -> list[str]:
    """The words that an entry stands for: `sudden(ly)` and `man/men` are two each.

    An entry that is not written in any such way comes back whole.
    """
    if entry.isalpha() or len(entry) > _LONGEST_ENTRY:
        return [entry]
    text = _with_endings_slashed(without_bullet(before_meaning(entry) or entry).strip(_STARS))
    if len(parts := text.split()) > 1 and len(set(map(fold, parts))) == 1:
        accented = max(parts, key=lambda part: not part.isascii())  # as in `CAFE café`
        return [accented.lower() if parts[0].islower() else accented.title()]
    found = [form for option in _options(text) for form in _forms(option)]
    is_sound = all(map(str.isalpha, found)) and (len(found) == 1 or max(map(len, found)) > 1)
    return found if is_sound else [entry]


def is_entry(cell: str) -> bool:
    """Whether a cell gives words, in any alphabet."""
    return all(map(str.isalpha, spellings(cell)))


def _options(text: str) -> list[str]:
    """What slashes part. An ending, as in `walk/ed`, goes on the first."""
    parts = re.split(r"/(?![^()]*\))", _AFFIX_FLAGS.sub("", text))
    first, *others = (part.strip(_STARS) for part in parts)
    for place, other in enumerate(others):
        if other.startswith(("-", "\u2013")):
            ending = other.lstrip("-\u2013")
            others[place] = _feminine(first, ending) or _with_ending(first, ending)
        elif other.lower() in _USUAL_ENDINGS or _FEMININE.fullmatch(f"{first}+{other}".lower()):
            others[place] = _with_ending(first, other)
    return [first, *others]


def _feminine(word: str, ending: str) -> str:
    """The form in A, if that has the ending: `niño, -a`, `niño, -ña` and `jefe, -a` all do."""
    form = re.sub("[oeOE]?$", "A" if word.isupper() else "a", word, count=1)
    return form if ending and fold(form).endswith(fold(ending)) else ""


def _with_ending(word: str, ending: str) -> str:
    marked = f"{word}+{ending}"
    for join, joined in _JOINS:
        if change := join.search(marked):
            rest = joined + marked[change.end() :]
            return word[: change.start()] + (rest.upper() if ending.isupper() else rest)
    return word + ending


def _forms(text: str) -> list[str]:
    """With and without each part in brackets."""
    start, *rest = _OPTIONAL.split(text)
    forms = [start]
    for optional, after in zip(rest[::2], rest[1::2], strict=True):
        parts = "", *optional.split("/")
        forms = [
            form + part + after if after else _with_ending(form, part)
            for form in forms
            for part in parts
        ]
        if len(forms) > _MOST_SPELLINGS:
            return [text]
    return forms
