"""What an order asks of each shake, and why an order can never be filled."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from puzzlemill.engine.batches import Plan
from puzzlemill.engine.grid.board import tile_label, tile_spelling
from puzzlemill.engine.grid.recipe import MAX_WORDS, Rules, read_recipe
from puzzlemill.engine.grid.scoring import MIN_LETTERS
from puzzlemill.engine.order import DIFFICULTIES, Option, Order
from puzzlemill.wordlists.builtin.editions import edition_numbered
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

OPTIONS = (
    Option("min_words", "number", "Keep boards with at least this many words."),
    Option("max_words", "number", "Keep boards with at most this many words."),
    Option("min_everyday", "number", "Keep boards with at least this many everyday words."),
    Option("max_everyday", "number", "Keep boards with at most this many everyday words."),
    Option("min_longest", "number", "Keep boards with an everyday word of this length or more."),
    Option("no_dead_tiles", "flag", "Keep boards where every tile is in an everyday word."),
    Option("include", "words", "Lay this word on every board. May be repeated.", tag="themed"),
)

REJECTIONS = {
    "no_layout": "no way found to lay the included words",
    "repeats": "a letter on too many tiles",
    "forbidden": "a blocked word can be traced",
    "few_everyday": "too few everyday words",
    "no_long_word": "no long everyday word",
    "difficulty": "another difficulty",
    "word_range": "more or fewer words than asked for",
    "everyday_range": "more or fewer everyday words than asked for",
    "longest": "no everyday word as long as asked for",
    "dead_tiles": "a tile in no everyday word",
}
"""In the order that they are tested: validation, then from `difficulty` on the editor's filters."""

MEAN_SHAKES = {4: 2.25, 5: 1.85}


class Target(NamedTuple):
    """The limits on a board, as a kernel takes them. Ranges include both ends."""

    max_repeats: int
    valid_everyday: int
    valid_longest: int
    band: tuple[int, int]
    words: tuple[int, int]
    everyday: tuple[int, int]
    min_longest: int
    max_dead_tiles: int


def read_order(order: Order) -> Target:
    rules = read_recipe(order.recipe).rules(order.size)
    if order.difficulty not in (None, *DIFFICULTIES):
        raise InputError(f"A difficulty is easy, medium or hard, not {order.difficulty!r}.")

    def number(name: str, default: int) -> int:
        value: int = order.options.get(name, default)
        if value > MAX_WORDS:
            flag = "--" + name.replace("_", "-")
            raise InputError(f"{flag} must be a whole number from 0 to {MAX_WORDS:,}.")
        return value

    return Target(
        max_repeats=rules.max_repeats,
        valid_everyday=rules.min_everyday,
        valid_longest=rules.min_longest,
        band=rules.band(order.difficulty),
        words=(number("min_words", 0), number("max_words", MAX_WORDS)),
        everyday=(number("min_everyday", 0), number("max_everyday", MAX_WORDS)),
        min_longest=number("min_longest", 0),
        max_dead_tiles=0 if order.options.get("no_dead_tiles") else order.size**2,
    )


def plan(order: Order, lexicon: Lexicon) -> Plan:
    _refuse_contradictions(order)
    cubes = read_recipe(order.recipe).rules(order.size).cubes
    lexicon.alphabet.check_letters("".join(cubes), "One of the recipe's cubes")
    length = order.options.get("min_longest")
    if length and not any(len(word) >= length for word in lexicon.everyday):
        raise InputError(f"No everyday word has {length} letters or more.")
    shakes = MEAN_SHAKES[order.size] * (len(DIFFICULTIES) if order.difficulty else 1)
    if theme_of(order, lexicon):
        return Plan(batch_size=128, patience=2_048, mean_attempts=shakes)
    return Plan(batch_size=512 if order.options else 4_096, patience=8_192, mean_attempts=shakes)


def _refuse_contradictions(order: Order) -> None:
    """Raise if no board could meet the order's numbers, whatever the words."""
    target, name = read_order(order), f"{order.size}x{order.size}"
    floors = [
        (target.valid_everyday, f"a valid {name} board has at least {{}} everyday words"),
        (target.band[0], f"{order.difficulty} boards have at least {{}} everyday words"),
        (target.everyday[0], "--min-everyday is {}"),
    ]
    ceilings = [
        (target.band[1], f"{order.difficulty} boards have at most {{}} everyday words"),
        (target.everyday[1], "--max-everyday is {}"),
        (target.words[1], "--max-words is {}"),
    ]
    pairs = [(max(floors), min(ceilings)), ((target.words[0], "--min-words is {}"), ceilings[-1])]
    for (least, floor), (most, ceiling) in pairs:
        if least > most:
            raise InputError(
                f"No board can fit: {floor.format(least)}, but {ceiling.format(most)}."
            )
    if target.min_longest > order.size**2 + 1:
        raise InputError(f"No word of {target.min_longest} letters fits on a {name} board.")


def theme_of(order: Order, lexicon: Lexicon) -> list[str]:
    """The tile spellings of the words to include, longest first. Refuses any that cannot be."""
    rules = read_recipe(order.recipe).rules(order.size)
    words = sorted(set(order.options.get("include", ())), key=lambda word: (-len(word), word))
    spellings = [_includable(word, rules, lexicon) for word in words]
    if (tiles := tiles_needed(spellings).total()) > len(rules.cubes):
        raise InputError(
            f"Cannot include {', '.join(sorted(words)).upper()}: even sharing letters they need "
            f"{tiles} tiles, and the board has {len(rules.cubes)}."
        )
    return spellings


def tiles_needed(spellings: Sequence[str]) -> Counter[str]:
    """The fewest tiles of each letter on a board that holds all the words."""
    needed: Counter[str] = Counter()
    for spelling in spellings:
        needed |= Counter(spelling)
    return needed


def _includable(word: str, rules: Rules, lexicon: Lexicon) -> str:
    def refusal(reason: str) -> InputError:
        return InputError(f"Cannot include {word.upper()}: {reason}.")

    is_listed = word in lexicon.word_set
    if word in lexicon.unshown_set or word in lexicon.forbidden:
        raise refusal("it is blocked")
    if not is_listed and lexicon.alphabet.is_english and word in edition_numbered().tiers:
        raise refusal("it is blocked")
    if len(word) < MIN_LETTERS:
        raise refusal(f"a word needs {MIN_LETTERS} letters or more")
    spelling = tile_spelling(word, lexicon.alphabet)
    if spelling is None:
        raise refusal("it has a Q without a U, and the only Q is on the Qu tile")
    if len(spelling) > len(rules.cubes):
        raise refusal(f"it needs {len(spelling)} tiles, and the board has {len(rules.cubes)}")
    [(tile, count)] = Counter(spelling).most_common(1)
    if count > rules.max_repeats:
        raise refusal(
            f"it needs {tile_label(tile, lexicon.alphabet)} on {count} tiles, "
            f"and a valid board has no letter on more than {rules.max_repeats}"
        )
    if not is_listed:
        raise refusal("it is not on the word list; give --words a list that has it")
    for barred in filter(None, (tile_spelling(w, lexicon.alphabet) for w in lexicon.forbidden)):
        if barred in spelling or barred in spelling[::-1]:
            raise refusal("its tiles also spell a blocked word")
    return spelling
