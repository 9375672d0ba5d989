"""The words that go with a Word Grid board on paper."""

from collections.abc import Iterable
from itertools import groupby

from puzzlemill.engine.grid.records import GridSolved
from puzzlemill.engine.grid.scoring import MIN_LETTERS, points_for, total_points
from puzzlemill.pipeline.drawing.captions import Caption, ForPupils
from puzzlemill.wordlists.wording import counted

_SCORES = (
    f"Words of {MIN_LETTERS} to 8 letters score "
    f"{', '.join(str(points_for(letters)) for letters in range(MIN_LETTERS, 8))} and "
    f"{points_for(8)}; each letter more adds\xa0{points_for(9) - points_for(8)}."
)
_TARGETS = {"Good": 20, "Very good": 35, "Excellent": 50}
"""As percentages of the points for all the everyday words."""

LISTS_WORDS = True
EXAMPLE = "mian/elqo/rlit/dset"
FOR_PUPILS = ForPupils(
    "Start on any tile. Step to a tile that touches it, at a side or a corner, and go on until you "
    "have spelt a word. Use each tile only once in a word. Write your spelling words on the lines. "
    "Then see how many other words you can find.",
    size=5,
    difficulty=None,
    patience=32,
)
HOW_TO_PLAY = (
    "Find as many words as you can. Start on any tile, and step to one that touches it at a side "
    "or a corner. A word needs three letters or more, and may use each tile once. The Qu tile "
    "counts as two letters. Names and abbreviations do not count.",
    f"{_SCORES} Each puzzle has three scores to aim for. The answers list the everyday words, "
    "but any word in a dictionary scores.",
)


def rules(_solved: GridSolved) -> str:
    return (
        "Spell words of three letters or more along tiles that touch, corners included, using no "
        f"tile twice in a word. {_SCORES}"
    )


def goals(solved: GridSolved) -> list[Caption]:
    points = total_points(solved.everyday)
    targets = (f"{name} {max(points * share // 100, 1)}" for name, share in _TARGETS.items())
    return [
        Caption("", _word_count(solved)),
        Caption("Score targets:", " · ".join(target.replace(" ", "\xa0") for target in targets)),
    ]


def mode_goals(solved: GridSolved) -> list[Caption]:
    return [Caption("To find:", _word_count(solved))]


def answers(solved: GridSolved) -> list[Caption]:
    by_length = groupby(sorted(solved.everyday, key=len, reverse=True), len)
    return [Caption(f"{letters} letters:", _listed(words, solved)) for letters, words in by_length]


def afterword(solved: GridSolved) -> list[Caption]:
    rare = sorted(set(solved.words) - set(solved.everyday) - set(solved.unshown))
    lines = [Caption("All of those:", counted(total_points(solved.everyday), "point"))]
    return (
        [*lines, Caption("Rarer words that count too:", _listed(rare, solved))] if rare else lines
    )


def worked(solved: GridSolved) -> list[Caption]:
    word = max(solved.everyday, key=len)
    scores = f"Its {len(word)} letters score {counted(points_for(len(word)), 'point')}."
    return [
        Caption(word.upper(), f"starts at the ringed tile and follows the trail. {scores}"),
        Caption("MILL", "and MILLER lie on the same trail, and each scores too."),
        Caption("QUIT", "takes only three tiles, but scores as four letters."),
        Caption("MAIL", "does not count, since the M and the A do not touch."),
    ]


def _word_count(solved: GridSolved) -> str:
    longest = max(map(len, solved.everyday), default=0)
    return f"{counted(len(solved.everyday), 'everyday word')}, up to {longest} letters long."


def _listed(words: Iterable[str], solved: GridSolved) -> str:
    """Small letters would misspell a German noun, or a Greek word that has lost its accent."""
    text = ", ".join(words)
    return text if solved.alphabet.is_english else solved.alphabet.upper(text)
