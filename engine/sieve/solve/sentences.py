"""A step in plain sentences, which stay true for a player who knows rarer words.

Where a rarer word would spoil a step, the step speaks of everyday words and names that rival.
The wording is all in `phrases.json`, which the browser's `hints/passages.js` puts together in the
same way. A phrase that stands as a sentence is given its capital and its full stop.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec

from puzzlemill.engine.sieve.board import line_cells
from puzzlemill.engine.sieve.records import Step
from puzzlemill.wordlists.alphabet import upper

PHRASES = Path(__file__).with_name("phrases.json")


def sentences(step: Step, letters: str, size: int) -> list[str]:
    """`letters` is the whole grid, row after row."""
    return [f"{text[0].upper()}{text[1:]}." for text in _Wording(upper(letters), size).tell(step)]


class _Wording:
    def __init__(self, letters: str, size: int) -> None:
        self.letters, self.size = letters, size

    def tell(self, step: Step) -> list[str]:
        if step.technique == "only-word":
            return [self._finding(step), *_rivals(step), self._marking(step, "ring", "cross_out")]
        if step.technique == "agreed":
            return [self._finding(step), self._agreement(step), *_rivals(step)]
        cell = self._cell((step.keep + step.cross)[0])
        verdict = _say("stays" if step.keep else "goes", cell=cell)
        if step.technique == "mistake":
            return [_say("wrongly_crossed" if step.keep else "wrongly_ringed", cell=cell)]
        if step.technique == "search":
            return [_say("no_step"), _say("nested_what_ifs", verdict=verdict)]
        said = [_say("suppose_goes" if step.keep else "suppose_stays", cell=cell)]
        for link in step.forced or ():
            said += [self._consequence(link), *_rivals(link)]
        return [*said, _say("conclusion", verdict=verdict)]

    def _line(self, line: int) -> str:
        return _say("row" if line < self.size else "column", number=line % self.size + 1)

    def _cell(self, cell: int) -> str:
        row, column = self._line(cell // self.size), self._line(self.size + cell % self.size)
        return _say("cell", letter=self.letters[cell], row=row, column=column)

    def _finding(self, step: Step) -> str:
        """What a line can be. Rarer words that agree with an agreed step go unmentioned."""
        if step.technique == "only-word":
            phrase = "only_everyday_word" if step.rivals else "only_word"
        else:
            phrase = "several_words" if step.words[1:] else "several_ways"
        words = _listed(_names(step.words), "any_of")
        return _say(phrase, line=self._line(_line_of(step)), words=words)

    def _agreement(self, step: Step) -> str:
        """Why a line with several readings marks anything."""
        phrase = "each_everyday_reading" if step.rivals else "each_reading"
        return _say(phrase, marking=self._marking(step, "keeps", "drops"))

    def _consequence(self, link: Step) -> str:
        """One link of a what-if."""
        if link.technique == "dead":
            phrase = "no_everyday_word" if link.rivals else "no_word"
            return _say(phrase, line=self._line(_line_of(link)))
        finding = self._finding(link)
        if link.technique == "agreed":
            return _say("then_agreed", finding=finding, agreement=self._agreement(link))
        marking = self._marking(link, "keeps", "drops")
        return _say("then_only_word", finding=finding, marking=marking)

    def _marking(self, step: Step, keep: str, cross: str) -> str:
        parts = [
            _say(phrase, letters=_listed([self._letter(step, cell) for cell in cells], "all_of"))
            for phrase, cells in ((keep, step.keep), (cross, step.cross))
            if cells
        ]
        if len(parts) == 1:
            return parts[0]
        phrase = "both_marks_after_list" if step.keep[1:] else "both_marks"
        return _say(phrase, keep=parts[0], cross=parts[1])

    def _letter(self, step: Step, cell: int) -> str:
        letter, cells = self.letters[cell], line_cells(self.size, _line_of(step))
        copies = [other for other in cells if self.letters[other] == letter]
        return _say(f"letter_{copies.index(cell) + 1}" if copies[1:] else "letter", letter=letter)


def _line_of(step: Step) -> int:
    assert step.line is not None
    return step.line


def _rivals(step: Step) -> list[str]:
    said = [_say("blocked_rival")] if None in step.rivals else []
    if named := [word for word in step.rivals if word]:
        phrase = "several_rivals" if named[1:] else "one_rival"
        said.insert(0, _say(phrase, words=_listed(_names(named), "all_of")))
    return said


def _names(words: Sequence[str | None]) -> list[str]:
    return [upper(word) if word else _say("unshown_word") for word in words]


def _listed(items: Sequence[str], phrase: str) -> str:
    return _say(phrase, others=", ".join(items[:-1]), last=items[-1]) if items[1:] else items[0]


def _say(phrase: str, **values: object) -> str:
    return _phrases_in(PHRASES)[phrase].format_map(values)


@cache
def _phrases_in(path: Path) -> dict[str, str]:
    return msgspec.json.decode(path.read_bytes(), type=dict[str, str])
