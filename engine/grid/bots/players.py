"""The computer opponents: what each level finds on a board, and when.

A level sees only the board's words. All of its arithmetic is in integers, so that a board and a
seed give the same round on every machine.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.grid.board import canonical, size_of
from puzzlemill.engine.grid.recipe import LEVELS, Level, Recipe
from puzzlemill.engine.grid.records import Rounds
from puzzlemill.engine.grid.scoring import MIN_LETTERS
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.streams import (
    Stream,
    new_stream,
    random_below,
    random_bits,
    start_stream,
    stream_key,
)
from puzzlemill.wordlists.builtin.sources import scowl_sizes
from puzzlemill.wordlists.lexicon import Lexicon

WEIGHED_LENGTHS = 8
"""Lengths with a weight of their own, from 3 letters. Longer words weigh as the last does."""
PERCENT_SLOWER_A_LETTER = 15
_SHORT_WORD = 4


def computer_rounds(
    board: str, words: Sequence[str], lexicon: Lexicon, recipe: Recipe, seed: int = 0
) -> Rounds:
    """Play a round at each level, among a board's words."""
    playable = [word for word in words if word not in lexicon.unshown_set]
    rarities = np.array([_rarity(word, lexicon) for word in playable], np.int64)
    extra_letters = np.array([len(word) - MIN_LETTERS for word in playable], np.int64)
    lengths = np.minimum(extra_letters, WEIGHED_LENGTHS - 1)
    round_ms = 1000 * recipe.rules(size_of(board)).seconds
    key, stream = stream_key(seed, "grid computer", canonical(board)), new_stream()
    rounds = {}
    for number, name in enumerate(LEVELS):
        level: Level = getattr(recipe.computer, name)
        chances = np.array(level.knows, np.int64)[rarities] * level.spots
        weights = _length_weights(level.length_weight)[lengths]
        mean_ms = level.pace_ms * (100 + PERCENT_SLOWER_A_LETTER * extra_letters) // 100
        finds = np.empty((len(playable), 2), np.int64)
        count = _play_round(chances, weights, mean_ms, round_ms, stream, key, number, finds)
        rounds[name] = [(time, playable[word]) for time, word in finds[:count].tolist()]
    return rounds


def _rarity(word: str, lexicon: Lexicon) -> int:
    """0 and 1 are everyday words, 2 and 3 rare ones; SCOWL's sizes split each pair.

    It knows only English, so in another language the short words are taken to be the commoner.
    """
    if not lexicon.alphabet.is_english:
        return 2 * (word not in lexicon.everyday_set) + (len(word) > _SHORT_WORD)
    size = scowl_sizes().get(word, 100)
    return int(size > 20) if word in lexicon.everyday_set else 2 + int(size > 50)


@lru_cache(maxsize=16)
def _length_weights(percent: int) -> NDArray[np.int64]:
    """Each length weighs `percent` of the one before; the heaviest is 2**32 and none is 0."""
    exact = [percent**step * 100 ** (WEIGHED_LENGTHS - step) for step in range(WEIGHED_LENGTHS)]
    return np.array([(weight << 32) // max(exact) for weight in exact], np.int64)


@kernel(allocates=False)
def _play_round(
    chances: NDArray[np.int64],
    weights: NDArray[np.int64],
    mean_ms: NDArray[np.int64],
    round_ms: int,
    stream: Stream,
    key: np.uint64,
    level: int,
    finds: NDArray[np.int64],
) -> int:
    """Play a round: write a row of (time, word) for each find, and give their number.

    Each word is spotted with its chance in 10,000. Spotted words are drawn by weight without
    replacement, and each takes from half to one and a half times its mean. Uses up `weights`.
    """
    start_stream(stream, key, level)
    total = 0
    for word in range(len(weights)):
        if random_below(stream, 10_000) >= chances[word]:
            weights[word] = 0
        total += weights[word]
    count = time = 0
    while total:
        word, ticket = 0, np.int64(random_bits(stream) % np.uint64(total))
        while ticket >= weights[word]:
            ticket -= weights[word]
            word += 1
        total -= weights[word]
        weights[word] = 0
        time += mean_ms[word] // 2 + random_below(stream, mean_ms[word] + 1)
        if time >= round_ms:
            break
        finds[count, 0], finds[count, 1] = time, word
        count += 1
    return count
