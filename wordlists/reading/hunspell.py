"""Hunspell dictionaries: a `.dic` of stems, and the `.aff` beside it that inflects them."""

import re
import unicodedata
from collections.abc import Iterator
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading.rows import Listing, Row
from puzzlemill.wordlists.reading.text import decode, read_bytes

if TYPE_CHECKING:
    from spylls.hunspell import Dictionary
    from spylls.hunspell.data.aff import Aff
    from spylls.hunspell.data.dic import Word

MAX_AFFIX_BYTES = 16 * 2**20
MAX_FORMS = 5_000_000

_COUNT = re.compile(r"\s*\d+[ \t]*(#.*)?\n")
_FLAGGED = re.compile(r"^[^\s/]+/\S*[A-Z\d]", re.MULTILINE)
_STEM = re.compile(r"[^/\t]*?(?=/|\t| \w\w:|$)")
_ENCODING = re.compile(rb"^(?:\xef\xbb\xbf)?SET[ \t]+(?:microsoft-)?(\S+)", re.MULTILINE)


class _Form(NamedTuple):
    text: str
    flags: frozenset[str]
    """Those of the stem and of its affixes."""
    takes_prefix: bool = True


def is_hunspell(text: str, source: Path | str) -> bool:
    """It starts with a count. Word processors' own `.dic` files do not, and are plain lists."""
    is_named = str(source).lower().endswith(".dic")
    return bool(_COUNT.match(text) and (is_named or _FLAGGED.search(text[:10_000])))


def affix_file_of(path: Path) -> Path | None:
    beside = (path.with_suffix(suffix) for suffix in (".aff", ".AFF"))
    return next(filter(Path.is_file, beside), None) if path.suffix.lower() == ".dic" else None


def stems_listing(text: str, source: Path | str) -> Listing:
    lines = list(enumerate(text.strip("\n").split("\n"), 1))[1:]
    stems = ((number, line, _STEM.match(line)) for number, line in lines)
    rows = [
        Row(number, line, [stem[0].strip()]) for number, line, stem in stems if stem and stem[0]
    ]
    guess = (
        "this is a Hunspell dictionary, and only its stems are read. For their inflections too, "
        f"put {Path(source).stem}.aff beside it"
    )
    return Listing([row for row in rows if not row.text.startswith("#")], [guess])


def inflected_listing(data: bytes, source: Path, affix_file: Path) -> Listing:
    dictionary = _dictionary(data, source, affix_file)
    guess = f"this is a Hunspell dictionary, and its words are inflected by {affix_file.name}"
    return Listing(_rows(dictionary, source), [guess], "entry")


def _dictionary(data: bytes, source: Path, affix_file: Path) -> "Dictionary":
    from spylls.hunspell import Dictionary, readers
    from spylls.hunspell.readers.file_reader import BaseReader

    def reader(content: bytes, path: Path) -> BaseReader:
        text = decode(content, path, encoding)
        lines = BaseReader(StringIO(text))
        lines.reset_encoding = lambda _: None  # it is decoded already
        return lines

    affixes = read_bytes(affix_file, max_bytes=MAX_AFFIX_BYTES)
    declared = _ENCODING.search(affixes)
    encoding = declared[1].decode("latin-1") if declared else None
    stems, rules = reader(data, source), reader(affixes, affix_file)
    try:
        aff, context = readers.read_aff(rules)
    except (ValueError, TypeError, LookupError, re.error):
        raise InputError(f"{affix_file}, line {rules.line_no} is not a valid affix rule.") from None
    try:
        return Dictionary(aff, readers.read_dic(stems, aff=aff, context=context))
    except (ValueError, LookupError, re.error):
        raise InputError(
            f"{source}, line {stems.line_no} does not fit the rules in {affix_file.name}."
        ) from None


def _rows(dictionary: "Dictionary", source: Path) -> Iterator[Row]:
    aff, words = dictionary.aff, dictionary.dic.words
    # Looking a form up is slow, and only these flags can make it fail.
    doubtful = {aff.NEEDAFFIX, aff.ONLYINCOMPOUND, aff.CIRCUMFIX, aff.FORBIDDENWORD}
    forbidden = {f.text for w in words if aff.FORBIDDENWORD in w.flags for f in _forms(w, aff)}
    made = 0
    for number, word in enumerate(words, 1):
        entries = []
        for text, flags, _ in _forms(word, aff):
            if (made := made + 1) > MAX_FORMS:
                raise InputError(f"{source} is over the limit of {MAX_FORMS:,} inflected forms.")
            is_sure = doubtful.isdisjoint(flags) and text not in forbidden
            # Affixes make possessives and elisions too, which nobody wrote and none will miss.
            if (text.isalpha() or text == word.stem) and (is_sure or dictionary.lookup(text)):
                entries.append(unicodedata.normalize("NFC", text))
        if entries and word.stem and not word.stem.startswith("#"):
            yield Row(number, word.stem, entries)


def _forms(word: "Word", aff: "Aff") -> Iterator[_Form]:
    """The stem with up to two suffixes and a prefix, as Hunspell allows."""
    stem = _Form(word.stem, frozenset(word.flags))
    yield from _prefixed(stem, aff, is_bare=True)
    for once, further in _suffixed(stem, stem.flags, aff):
        yield from _prefixed(once, aff)
        for twice, _ in _suffixed(once, further, aff):
            yield from _prefixed(twice, aff)


def _suffixed(
    form: _Form, flags: frozenset[str], aff: "Aff"
) -> Iterator[tuple[_Form, frozenset[str]]]:
    for suffix in (suffix for flag in flags for suffix in aff.SFX.get(flag, ())):
        if form.text.endswith(suffix.strip) and suffix.cond_regexp.search(form.text):
            text = form.text.removesuffix(suffix.strip) + suffix.add
            crosses = form.takes_prefix and suffix.crossproduct
            yield _Form(text, form.flags | suffix.flags, crosses), frozenset(suffix.flags)


def _prefixed(form: _Form, aff: "Aff", is_bare: bool = False) -> Iterator[_Form]:
    """The form itself, and then with each prefix that it takes."""
    yield form
    for prefix in (prefix for flag in form.flags for prefix in aff.PFX.get(flag, ())):
        fits = form.text.startswith(prefix.strip) and prefix.cond_regexp.search(form.text)
        if fits and (is_bare or (form.takes_prefix and prefix.crossproduct)):
            text = prefix.add + form.text.removeprefix(prefix.strip)
            yield (prefixed := _Form(text, form.flags | prefix.flags))
            if is_bare and prefix.crossproduct:  # a prefix may bring suffixes of its own
                more = _suffixed(prefixed, frozenset(prefix.flags), aff)
                yield from (longer for longer, _ in more if longer.takes_prefix)
