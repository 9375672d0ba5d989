"""From `--vary KEY=VALUE,VALUE` to its searches, each checked before any is run."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

from puzzlemill.engine.order import Order, merged
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.engine.schema import checked
from puzzlemill.pipeline.inputs.overrides import Overrides
from puzzlemill.wordlists.errors import InputError

MOST_SETTINGS = 200


class Axis(NamedTuple):
    """A recipe key and its values, as they were typed."""

    key: str
    values: Sequence[str]


class ListFiles(NamedTuple):
    """The word lists of a setting. Each field is also a key that can be varied."""

    words: Path | None
    everyday: Path | None

    def changed(self, chosen: Mapping[str, str]) -> "ListFiles":
        return self._replace(
            **{key: Path(chosen[key]).expanduser() for key in self._fields if key in chosen}
        )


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
    files: ListFiles,
    load: Callable[[ListFiles], Overrides],
    edition: int | None,
    usual: Order,
) -> list[Setting]:
    """Every combination, the last axis changing fastest. Refuses the first that is not allowed."""
    settings = []
    for values in product(*(axis.values for axis in axes)):
        chosen = {axis.key: value for axis, value in zip(axes, values, strict=True)}
        label = ", ".join(map("=".join, chosen.items()))
        try:
            changed = load(files.changed(chosen))  # another alphabet's recipe follows its lists
            for key, value in chosen.items():
                if key not in ListFiles._fields:
                    changed = replace(changed, recipe=merged(changed.recipe, _table(key, value)))
            checked(changed.recipe, changed.game.recipe_type)
            order = replace(usual, recipe=changed.recipe)
            ruleset = changed.for_order(order, edition)
            changed.game.generator.plan(order, ruleset.lexicon)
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
