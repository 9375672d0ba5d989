"""From what a user asked for, on the command line or in Python, to an order."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from puzzlemill.engine.game import Game
from puzzlemill.engine.order import DIFFICULTIES, Option, Options, Order, RecipeTable
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet
from puzzlemill.wordlists.errors import InputError

Choice = TypeVar("Choice", bound=str)

MAX_COUNT = 100_000_000
MAX_EDITION = 999
MAX_JOBS = 512
MAX_SEED = 2**64 - 1
MAX_NUMBER = 1_000_000_000


def make_order(
    game: Game,
    size: int,
    difficulty: str | None,
    options: Mapping[str, Any],
    recipe: RecipeTable,
    alphabet: Alphabet = ENGLISH,
) -> Order:
    if difficulty is not None:
        difficulty = one_of("difficulty", difficulty, DIFFICULTIES)
    return Order(
        game.name,
        size,
        difficulty,
        chosen_options(game.generator.options, options, alphabet),
        recipe,
    )


def make_fill_order(
    ruleset: Ruleset, pattern: str, difficulty: str | None, options: Mapping[str, Any]
) -> Order:
    asked = make_order(ruleset.game, 0, difficulty, options, ruleset.recipe, ruleset.alphabet)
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
    values = {name: _value(by_name[name], given[name], alphabet) for name in sorted(given)}
    return {name: value for name, value in values.items() if value is not None}


def whole_number(name: str, value: Any, lowest: int, highest: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not lowest <= value <= highest:
        raise InputError(f"{name} must be a whole number from {lowest:,} to {highest:,}.")
    return int(value)


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def _value(option: Option, given: Any, alphabet: Alphabet) -> Any:
    """None stands for the default."""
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
            return sorted({alphabet.word(word) for word in typed}) if given else None


def one_of(name: str, given: str, choices: Sequence[Choice]) -> Choice:
    if (choice := str(given).lower()) not in choices:
        raise InputError(f"{flag_of(name)} cannot be {given!r}. Choose from {', '.join(choices)}.")
    return choices[choices.index(choice)]
