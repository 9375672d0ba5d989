"""A bank's settings as flat lines of text, so that two banks can be set side by side."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.wordlists.builtin import builtin_lexicon
from puzzlemill.wordlists.lexicon import Lexicon

_LISTS = {
    "words": "dictionary",
    "everyday": "everyday list",
    "unshown": "words never shown",
    "forbidden": "words never on a board",
}
Difference = tuple[str, str, str]
"""A setting's name and its two values."""


def differences(one: Bank, other: Bank) -> list[Difference]:
    return _differences(_settings(one), _settings(other))


def changed_settings(bank: Bank) -> list[str]:
    """How a bank's recipe and lists differ from the standard ones."""
    standard, ours = dict(_flat(bank.game.recipe)), dict(_flat(bank.origin.order.recipe))
    if bank.origin.custom_lists:
        builtin = builtin_lexicon(bank.game.name)
        standard |= _lists(builtin, builtin.digests)
        ours |= _lists(bank.lexicon, bank.origin.digests)
    return [f"{name} is {now}, not {was}" for name, was, now in _differences(standard, ours)]


def _differences(one: Mapping[str, str], other: Mapping[str, str]) -> list[Difference]:
    both = ((name, one.get(name, "none"), other.get(name, "none")) for name in {**one, **other})
    return [(name, first, second) for name, first, second in both if first != second]


def _settings(bank: Bank) -> dict[str, str]:
    origin, order = bank.origin, bank.origin.order
    options = {f"--{name.replace('_', '-')}": value for name, value in order.options.items()}
    return {
        "size": f"{order.size}×{order.size}",
        "difficulty": order.difficulty or "any",
        **dict(_flat(options)),
        **dict(_flat(order.recipe)),
        **dict(_lists(bank.lexicon, origin.digests)),
        "seed": str(origin.seed),
        "generator version": str(origin.generator_version),
    }


def _lists(lexicon: Lexicon, digests: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for part, name in _LISTS.items():
        # Built-in lists are not stored, so the size of an earlier one is unknown.
        is_known = lexicon.digests[part] == digests[part]
        size = f"{len(getattr(lexicon, part)):,} words" if is_known else "an earlier list"
        yield name, f"{size} (digest {digests[part][:6]})"


def _flat(table: Mapping[str, Any], path: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _flat(value, f"{path}{key}.")
        else:
            yield f"`{path}{key}`", json.dumps(value).replace('"', "")
