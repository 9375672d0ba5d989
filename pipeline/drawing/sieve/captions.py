"""The words that go with a Word Sieve board on paper."""

from puzzlemill.engine.sieve.records import SieveSolved
from puzzlemill.pipeline.drawing.captions import Caption, ForPupils

LISTS_WORDS = False
EXAMPLE = "oifl/atre/fryy/nkeg:3333:3333"
FOR_PUPILS = ForPupils(
    "Every row and every column hides a word. The number at its end says how many letters the word "
    "has. Cross out the spare letters, so that the rest spell it in order. A letter that you cross "
    "out is gone from both its row and its column. Some of the words are your spelling words.",
    size=7,
    difficulty="easy",
    patience=1,
)
HOW_TO_PLAY = (
    "Every row and every column hides an everyday word. Cross out the spare letters, so that those "
    "that are left spell it from left to right or from top to bottom. The number at the end of a "
    "line is the length of its word. A letter that goes is gone from both its row and its column.",
    "Each puzzle has one solution. Start with a line that can spell only one word, and ring the "
    "letters that stay. If a line could spell several, mark the letters on which they all agree. "
    "In a hard puzzle, you may need to suppose that a letter stays and see where that leads.",
)


def rules(_solved: SieveSolved) -> str:
    return (
        "Cross out letters so that each row and each column spells an everyday word, in order, as "
        "long as the number at its end. A letter that goes is gone from both its lines."
    )


def goals(_solved: SieveSolved) -> list[Caption]:
    return []


def answers(solved: SieveSolved) -> list[Caption]:
    size, words = solved.size, [solved.alphabet.upper(word) for word in solved.words or ()]
    lines = [
        Caption("Rows:", ", ".join(words[:size])),
        Caption("Columns:", ", ".join(words[size:])),
    ]
    return lines if words else []


def afterword(_solved: SieveSolved) -> list[Caption]:
    return []


def worked(solved: SieveSolved) -> list[Caption]:
    steps = enumerate(solved.explanation or (), 1)
    return [Caption(f"{number}.", " ".join(step.sentences or ())) for number, step in steps]
