"""Sharing words out among as few boards as a bounded search can fill."""

from collections import Counter
from collections.abc import Callable, Sequence

Group = tuple[str, ...]
Fits = Callable[[Group], bool]
"""Whether one board can hold the words. A no may only mean that the search gave up."""

_PATIENCE = 6
"""A board is taken as full once so many words in a row have not gone in."""


def packed(words: Sequence[str], fits: Fits) -> list[Group]:
    """Each word must fit by itself. The boards end up with about as many words as each other."""
    groups = _greedily(words, fits)
    while fewer := _without_smallest(groups, fits):
        groups = fewer
    while evener := _with_one_moved(groups, fits):
        groups = evener
    return groups


def _greedily(words: Sequence[str], fits: Fits) -> list[Group]:
    """Start each board with the longest word left, and add those that share most of its letters."""
    left, groups = sorted(words, key=len, reverse=True), []
    while left:
        group: Group = (left.pop(0),)
        untried, misses = list(left), 0
        while untried and misses < _PATIENCE:
            word = min(untried, key=lambda each: _new_share(each, group))
            untried.remove(word)
            misses += 1
            if fits(larger := _with(group, word)):
                group, misses = larger, 0
                left.remove(word)
        groups.append(group)
    return groups


def _without_smallest(groups: Sequence[Group], fits: Fits) -> list[Group] | None:
    """The other boards, if they can take all of the smallest one's words."""
    smallest, *others = sorted(groups, key=len)
    for word in smallest:
        if not (placed := _placed(word, others, fits) or _placed_by_swap(word, others, fits)):
            return None
        others = placed
    return others


def _placed(word: str, groups: Sequence[Group], fits: Fits) -> list[Group] | None:
    for group in sorted(groups, key=lambda each: _new_share(word, each))[:_PATIENCE]:
        if fits(larger := _with(group, word)):
            return [larger if each is group else each for each in groups]
    return None


def _placed_by_swap(word: str, groups: Sequence[Group], fits: Fits) -> list[Group] | None:
    """The word takes another's place, and that one moves to a third board."""
    swaps = [(group, ousted) for group in groups for ousted in group if len(groups) > 1]
    swaps.sort(key=lambda swap: _new_share(word, _without(*swap)))
    for group, ousted in swaps[: 2 * _PATIENCE]:
        rest = [each for each in groups if each is not group]
        swapped = _with(_without(group, ousted), word)
        if fits(swapped) and (placed := _placed(ousted, rest, fits)):
            return [swapped, *placed]
    return None


def _with_one_moved(groups: Sequence[Group], fits: Fits) -> list[Group] | None:
    """A word moved from the fullest board to the emptiest, if that makes them more even."""
    emptiest, *others = sorted(groups, key=len)
    if not others or len(fullest := others.pop()) - len(emptiest) < 2:
        return None
    for word in sorted(fullest, key=lambda each: _new_share(each, emptiest))[:_PATIENCE]:
        if fits(larger := _with(emptiest, word)) and fits(smaller := _without(fullest, word)):
            return [smaller, larger, *others]
    return None


def _new_share(word: str, group: Group) -> float:
    """The share of the word's letters that the group's words do not supply."""
    held: Counter[str] = Counter()
    for other in group:
        held |= Counter(other)
    return (Counter(word) - held).total() / len(word)


def _with(group: Group, word: str) -> Group:
    return tuple(sorted((*group, word)))


def _without(group: Group, word: str) -> Group:
    return tuple(each for each in group if each != word)
