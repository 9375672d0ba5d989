"""From `--vary KEY=VALUE,VALUE` to its searches, each checked before any is run."""

import re
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

from puzzlemill.engine.order import Order, merged
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.engine.schema import checked
from puzzlemill.pipeline.inputs.overrides import Overrides
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading.word_file import read_word_list

MOST_SETTINGS = 200
_LIST_KEYS = ("words", "everyday")


class Axis(NamedTuple):
    """A recipe key and its values, as they were typed."""

    key: str
    values: Sequence[str]


@dataclass(frozen=True)
class Setting:
    """One value of each axis, and the search that they give."""

    values: tuple[str, ...]
    label: str
    order: Order
    ruleset: Ruleset


def read_axes(game: str, typed: Sequence[str]) -> list[Axis]:
    axes = [_axis(game, text) for text in typed]
    if len(axes) > 2:
        raise InputError("A sweep varies one key, or two as a grid.")
    if len({axis.key for axis in axes}) < len(axes):
        raise InputError(f"--vary names `{axes[0].key}` twice. Give all of its values at once.")
    if (count := prod(len(axis.values) for axis in axes)) > MOST_SETTINGS:
        raise InputError(f"That is {count:,} settings, over the limit of {MOST_SETTINGS}.")
    return axes


def _axis(game: str, text: str) -> Axis:
    key, _, rest = text.partition("=")
    values, depth = [""], 0
    for letter in rest:
        depth += (letter in "[{") - (letter in "]}")
        if letter == "," and not depth:
            values.append("")
        else:
            values[-1] += letter
    values = list(dict.fromkeys(filter(None, map(str.strip, values))))
    if not (re.fullmatch(r"\s*[\w-]+(\.[\w-]+)*\s*", key) and values):
        raise InputError(
            f"--vary takes a recipe key and its values, as KEY=VALUE,VALUE, not {text[:60]!r}."
        )
    return Axis(key.strip().removeprefix(f"{game}."), values)


def plan_settings(
    axes: Sequence[Axis],
    base: Overrides,
    edition: int | None,
    usual: Order,
    note: Callable[[str], None],
) -> list[Setting]:
    """Every combination, the last axis changing fastest. Refuses the first that is not allowed."""

    @cache
    def words_in(name: str) -> Any:
        listed = read_word_list(Path(name).expanduser())
        for line in listed.notes:
            note(line)
        return listed.words

    settings = []
    for values in product(*(axis.values for axis in axes)):
        pairs = [(axis.key, value) for axis, value in zip(axes, values, strict=True)]
        label, changed = ", ".join(map("=".join, pairs)), base
        try:
            for key, value in pairs:
                if key in _LIST_KEYS:
                    changed = replace(changed, **{key: words_in(value)})
                else:
                    changed = replace(changed, recipe=merged(changed.recipe, _table(key, value)))
            checked(changed.recipe, base.game.recipe_type)
            order, ruleset = replace(usual, recipe=changed.recipe), changed.for_making(edition)
            base.game.generator.plan(order, ruleset.lexicon)
        except InputError as error:
            raise InputError(f"With {label}: {error}") from None
        settings.append(Setting(values, label, order, ruleset))
    return settings


def _table(key: str, value: str) -> Any:
    """The change as a recipe file would give it. Text needs no quotes, which a shell would eat."""
    try:
        table = tomllib.loads(f"value = {value}")["value"]
    except tomllib.TOMLDecodeError:
        table = value
    for name in reversed(key.split(".")):
        table = {name: table}
    return table
