"""A bank's settings as flat lines of text, so that two banks can be set side by side."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from puzzlemill.engine.order import standard_recipe
from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.inputs.orders import flag_of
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
    standard, ours = (
        dict(_flat(standard_recipe(bank.game.name, bank.origin.lists.vocabulary))),
        dict(_flat(bank.origin.order.recipe)),
    )
    if bank.origin.custom_lists:
        builtin = bank.game.lists.lexicon(bank.origin.lists)
        standard |= _lists(builtin)
        ours |= _lists(bank.lexicon)
    return [f"{name} is {now}, not {was}" for name, was, now in _differences(standard, ours)]


def _differences(one: Mapping[str, str], other: Mapping[str, str]) -> list[Difference]:
    both = ((name, one.get(name, "none"), other.get(name, "none")) for name in {**one, **other})
    return [(name, first, second) for name, first, second in both if first != second]


def _settings(bank: Bank) -> dict[str, str]:
    origin, order = bank.origin, bank.origin.order
    options = {
        flag_of(name): value for name, value in {**order.options, **origin.list_options}.items()
    }
    return {
        "size": f"{order.size}×{order.size}",
        "difficulty": order.difficulty or "any",
        **dict(_flat(options)),
        **dict(_flat(order.recipe)),
        **dict(_lists(bank.lexicon)),
        "word-list edition": str(origin.lists.edition),
        "seed": str(origin.seed),
        "generator version": str(origin.generator_version),
    }


def _lists(lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    yield "alphabet", lexicon.alphabet.name or lexicon.alphabet.letters
    for part, name in _LISTS.items():
        yield name, f"{len(getattr(lexicon, part)):,} words (digest {lexicon.digests[part][:6]})"


def _flat(table: Mapping[str, Any], path: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _flat(value, f"{path}{key}.")
        else:
            yield f"`{path}{key}`", json.dumps(value).replace('"', "")
