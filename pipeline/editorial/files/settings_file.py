"""Reading `puzzlemill.toml`: every fault is named with its line."""

import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from zoneinfo import available_timezones

from puzzlemill.engine.order import DIFFICULTIES, Option
from puzzlemill.engine.registry import GAME_NAMES, game_named
from puzzlemill.pipeline.editorial.files.dates import DATE_ORDERS
from puzzlemill.pipeline.editorial.files.settings import Settings
from puzzlemill.pipeline.editorial.files.sheets import check_format
from puzzlemill.pipeline.editorial.files.slots import DEFAULT_SLOTS, DEFAULT_WEEK, LEVELS, OFF, Slot
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading.text import fold, is_word, read_text

SLOT_NAME = re.compile(r"[a-z][a-z0-9-]{0,29}")
_NUMBERS = {"warn_days": (0, 3660), "repeat_days": (0, 3660), "long_word": (1, 30)}
_KEYS = ("format", "timezone", "date_order", "week", "slots", *_NUMBERS)
_SLOT_KEYS = ("game", "title", "week", "size", "difficulty", "bank")
# What a word processor puts in place of quotes and spaces.
_TYPOGRAPHY = str.maketrans("\u201c\u201d\u2018\u2019\u00a0", "\"\"'' ")


def read_settings(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    text = read_text(path)
    top = _Table(path, text, "", {}).holding(_parse(text, path))
    check_format(top.number("format", 1, 10**6) if "format" in top.values else 1, path)
    top.refuse_others(_KEYS)
    chosen: dict[str, Any] = {k: top.number(k, *_NUMBERS[k]) for k in _NUMBERS if k in top.values}
    if "timezone" in top.values:
        chosen["timezone"] = _zone(top)
    if "date_order" in top.values:
        chosen["date_order"] = top.choice("date_order", top.values["date_order"], DATE_ORDERS)
    return Settings(slots=_slots(top), **chosen)


def _parse(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if (plain := text.translate(_TYPOGRAPHY)) != text:
            return _parse(plain, path)
        raise InputError(f'{path}: {error}. Write each setting as: name = "value"') from None


@dataclass(frozen=True)
class _Table:
    """One TOML table, with what it takes to point at a line of it."""

    path: Path
    text: str
    name: str
    values: Mapping[str, Any]

    def holding(self, values: Mapping[str, Any]) -> "_Table":
        folded: dict[str, Any] = {}
        for key, value in values.items():
            name = fold(key).replace("-", "_")
            if name in folded:
                raise self.fault(name, "is set twice")
            folded[name] = value
        return replace(self, values=folded)

    def table(self, key: str) -> "_Table":
        values = self.values.get(key, {})
        if not isinstance(values, dict):
            raise self.fault(key, "must be a table, such as [slots.mini]")
        return replace(self, name=key).holding(values)

    def fault(self, key: str, cause: str) -> InputError:
        heading = self._find(rf"\[.*\b{_either_dash(self.name)}\b", 0) or 0
        found = self._find(rf"(\[.*)?\b{_either_dash(key)}\b", heading)
        line = self.text.count("\n", 0, heading if found is None else found) + 1
        return InputError(f"{self.path}, line {line}: {key} {cause}.")

    def _find(self, pattern: str, start: int) -> int | None:
        found = re.compile(rf"(?im)^[ \t\"']*{pattern}").search(self.text, start)
        return found.start() if found else None

    def refuse_others(self, known: Collection[str]) -> None:
        for key in self.values:
            if key not in known:
                where = f"a setting of [slots.{self.name}]" if self.name else "a setting"
                raise self.fault(key, f"is not {where}. {_advice(key, known)}")

    def number(self, key: str, least: int, most: int) -> int:
        return self.whole(key, self.values[key], least, most)

    def whole(self, key: str, value: object, least: int, most: int) -> int:
        typed = str(value).strip()
        if not (typed.isdecimal() and least <= int(typed[:20]) <= most):
            raise self.fault(key, f"must be a whole number from {least} to {most}, not {value!r}")
        return int(typed)

    def string(self, key: str) -> str:
        value = self.values.get(key, "")
        if not isinstance(value, str):
            raise self.fault(key, f"must be text in quotes, not {value!r}")
        return " ".join(value.split())

    def choice(self, key: str, value: object, choices: Collection[str]) -> str:
        if (chosen := fold(str(value))) not in choices:
            raise self.fault(key, f"cannot be {value!r}. Choose from {', '.join(choices)}")
        return chosen

    def each(self, key: str, count: int, of: str) -> list[object]:
        """A list of `count` values, for which one value may stand. Empty if the key is absent."""
        if key not in self.values:
            return []
        value = self.values[key]
        if isinstance(value, list) and len(value) != count:
            raise self.fault(key, f"takes one value, or a list of {count}: {of}")
        return value if isinstance(value, list) else [value] * count


def _either_dash(key: str) -> str:
    return re.escape(key).replace("_", "[-_]")


def _advice(key: str, known: Collection[str]) -> str:
    close = get_close_matches(key, list(known), 1)
    return f"The nearest is {close[0]}" if close else f"Choose from {', '.join(known)}"


def _zone(top: _Table) -> str:
    typed = top.string("timezone")
    # "localtime" is the machine's own zone, which no browser knows.
    zones = {zone.lower(): zone for zone in available_timezones() - {"localtime", "Factory"}}
    name = typed.lower().replace(" ", "_")
    if name in zones:
        return zones[name]
    close = [zone for zone in sorted(zones) if zone.endswith(f"/{name}")]
    example = zones[(close or get_close_matches(name, zones, 1) or ["europe/london"])[0]]
    raise top.fault("timezone", f'cannot be {typed!r}. Use a zone\'s name, such as "{example}"')


def _week(table: _Table, usual: tuple[str, ...]) -> tuple[str, ...]:
    days = table.each("week", 7, "Monday to Sunday")
    return tuple(table.choice("week", day, (*LEVELS, OFF)) for day in days) or usual


def _slots(top: _Table) -> tuple[Slot, ...]:
    """The default slots, changed or joined by the file's."""
    week, tables = _week(top, DEFAULT_WEEK), top.table("slots")
    slots = {slot.name: replace(slot, week=week) for slot in DEFAULT_SLOTS}
    for key in tables.values:
        name = key.replace("_", "-")
        if not SLOT_NAME.fullmatch(name):
            raise tables.fault(key, "cannot name a slot: use a-z, then a-z, 0-9 or hyphens")
        slots[name] = _slot(tables.table(key), name, week)
    return tuple(slots.values())


def _slot(table: _Table, name: str, week: tuple[str, ...]) -> Slot:
    if "game" not in table.values and name not in GAME_NAMES:
        raise table.fault("game", f"is missing. Choose from {', '.join(GAME_NAMES)}")
    game = table.choice("game", table.values.get("game", name), GAME_NAMES)
    options = {option.name: option for option in game_named(game).generator.options}
    table.refuse_others([*_SLOT_KEYS, *options])
    levels = ", ".join(LEVELS)
    sizes, grades = table.each("size", 3, levels), table.each("difficulty", 3, levels)
    return Slot(
        name,
        game,
        _week(table, week),
        table.string("title"),
        tuple(table.whole("size", size, 1, 99) for size in sizes),
        tuple(table.choice("difficulty", grade, DIFFICULTIES) for grade in grades),
        {key: _option(table, options[key]) for key in table.values if key in options},
        table.string("bank"),
    )


def _option(table: _Table, option: Option) -> object:
    """One of the game's own search options, as `generate` would take it."""
    key, value = option.name, table.values[option.name]
    if option.kind == "number":
        return table.number(key, 0, 10**9)
    if option.kind == "choice":
        return table.choice(key, value, option.choices)
    if option.kind == "flag":
        return table.choice(key, value, ("true", "false")) == "true"
    words = [fold(str(word)) for word in (value if isinstance(value, list) else [value])]
    if not all(map(is_word, words)):
        raise table.fault(key, 'must be a list of words, such as ["snow", "ice"]')
    return sorted(set(words))
