"""What an order asks of each shake, and why an order can never be filled."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from puzzlemill.engine.batches import Plan
from puzzlemill.engine.grid.board import parse, size_of, tile_label, tile_spelling, tiles_of
from puzzlemill.engine.grid.recipe import MAX_WORDS, Rules, read_recipe
from puzzlemill.engine.grid.scoring import MIN_LETTERS, SCORINGS
from puzzlemill.engine.order import (
    BLANK,
    DIFFICULTIES,
    PATTERN,
    Option,
    Options,
    Order,
    RecipeTable,
    with_blank,
)
from puzzlemill.wordlists.alphabet import Alphabet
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
    Option(
        "search",
        "choice",
        "Directed search climbs to boards that shaking would hardly ever find.",
        choices=("standard", "directed"),
        tag="directed",
    ),
    Option(
        "maximise",
        "choice",
        "With directed search, keep the best board of each climb by this measure.",
        choices=("none", "points", "words", "everyday", "longest"),
        tag="directed",
    ),
    Option("scoring", "choice", "The points table: Word Grid's, or Boggle's.", SCORINGS, "classic"),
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


def fill_order(
    typed: str, difficulty: str | None, options: Options, recipe: RecipeTable, lexicon: Lexicon
) -> Order:
    pattern = parse(typed, with_blank(lexicon.alphabet))
    return Order("grid", size_of(pattern), difficulty, {**options, PATTERN: pattern}, recipe)


def fixed_tiles(order: Order) -> str:
    """A character for each cell: the tile that a fill must keep there, or `BLANK`."""
    return tiles_of(order.options.get(PATTERN, BLANK * order.size**2))


def is_directed(order: Order) -> bool:
    return order.options.get("search") == "directed" or PATTERN in order.options


def climb_steps(movable_cells: int, maximises: bool) -> int:
    """The changes tried in one climb. There are as many swaps to try as the square of the cells."""
    return 1 + movable_cells**2 * (600 if maximises else 40)


def advice(order: Order) -> str:
    if not is_directed(order):
        return "Add --search directed, which climbs to boards that shaking seldom finds."
    return "Fix fewer cells, or ask for less." if PATTERN in order.options else ""


def plan(order: Order, lexicon: Lexicon) -> Plan:
    _refuse_contradictions(order)
    cubes = read_recipe(order.recipe).rules(order.size).cubes
    lexicon.alphabet.check_letters("".join(cubes), "One of the recipe's cubes")
    length = order.options.get("min_longest")
    if length and not any(len(word) >= length for word in lexicon.everyday):
        raise InputError(f"No everyday word has {length} letters or more.")
    shakes = MEAN_SHAKES[order.size] * (len(DIFFICULTIES) if order.difficulty else 1)
    theme = theme_of(order, lexicon)
    if is_directed(order):
        return _directed_plan(order, lexicon.alphabet)
    if "maximise" in order.options:
        raise InputError("Only directed search can maximise. Add --search directed.")
    if theme:
        return Plan(batch_size=128, patience=2_048, mean_attempts=shakes)
    return Plan(batch_size=512 if order.options else 4_096, patience=8_192, mean_attempts=shakes)


def _directed_plan(order: Order, alphabet: Alphabet) -> Plan:
    fixed, max_repeats = fixed_tiles(order), read_order(order).max_repeats
    for tile, count in Counter(fixed.replace(BLANK, "")).most_common(1):
        if count > max_repeats:
            raise InputError(
                f"The pattern has {tile_label(tile, alphabet)} on {count} tiles, "
                f"and a valid board has no letter on more than {max_repeats}."
            )
    maximises = "maximise" in order.options
    steps = climb_steps(fixed.count(BLANK), maximises)
    patience = min(max(600_000 // steps, 24), 200)
    return Plan(1 if maximises else 4, patience, mean_attempts=steps / (1 if maximises else 4))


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
    if not has_room(spellings, fixed := fixed_tiles(order)):
        sharing = "letters with the fixed cells" if fixed.strip(BLANK) else "letters"
        named = lexicon.alphabet.upper(", ".join(sorted(words)))
        raise InputError(
            f"Cannot include {named}: even sharing {sharing} they need "
            f"{tiles_needed(spellings, fixed).total()} tiles, and the board has {len(fixed)}."
        )
    return spellings


def has_room(spellings: Sequence[str], fixed: str) -> bool:
    return tiles_needed(spellings, fixed).total() <= len(fixed)


def spelling_that_fits(word: str, rules: Rules, alphabet: Alphabet) -> str | None:
    """A word's tiles, if a valid board could hold them."""
    spelling = tile_spelling(word, alphabet)
    if not spelling or len(spelling) > len(rules.cubes):
        return None
    return spelling if max(Counter(spelling).values()) <= rules.max_repeats else None


def tiles_needed(spellings: Sequence[str], fixed: str) -> Counter[str]:
    """The fewest tiles of each letter on a board that holds all the words and the fixed tiles."""
    needed = Counter(fixed.replace(BLANK, ""))
    for spelling in spellings:
        needed |= Counter(spelling)
    return needed


def _includable(word: str, rules: Rules, lexicon: Lexicon) -> str:
    def refusal(reason: str) -> InputError:
        return InputError(f"Cannot include {lexicon.alphabet.upper(word)}: {reason}.")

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
