"""A read-only trie with one 64-bit value a node, for kernels that trace words over tiles."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.letters import END, Numbers

WORD_BIT = 32
FIRST_CHILD_SHIFT = 33


class Trie(NamedTuple):
    """Nodes in breadth-first order, with the root at 0.

    In a node, bit k (0-31) says that letter k has a child, `WORD_BIT` that a word ends here, and
    the top 31 bits hold the first child's index. A letter's child is that index plus the number
    of lower letter bits that are set.
    """

    nodes: NDArray[np.uint64]
    word_at: NDArray[np.int32]
    """For each node, the index of the word that ends there, or -1."""


def build_trie(letters: Numbers) -> Trie:
    """Build the trie of distinct words, as `word_numbers` gives them, one depth at a time."""
    # With `END` first, words that come sorted stay so, which makes the sort quick.
    spellings = ((letters + 1) % (END + 1)).view(f"S{letters.shape[1]}")[:, 0]
    numbers = np.argsort(spellings, kind="stable")

    nodes, word_at = [], []
    node_of = np.zeros(len(letters), np.int64)  # each unfinished word's node, within its depth
    width, next_index = 1, 1
    for depth in range(letters.shape[1]):
        letter = letters[numbers, depth].astype(np.int64)
        goes_on = letter != END
        ending = np.full(width, -1, np.int32)
        ending[node_of[~goes_on]] = numbers[~goes_on]

        numbers, edges = numbers[goes_on], (node_of * 32 + letter)[goes_on]
        is_new = np.diff(edges, prepend=-1) != 0
        parents, child_letters = np.divmod(edges[is_new], 32)
        children = np.bincount(parents, minlength=width)
        child_bits = np.bincount(parents, 1 << child_letters, width).astype(np.int64)
        first_child = next_index + np.cumsum(children) - children
        is_word = (ending >= 0).astype(np.int64)
        nodes.append(child_bits | is_word << WORD_BIT | first_child << FIRST_CHILD_SHIFT)
        word_at.append(ending)

        node_of, width = np.cumsum(is_new) - 1, len(parents)
        next_index += width
    return Trie(np.concatenate(nodes).astype(np.uint64), np.concatenate(word_at))
