"""A step in plain sentences, which stay true for a player who knows rarer words.

Where a rarer word would spoil a step, the step speaks of everyday words and names that rival.
"""

from collections.abc import Sequence

from puzzlemill.engine.sieve.board import line_cells, line_name
from puzzlemill.engine.sieve.records import Step

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def sentences(step: Step, letters: str, size: int) -> list[str]:
    """`letters` is the whole grid, row after row."""
    voice, technique = _Voice(letters.upper(), size), step.technique
    if technique == "only-word":
        marks = voice.marking(step, "ring", "cross out")
        return [_sentence(voice.finding(step)), *_rivals(step), _sentence(marks)]
    if technique == "agreed":
        return [_sentence(voice.finding(step)), _sentence(voice.agreement(step)), *_rivals(step)]
    cell = voice.cell((step.keep + step.cross)[0])
    fate, remedy = ("stays", "ring it") if step.keep else ("goes", "cross it out")
    if technique == "mistake":
        wrong = "crossed out, but it stays" if step.keep else "ringed, but it is filler"
        return [_sentence(f"{cell} is {wrong}")]
    if technique == "search":
        return [
            "No line and no single what-if settles anything here.",
            _sentence(f"trying what-ifs inside what-ifs shows that {cell} {fate}: {remedy}"),
        ]
    said = [_sentence(f"suppose {cell} {'goes' if step.keep else 'stays'}")]
    *forced, dead = step.forced
    for link in forced:
        if link.technique == "agreed":
            result = f"and {voice.agreement(link)}"
        else:
            result = f"which {voice.marking(link, 'keeps', 'drops')}"
        said += [f"Then {voice.finding(link)}, {result}.", *_rivals(link)]
    kind = "everyday word" if dead.rivals else "word"
    said += [f"That leaves {line_name(size, dead.line)} with no {kind}.", *_rivals(dead)]
    return [*said, f"So {cell} {fate}: {remedy}."]


class _Voice:
    def __init__(self, letters: str, size: int) -> None:
        self.letters, self.size = letters, size

    def cell(self, cell: int) -> str:
        row, column = divmod(cell, self.size)
        return f"the {self.letters[cell]} in row {row + 1}, column {column + 1}"

    def finding(self, step: Step) -> str:
        """What a line can be. Rarer words that agree with an agreed step go unmentioned."""
        line, words = line_name(self.size, step.line), _names(step.words)
        if step.technique == "only-word":
            if step.rivals:
                return f"the only everyday word that fits {line} is {words[0]}"
            return f"{line} can only be {words[0]}"
        if len(words) == 1:
            return f"{line} can spell {words[0]} in more than one way"
        return f"{line} could be {_listed(words, 'or')}"

    def agreement(self, step: Step) -> str:
        """Why a line with several readings marks anything."""
        kind = "everyday reading" if step.rivals else "reading"
        return f"each {kind} {self.marking(step, 'keeps', 'drops')}"

    def marking(self, step: Step, keep: str, cross: str) -> str:
        parts = [
            f"{verb} {_listed([self._letter(step.line, cell) for cell in cells], 'and')}"
            for verb, cells in ((keep, step.keep), (cross, step.cross))
            if cells
        ]
        return (", and " if len(step.keep) > 1 else " and ").join(parts)

    def _letter(self, line: int, cell: int) -> str:
        letter = self.letters[cell]
        copies = [other for other in line_cells(self.size, line) if self.letters[other] == letter]
        return f"the {_ORDINALS[copies.index(cell)]} {letter}" if copies[1:] else f"the {letter}"


def _rivals(step: Step) -> list[str]:
    names = _names(step.rivals)
    if not names:
        return []
    verdict = "fits, but it is" if len(names) == 1 else "fit, but they are"
    return [_sentence(f"{_listed(names, 'and')} {verdict} not on the everyday list")]


def _names(words: Sequence[str | None]) -> list[str]:
    return [word.upper() if word else "a word left unprinted" for word in words]


def _listed(items: Sequence[str], last: str) -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if items[1:] else items[0]


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
