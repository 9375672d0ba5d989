"""Lists kept as JSON or JSON Lines: arrays, objects keyed by word, records, and wrappers."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading.headings import (
    WORD_HEADINGS,
    frequency_heading,
    is_rank,
    named_column,
)
from puzzlemill.wordlists.reading.layout import holds_words
from puzzlemill.wordlists.reading.rows import Listing, Row

_START = re.compile(r'\s*(\{\s*["}]|\[\s*["\[\]{])')
_COMMENT_LINE = re.compile(r"^[ \t]*(//|#|```).*", re.MULTILINE)
_SPACE = re.compile(r"[\s,]*")
_WRAPPERS = {"data", "items", "results", "entries", "list", "wordlist", "dictionary"}
_SAMPLED_ITEMS = 200


def is_json(text: str) -> bool:
    return bool(_START.match(_COMMENT_LINE.sub("", text[:100_000])))


def json_listing(text: str, source: Path | str) -> Listing:
    try:
        values = _values(_COMMENT_LINE.sub("", text))
        return _listing(values[0] if len(values) == 1 else values, [])
    except json.JSONDecodeError as error:
        raise InputError(
            f"{source} looks like JSON, but line {error.lineno}, column {error.colno} is not "
            f"valid: {error.msg}."
        ) from None
    except (RecursionError, ValueError):
        raise InputError(f"{source} is JSON that is nested too deeply, or too large.") from None


def _values(text: str) -> list[Any]:
    """One value, or one for each line of JSON Lines."""
    decoder, values, at = json.JSONDecoder(), [], 0
    while (gap := _SPACE.match(text, at)) and gap.end() < len(text):
        value, at = decoder.raw_decode(text, gap.end())
        values.append(value)
    return values


def _listing(value: Any, guesses: list[str]) -> Listing:
    if isinstance(value, dict):
        return _of_object(value, guesses)
    if _mostly(value, dict):
        records = [item if isinstance(item, dict) else {} for item in value]
        if all(len(record) == 1 for record in records) and len(set().union(*records)) > 1:
            return _keyed([pair for record in records for pair in record.items()], guesses)
        return _of_records(records, guesses)
    if _mostly(value, list):
        rows = [item if isinstance(item, list) else [item] for item in value]
        if not all(holds_words(_texts(row)) and _all(row, str) for row in rows[:_SAMPLED_ITEMS]):
            return _of_records([{str(n): v for n, v in enumerate(r, 1)} for r in rows], guesses)
        guesses.append("every string in the inner arrays is read as a word")
        value = [item for row in rows for item in row]
    return Listing([_row(n, item) for n, item in enumerate(value, 1)], guesses, "item")


def _of_object(table: dict[str, Any], guesses: list[str]) -> Listing:
    inner = {key: value for key, value in table.items() if isinstance(value, list | dict)}
    # WORD and DATA may just be two of a dictionary's many keys.
    if len(inner) < len(table) or len(table) <= 3:
        for key, value in inner.items():
            is_named = key.lower() in _WRAPPERS or WORD_HEADINGS.search(
                key.lower().replace("_", " ")
            )
            if is_named and len(inner) <= 3 and len(table) <= 20:
                guesses += [f"only {key!r} is read"] * (len(inner) > 1)
                return _listing(value, guesses)
    groups = [value for value in inner.values() if isinstance(value, list)]
    members = [item for group in groups for item in group]
    if members and (holds_words(_texts(members)) or (len(inner) == 1 and _mostly(members, dict))):
        guesses.append("the keys are taken as the names of groups, and their arrays are read")
        return _listing(members, guesses)
    if table and all(key.isdigit() for key in table):
        return _listing(list(table.values()), guesses)
    if any(WORD_HEADINGS.fullmatch(key.lower()) for key in table) and _is_one_record(table):
        return _of_records([table], guesses)
    return _keyed(list(table.items()), guesses)


def _is_one_record(table: dict[str, Any]) -> bool:
    """As in JSON Lines of one line."""
    word = table.get("word")
    return len(table) <= 20 and isinstance(word, str) and word.isalpha()


def _keyed(pairs: Sequence[tuple[str, Any]], guesses: list[str]) -> Listing:
    if holds_words(_texts([value for _, value in pairs])):
        guesses.append("keys and values both hold words, and only the keys are read")
    rows = [_row(number, key, value) for number, (key, value) in enumerate(pairs, 1)]
    return Listing(rows, guesses, "item")


def _of_records(records: Sequence[dict[str, Any]], guesses: list[str]) -> Listing:
    sample = records[:_SAMPLED_ITEMS]
    keys = list(dict.fromkeys(key for record in sample for key in record))
    texts = {key: _texts([record.get(key) for record in sample]) for key in keys}
    textual = [key for key in keys if any(texts[key])]
    named = named_column([key.lower() for key in textual])
    wordy = [key for key in textual if holds_words(texts[key])] or textual
    key = textual[named] if named is not None else _first_varied({k: texts[k] for k in wordy})
    if named is None and len(wordy) > 1:
        guesses.append(f"only {key!r} is read from each record. To choose, name a key 'word'")
    place = frequency_heading([key.lower() for key in keys])
    counted = keys[place] if place is not None else "2" if keys == ["1", "2"] else ""
    rows = [_row(n, record.get(key), record.get(counted)) for n, record in enumerate(records, 1)]
    return Listing(rows, guesses, "item", is_rank(counted.lower()))


def _first_varied(columns: dict[str, list[str]]) -> str:
    """Even in a short list, a category repeats more than the words do."""
    distinct = {key: len(set(texts)) for key, texts in columns.items()}
    most = max(distinct.values(), default=0)
    return next((key for key, count in distinct.items() if 4 * count > 3 * most), "")


def _row(number: int, word: object, count: object = None) -> Row:
    if not isinstance(word, str):
        return Row(number, json.dumps(word)[:100], ())
    return Row(number, word, [word.strip()], repr(count) if type(count) in (int, float) else "")


def _texts(values: Sequence[object]) -> list[str]:
    return [value if isinstance(value, str) else "" for value in values[:_SAMPLED_ITEMS]]


def _all(values: Sequence[object], kind: type) -> bool:
    return all(isinstance(value, kind) for value in values)


def _mostly(values: Sequence[object], kind: type) -> bool:
    return 2 * sum(isinstance(value, kind) for value in values) > len(values)
