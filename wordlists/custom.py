"""Word lists that a user brings."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from puzzlemill.wordlists.blocking import blocked_lexicon, blocked_tiers
from puzzlemill.wordlists.builtin import builtin_lexicon
from puzzlemill.wordlists.lexicon import Lexicon
from puzzlemill.wordlists.text import content_lines, fold, is_word, read_text, split_fields


class WordFile(NamedTuple):
    words: tuple[str, ...]
    notes: tuple[str, ...]


def read_word_list(path: Path | str) -> WordFile:
    words, notes = set(), []
    for number, line in content_lines(read_text(path), path):
        word = fold(split_fields(line)[0])
        if is_word(word):
            words.add(word)
        else:
            notes.append(f"{path}, line {number}: skipped {line!r}")
    return WordFile(tuple(sorted(words)), tuple(notes))


def custom_lexicon(
    game: str, words: Iterable[str] | None, everyday: Iterable[str] | None, *, block: bool
) -> Lexicon:
    if words is None and everyday is None:
        return builtin_lexicon(game)
    tiers = blocked_tiers() if block or words is None else {}
    return blocked_lexicon(
        game,
        builtin_lexicon(game).words if words is None else words,
        builtin_lexicon(game).everyday if everyday is None else everyday,
        tiers,
    )
