"""An editor's bans and additions, laid over a lexicon."""

from collections.abc import Iterable, Mapping

from puzzlemill.wordlists.blocking import blocked_lexicon
from puzzlemill.wordlists.lexicon import Lexicon, Tier


def edited_lexicon(
    game: str, lexicon: Lexicon, bans: Mapping[str, Tier], additions: Iterable[str]
) -> Lexicon:
    """Add words to the dictionary, lifting any block on them, then apply the bans.

    An added word is not everyday. A ban wins over an addition, and never softens a block.
    """
    added = set(additions)
    if not bans and not added:
        return lexicon
    tiers = {word: Tier.NEVER_SHOWN for word in lexicon.unshown if word not in added}
    tiers |= bans
    tiers |= {word: Tier.NEVER_ON_A_BOARD for word in lexicon.forbidden if word not in added}
    return blocked_lexicon(game, [*lexicon.words, *added], lexicon.everyday, tiers)
