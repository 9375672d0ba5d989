"""The worked example of each game in a book."""

import re
from collections.abc import Iterable

from puzzlemill.engine.records import Solved
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.drawing.captions import captions_of
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.bans import ALLOWED
from puzzlemill.pipeline.editorial.recheck import words_held
from puzzlemill.pipeline.printing.puzzles import Warn
from puzzlemill.wordlists.lexicon import Tier
from puzzlemill.wordlists.wording import listed


def worked_examples(decisions: Decisions, games: Iterable[str], warn: Warn) -> dict[str, Solved]:
    """By game. An example is left out if it shows a word that the editor has banned."""
    examples = {}
    for game in dict.fromkeys(games):
        ruleset = Ruleset.standard(game)
        solved = ruleset.solve(captions_of(game).EXAMPLE, {"explain": True})
        if banned := _banned_words(decisions, ruleset, solved):
            title = ruleset.game.title
            warn(f"The {title} example is left out, since you have banned {listed(banned)}.")
        else:
            examples[game] = solved
    return examples


def _banned_words(decisions: Decisions, ruleset: Ruleset, solved: Solved) -> list[str]:
    steps = captions_of(ruleset.game_name).worked(solved)
    named = set(re.findall(r"\b[A-Z]{2,}\b", " ".join(part for step in steps for part in step)))
    bans = [ruling for ruling in decisions.rulings if ruling.tier != ALLOWED]
    off_boards = [ban.word for ban in bans if ban.tier == Tier.NEVER_ON_A_BOARD]
    held = words_held(solved.board, ruleset, list(filter(ruleset.alphabet.is_word, off_boards)))
    return [ban.word for ban in bans if ban.word in held or ban.word.upper() in named]
