"""Reading `puzzlemill.toml`: every fault is named with its line."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, cast
from zoneinfo import available_timezones

from msgspec import Meta, defstruct, field, structs

from puzzlemill.engine.order import AVOID, INCLUDE, POOL, Option
from puzzlemill.engine.records import about
from puzzlemill.engine.registry import GAME_NAMES, game_named
from puzzlemill.engine.schema import Key, Schema, SchemaError, between, checked
from puzzlemill.pipeline.editorial.files.formats.conflicts import MERGE_COMMAND, refuse_markers
from puzzlemill.pipeline.editorial.files.formats.format_mark import check_format
from puzzlemill.pipeline.editorial.files.settings.house import House
from puzzlemill.pipeline.editorial.files.settings.settings import Settings
from puzzlemill.pipeline.editorial.files.settings.site import Site
from puzzlemill.pipeline.editorial.files.settings.slots import (
    DEFAULT_SLOTS,
    DEFAULT_WEEK,
    LEVELS,
    Slot,
)
from puzzlemill.pipeline.inputs.orders import MAX_NUMBER
from puzzlemill.pipeline.runtime.files import exists
from puzzlemill.wordlists.alphabet import Alphabet, chosen_alphabet
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.folding import fold
from puzzlemill.wordlists.reading.text import read_text

SLOT_NAME = re.compile(r"[a-z][a-z0-9-]{0,29}")

# What a word processor puts in place of quotes and spaces.
_TYPOGRAPHY = str.maketrans("\u201c\u201d\u2018\u2019\u00a0", "\"\"'' ")
_KEEPS_ITS_LETTERS = ("alphabet", "words", "everyday", INCLUDE, POOL, AVOID)
_KEEPS_ITS_CASE = ("title", "bank", "timezone", *Site.__struct_fields__)
_LIST_LENGTHS = {"week": 7, "size": len(LEVELS), "difficulty": len(LEVELS)}
"""The lists for which one value may stand."""

_Week = Annotated[
    tuple[Literal["gentle", "middling", "hard", "off"], ...],
    Meta(min_length=7, max_length=7, description="one value, or a list of 7: Monday to Sunday"),
]
_BY_LEVEL = Meta(
    min_length=3, max_length=3, description=f"one value, or a list of 3: {', '.join(LEVELS)}"
)
_WORDS = 'a word, or a list such as ["snow", "ice"]'


class _SlotTable(House, frozen=True):
    """It may set any house rule. Its game's own search options are added to it."""

    game: str = ""
    title: str = ""
    week: _Week = ()
    size: Annotated[tuple[Annotated[int, between(1, 99)], ...], _BY_LEVEL] = ()
    difficulty: Annotated[tuple[Literal["easy", "medium", "hard"], ...], _BY_LEVEL] = ()
    bank: str = ""
    language: str | None = None
    alphabet: str | None = None
    words: str = ""
    everyday: str = ""
    mode: str = ""


class _File(Schema, frozen=True):
    format: Annotated[int, between(1, 10**6)] = 1
    timezone: str = Settings.timezone
    date_order: Literal["day-first", "month-first"] | None = None
    week: _Week = ()
    slots: dict[str, Annotated[dict[str, Any], about("a table, such as [slots.mini]")]] = field(
        default_factory=dict
    )
    house: House = field(default_factory=House)
    site: Site = field(default_factory=Site)
    warn_days: Annotated[int, between(0, 3660)] = Settings.warn_days
    repeat_days: Annotated[int, between(0, 3660)] = Settings.repeat_days
    long_word: Annotated[int, between(1, 30)] = Settings.long_word


def read_settings(path: Path) -> Settings:
    if not exists(path):
        return Settings()
    text = read_text(path)
    refuse_markers(text, path, f"Settle this file by hand, then run: {MERGE_COMMAND}")
    try:
        top = _tidied(_parse(text, path))
        if str(top.get("format")).isdecimal():  # first, since a newer format may have other keys
            check_format(int(str(top["format"])[:20]), path)
        file = checked(top, _File, strict=False)
        return Settings(
            timezone=_zone(file.timezone),
            warn_days=file.warn_days,
            repeat_days=file.repeat_days,
            long_word=file.long_word,
            date_order=file.date_order or "",
            house=file.house,
            slots=_slots(file),
            site=file.site,
        )
    except SchemaError as error:
        names = tuple(name for name in error.key if isinstance(name, str))
        fault = SchemaError(names, error.problem)
        raise InputError(f"{path}, line {_line_of(names, text)}: {fault}") from None


