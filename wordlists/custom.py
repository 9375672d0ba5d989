"""Word lists that a user brings."""

from collections.abc import Iterable

from puzzlemill.wordlists.blocking import blocked_lexicon, blocked_tiers
from puzzlemill.wordlists.builtin import builtin_lexicon
from puzzlemill.wordlists.lexicon import Lexicon
from puzzlemill.wordlists.reading import WordFile, read_word_list
from puzzlemill.wordlists.recipes import recipe

__all__ = ["WordFile", "custom_lexicon", "read_word_list"]


def custom_lexicon(
    game: str, words: Iterable[str] | None, everyday: Iterable[str] | None, *, block: bool
) -> Lexicon:
    """A game's lexicon with either part replaced. The everyday part is cut down to the words.

    Without `block`, a user's dictionary is taken whole. The built-in one is always blocked.
    """
    if words is None and everyday is None:
        return builtin_lexicon(game)
    return blocked_lexicon(
        game,
        builtin_lexicon(game).words if words is None else words,
        recipe(f"{game}-everyday").words() if everyday is None else everyday,
        blocked_tiers() if block or words is None else {},
    )
