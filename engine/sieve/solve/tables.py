"""A lexicon as the arrays that kernels look words up in.

Letters are 0 to 31, and a set of letters is a bit mask. A word is packed at five bits a letter,
its first letter lowest, with a 1 after the last to mark its end.
Kernels number rows 0 to 7 and columns 8 to 15 at every size.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import WIDTH, Ints, as_int, wrapping_product
from puzzlemill.engine.letters import END, codes_of, texts_of, word_numbers
from puzzlemill.engine.sieve.board import HIDDEN_LENGTHS
from puzzlemill.wordlists.alphabet import MOST_LETTERS, Alphabet
from puzzlemill.wordlists.lexicon import Lexicon

Longs = NDArray[np.int64]

SIDE = 8
"""The longest line, and the number of the first column."""
LONGEST = HIDDEN_LENGTHS[-1]
LETTERS = MOST_LETTERS
ALL_LETTERS = (1 << LETTERS) - 1
"""A set that comes from an int32 array needs this mask, or its last letter is a sign."""
EVERY_WORD = (SIDE - 1) * LETTERS
"""Where a length's whole list is, at a position that no word reaches."""
IN_DICTIONARY, EVERYDAY, FORBIDDEN = 1, 2, 4
_KIND_BITS = 3
_SHORT_KEYS = 2 * LETTERS**4
_SPREAD, _SLOT_SHIFT = np.uint64(0x2545F4914F6CDD1D), np.uint64(36)


class WordKinds(NamedTuple):
    """Which lists hold a packed word of up to eight letters."""

    short: NDArray[np.uint8]
    """Indexed by the word, up to four letters."""
    long: Longs
    """A hash table of `word << 3 | kind` with linear probing, mostly empty."""


class WordLists(NamedTuple):
    """The everyday words that can be hidden, listed by length and by a letter in one position."""

    words: Ints
    """The lists end to end, each starting on a multiple of sixteen."""
    starts: Ints
    counts: Ints
    """Both by `(length * 8 + position) * 32 + letter`."""
    letters: Ints
    """By `length * 8 + position`: the set of letters that some word has there."""


class FillerTables(NamedTuple):
    pool: Ints
    """Every letter of every everyday word that can be hidden."""
    blanks: Ints
    """A trie from an everyday word with one letter missing to the set of letters that fit there.

    The first three letters that are left index a root, at `blank_root`. Each further letter adds
    itself to the entry found, and the last entry is the set. Entries 0 to 31 are a dead end."""


def pack(words: Iterable[str], alphabet: Alphabet) -> Longs:
    letters = word_numbers(list(words), alphabet, SIDE + 1)
    places = LETTERS ** np.arange(SIDE + 1, dtype=np.int64)
    return np.asarray(letters % END @ places + places[np.argmax(letters == END, axis=1)])


def unpack(words: Ints, alphabet: Alphabet) -> NDArray[np.str_]:
    return texts_of(codes_of(_letters_of(words), alphabet))


def _letters_of(words: Ints) -> Ints:
    """Six numbers for each packed word, with `END` for those that it lacks."""
    rest = words[..., None] >> 5 * np.arange(LONGEST, dtype=np.int32)
    return np.where(rest >= LETTERS, rest & 31, END)


@lru_cache(maxsize=4)
def word_kinds(lexicon: Lexicon) -> WordKinds:
    words, everyday, forbidden = (
        pack((word for word in part if len(word) <= SIDE), lexicon.alphabet)
        for part in (lexicon.words, lexicon.everyday, lexicon.forbidden)
    )
    kinds = IN_DICTIONARY + EVERYDAY * np.isin(words, everyday)
    kinds = np.concatenate([kinds, np.full(len(forbidden), FORBIDDEN)])
    words = np.concatenate([words, forbidden])
    is_short = words < _SHORT_KEYS
    short = np.zeros(_SHORT_KEYS, np.uint8)
    short[words[is_short]] = kinds[is_short]
    return WordKinds(short, _hash_table(words[~is_short], kinds[~is_short]))


def _hash_table(words: Longs, kinds: Longs) -> Longs:
    table = np.zeros(1 << (8 * len(words)).bit_length(), np.int64)
    entries = words << _KIND_BITS | kinds
    slots = (words.astype(np.uint64) * _SPREAD >> _SLOT_SHIFT).astype(np.int64)
    while len(entries):
        slots &= len(table) - 1
        free = table[slots] == 0
        table[slots[free]] = entries[free]
        waiting = table[slots] != entries
        entries, slots = entries[waiting], slots[waiting] + 1
    return table


