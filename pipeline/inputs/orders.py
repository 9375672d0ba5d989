"""From what a user asked for, on the command line or in Python, to an order."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from puzzlemill.engine.game import Game
from puzzlemill.engine.order import DIFFICULTIES, POOL, Option, Options, Order, RecipeTable
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading.diagnosis import typed_folding_notes
from puzzlemill.wordlists.wording import counted

Choice = TypeVar("Choice", bound=str)

MAX_COUNT = 100_000_000
MAX_EDITION = 999
MAX_JOBS = 512
MAX_SEED = 2**64 - 1
MAX_NUMBER = 1_000_000_000
MAX_LISTED_WORDS = 10_000
"""For an option's word list, which a bank stores whole."""


def make_order(
    game: Game,
    size: int,
    difficulty: str | None,
    options: Mapping[str, Any],
    recipe: RecipeTable,
    alphabet: Alphabet = ENGLISH,
    note: Callable[[str], None] = warnings.warn,
) -> Order:
    """`note` is told of every line that an option's word list loses, and of a folded letter."""
    options = dict(options)
    for option in game.generator.options:
        if option.in_file and isinstance(path := options.get(option.name), str | PathLike):
            options[option.name] = _words_in(Path(path).expanduser(), alphabet, note)
        elif option.kind == "words":
            for folding in typed_folding_notes(str(options.get(option.name)), alphabet):
                note(folding)
    if difficulty is not None:
        difficulty = one_of("difficulty", difficulty, DIFFICULTIES)
    return Order(
        game.name,
        size,
        difficulty,
        chosen_options(game.generator.options, options, alphabet),
        recipe,
    )


def _words_in(path: Path, alphabet: Alphabet, note: Callable[[str], None]) -> Sequence[str]:
    from puzzlemill.wordlists.reading.word_file import read_word_list  # `--help` needs no reader

    listed = read_word_list(path, alphabet)
    if len(listed.words) > MAX_LISTED_WORDS:
        raise InputError(
            f"{path} has {len(listed.words):,} words, and the limit for a pool is "
            f"{MAX_LISTED_WORDS:,}. To draw every hidden word from a list, give it to --everyday."
        )
    for line in listed.notes:
        note(line)
    return listed.words


def make_fill_order(
    ruleset: Ruleset,
    pattern: str,
    difficulty: str | None,
    options: Mapping[str, Any],
    note: Callable[[str], None],
) -> Order:
    for folding in typed_folding_notes(pattern, ruleset.alphabet):
        note(folding)
    asked = make_order(ruleset.game, 0, difficulty, options, ruleset.recipe, ruleset.alphabet, note)
    return ruleset.game.generator.fill_order(
        pattern, asked.difficulty, asked.options, asked.recipe, ruleset.lexicon
    )


def solver_options(game: Game, order: Order) -> Options:
    """Those of an order's options that also say how to show its boards, such as the scoring."""
    return {o.name: order.options[o.name] for o in game.solver.options if o.name in order.options}


def chosen_options(
    offered: Sequence[Option], given: Mapping[str, Any], alphabet: Alphabet = ENGLISH
) -> Options:
    """The options that differ from their defaults, each in its one spelling."""
    by_name = {option.name: option for option in offered}
    for name in given.keys() - by_name.keys():
        raise InputError(f"There is no option {name!r}. Choose from {', '.join(by_name)}.")
    values = {name: _value(by_name[name], given, alphabet) for name in sorted(given)}
    return {name: value for name, value in values.items() if value is not None}


def whole_number(name: str, value: Any, lowest: int, highest: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not lowest <= value <= highest:
        raise InputError(f"{name} must be a whole number from {lowest:,} to {highest:,}.")
    return int(value)


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def as_arguments(name: str, value: object) -> list[str]:
    """The command-line arguments that give an option its value."""
    if value is True:
        return [flag_of(name)]
    return [flag_of(name), ",".join(value) if isinstance(value, list) else str(value)]


def as_typed(name: str, value: Any) -> str:
    """An order's option as it would be given on the command line. A pool is only counted."""
    if name == POOL:
        return f"a pool of {counted(len(value), 'word')}"
    return " ".join(as_arguments(name, value))


def _value(option: Option, options: Mapping[str, Any], alphabet: Alphabet) -> Any:
    """None stands for the default."""
    given = options[option.name]
    if given is None:
        return None
    match option.kind:
        case "flag":
            return True if given else None
        case "number":
            return whole_number(flag_of(option.name), given, 0, MAX_NUMBER)
        case "choice":
            choice = one_of(option.name, given, option.choices)
            return None if choice == option.choices[0] else choice
        case "words":
            typed = ",".join([given] if isinstance(given, str) else given).split(",")
            words = (word for phrase in typed for word in phrase.split() or [phrase])
            return option.listed(map(alphabet.word, words), options) if given else None


def one_of(name: str, given: str, choices: Sequence[Choice]) -> Choice:
    if (choice := str(given).lower()) not in choices:
        raise InputError(f"{flag_of(name)} cannot be {given!r}. Choose from {', '.join(choices)}.")
    return choices[choices.index(choice)]