def _parse(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if (plain := text.translate(_TYPOGRAPHY)) != text:
            return _parse(plain, path)
        raise InputError(f'{path}: {error}. Write each setting as: name = "value"') from None


def _tidied(table: Mapping[str, Any], within: Key = ()) -> dict[str, Any]:
    """Letter case, spaces and the kind of dash make no difference."""
    tidied: dict[str, Any] = {}
    for typed, value in table.items():
        key = fold(typed).replace("-", "_")
        if key in tidied:
            raise SchemaError((*within, key), "is set twice.")
        if isinstance(value, dict):
            tidied[key] = _tidied(value, (*within, key))
        elif isinstance(value, list):
            tidied[key] = [_tidied_text(key, item) for item in value]
        elif key in _LIST_LENGTHS:
            tidied[key] = [_tidied_text(key, value)] * _LIST_LENGTHS[key]
        else:
            tidied[key] = _tidied_text(key, value)
    return tidied


def _tidied_text(key: str, value: object) -> object:
    if not isinstance(value, str) or key in _KEEPS_ITS_LETTERS:
        return value
    return " ".join(value.split()) if key in _KEEPS_ITS_CASE else fold(value)


def _line_of(names: tuple[str, ...], text: str) -> int:
    """The line that sets a key, or else that of the nearest table round it."""
    at = 0
    for name in names:
        spelt = re.escape(name).replace("_", "[-_]")
        found = re.compile(rf"(?im)^[ \t\"']*(\[.*)?\b{spelt}\b").search(text, at)
        at = found.start() if found else at
    return text.count("\n", 0, at) + 1


@cache
def _zone(typed: str) -> str:
    if typed == Settings.timezone:  # listing the zones is slow
        return typed
    # "localtime" is the machine's own zone, which no browser knows.
    zones = {zone.lower(): zone for zone in available_timezones() - {"localtime", "Factory"}}
    name = typed.lower().replace(" ", "_")
    if name in zones:
        return zones[name]
    close = [zone for zone in sorted(zones) if zone.endswith(f"/{name}")]
    example = zones[(close or get_close_matches(name, zones, 1) or ["europe/london"])[0]]
    problem = f'cannot be {typed!r}. Use a zone\'s name, such as "{example}".'
    raise SchemaError(("timezone",), problem)


def _slots(file: _File) -> tuple[Slot, ...]:
    """The default slots, changed or joined by the file's."""
    week = file.week or DEFAULT_WEEK
    slots = {slot.name: replace(slot, week=week, house=file.house) for slot in DEFAULT_SLOTS}
    for key, table in file.slots.items():
        name = key.replace("_", "-")
        try:
            slots[name] = _slot(name, table, week, file.house)
        except SchemaError as error:
            raise error.under("slots", key) from None
    return tuple(slots.values())


def _slot(name: str, table: Mapping[str, Any], week: tuple[str, ...], house: House) -> Slot:
    if not SLOT_NAME.fullmatch(name):
        raise SchemaError((), "cannot name a slot: use a-z, then a-z, 0-9 or hyphens.")
    if (game := table.get("game", name)) not in GAME_NAMES:
        problem = f"cannot be {game!r}" if "game" in table else "is missing"
        raise SchemaError(("game",), f"{problem}. Choose from {', '.join(GAME_NAMES)}.")
    slot = checked(table, _slot_table(game), strict=False)
    alphabet = _alphabet(slot)
    given = [option for option in game_named(game).generator.options if option.name in table]
    options = {option.name: getattr(slot, option.name) for option in given}
    for option in (option for option in given if option.kind == "words"):
        key = option.name
        options[key] = option.listed(_words(key, options[key], alphabet), options)
    own_rules = {key: getattr(slot, key) for key in House.__struct_fields__ if key in table}
    return Slot(
        name,
        game,
        slot.week or week,
        slot.title,
        slot.size,
        slot.difficulty,
        options,
        slot.bank,
        structs.replace(house, **own_rules),
        alphabet,
        slot.words.strip(),
        slot.everyday.strip(),
        _mode(game, slot.mode),
    )


def _mode(game: str, typed: str) -> str:
    modes, name = game_named(game).modes, re.sub("[ _]", "-", typed)
    if name and name not in modes:
        advice = f"Choose from {', '.join(modes)}." if modes else f"{game} has no modes."
        raise SchemaError(("mode",), f"cannot be {typed!r}. {advice}")
    return name if modes.get(name) else ""


def _alphabet(slot: _SlotTable) -> Alphabet:
    key = "language" if slot.alphabet is None else "alphabet"
    try:
        alphabet = chosen_alphabet(slot.language, slot.alphabet)
    except InputError as error:
        raise SchemaError((key,), f"cannot be used. {error}") from None
    if not (alphabet.is_english or slot.words.strip()):
        problem = 'needs a list of your own, since the built-in ones are English: words = "FILE"'
        raise SchemaError((key,), problem)
    return alphabet


def _words(key: str, typed: str | list[str], alphabet: Alphabet) -> list[str]:
    try:
        return list(map(alphabet.word, [typed] if isinstance(typed, str) else typed))
    except InputError as error:
        raise SchemaError((key,), f"must be {_WORDS}. {error}") from None


@cache
def _slot_table(game: str) -> type[_SlotTable]:
    options = [(o.name, _type_of(o), None) for o in game_named(game).generator.options]
    return cast(type[_SlotTable], defstruct("SlotTable", options, bases=(_SlotTable,)))


def _type_of(option: Option) -> Any:
    return {
        "flag": bool,
        "number": Annotated[int, between(0, MAX_NUMBER)],
        "choice": Literal[option.choices or ""],
        "words": Annotated[list[str] | str, about(_WORDS)],
    }[option.kind]