@kernel(allocates=False, inner=True, inline=True)
def kind_of(kinds: WordKinds, word: int) -> int:
    """The flags of the lists that hold a packed word."""
    if word < _SHORT_KEYS:
        return as_int(kinds.short[np.uint64(word)])
    slot = as_int(wrapping_product(word, _SPREAD) >> _SLOT_SHIFT)
    while True:
        entry: int = kinds.long[np.uint64(slot & (len(kinds.long) - 1))]
        if entry == 0 or entry >> _KIND_BITS == word:
            return entry & ((1 << _KIND_BITS) - 1)
        slot += 1


def _everyday_by_length(lexicon: Lexicon) -> dict[int, Ints]:
    words = {n: [word for word in lexicon.everyday if len(word) == n] for n in HIDDEN_LENGTHS}
    return {n: pack(listed, lexicon.alphabet).astype(np.int32) for n, listed in words.items()}


@lru_cache(maxsize=4)
def _listings(lexicon: Lexicon) -> tuple[Ints, Longs, Longs]:
    """The words, and for each entry of each list in turn, the list's number and the word's."""
    words = np.concatenate(list(_everyday_by_length(lexicon).values()))
    letters = _letters_of(words)
    first = np.count_nonzero(letters != END, axis=1) * SIDE * LETTERS
    numbers, positions = np.nonzero(letters != END)
    lists = first[numbers] + positions * LETTERS + letters[numbers, positions]
    lists, numbers = np.append(first + EVERY_WORD, lists), np.append(np.arange(len(words)), numbers)
    in_order = np.argsort(lists, kind="stable")
    return words, lists[in_order], numbers[in_order]


def word_lists(lexicon: Lexicon, avoided: Iterable[str] = ()) -> WordLists:
    """List `(length * 8 + position) * 32 + letter` has that letter there."""
    words, lists, numbers = _listings(lexicon)
    unwanted = (word for word in lexicon.everyday_set.intersection(avoided) if len(word) <= SIDE)
    wanted = ~np.isin(words, pack(unwanted, lexicon.alphabet))[numbers]
    counts = np.bincount(lists[wanted], minlength=(LONGEST + 1) * SIDE * LETTERS).astype(np.int32)
    padding = -counts % WIDTH
    is_word = np.repeat(np.tile([True, False], len(counts)), np.stack([counts, padding], 1).ravel())
    listed = np.zeros(len(is_word), np.int32)
    listed[is_word] = words[numbers[wanted]]
    starts = np.cumsum(counts + padding, dtype=np.int32) - counts - padding
    letters = (counts.reshape(-1, LETTERS) > 0) @ (1 << np.arange(LETTERS))
    return WordLists(listed, starts, counts, letters.astype(np.int32))


ROOT_SIZE = LETTERS**3
_ROOTS = (LONGEST + 1 - HIDDEN_LENGTHS[0]) * LONGEST


def blank_root(length: int, position: int) -> int:
    """Where the trie starts for words of a length that lack the letter at a position."""
    return LETTERS + ROOT_SIZE * ((length - HIDDEN_LENGTHS[0]) * LONGEST + position)


@lru_cache(maxsize=4)
def filler_tables(lexicon: Lexicon) -> FillerTables:
    pool, branches, leaves = [], [], []
    used = LETTERS + _ROOTS * ROOT_SIZE
    for length, marked in _everyday_by_length(lexicon).items():
        words = marked % LETTERS**length
        for position in range(length):
            missing = words >> 5 * position & 31
            pool.append(missing)
            rest = words % LETTERS**position | words >> 5 * (position + 1) << 5 * position
            slots = blank_root(length, position) + rest % ROOT_SIZE
            for depth in range(3, length - 1):
                parents, numbers = np.unique(slots, return_inverse=True)
                children = used + LETTERS * np.arange(len(parents), dtype=np.int32)
                branches.append((parents, children))
                slots = children[numbers] + (rest >> 5 * depth & 31)
                used += LETTERS * len(parents)
            leaves.append((slots, 1 << missing))
    blanks = np.zeros(used, np.int32)
    for slots, entries in branches + leaves:
        np.bitwise_or.at(blanks, slots, entries)
    return FillerTables(np.concatenate(pool), blanks)
