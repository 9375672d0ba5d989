"""A change to the editor's rulings, before it is made."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.bans import ALLOWED, Ruling
from puzzlemill.pipeline.editorial.files.typed_text import one_line
from puzzlemill.wordlists.builtin.editions import edition_numbered
from puzzlemill.wordlists.builtin.filters import known_words
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.inflections import inflections
from puzzlemill.wordlists.wording import listed


@dataclass(frozen=True)
class Proposal:
    """Rulings to make, in place of any on the same words; or else words whose rulings are to go."""

    made: Sequence[Ruling] = ()
    lifted: Sequence[str] = ()

    def rulings_after(self, decisions: Decisions) -> list[Ruling]:
        """A word that is ruled on again keeps its line, and its reason unless one is given."""
        today = decisions.settings.today().isoformat()
        made = {r.word: replace(r, reason=one_line(r.reason), added=today) for r in self.made}
        kept = [ruling for ruling in decisions.rulings if ruling.word not in self.lifted]
        known = {ruling.word for ruling in kept}
        revised = [_revised(old, made[old.word]) if old.word in made else old for old in kept]
        return revised + [ruling for word, ruling in made.items() if word not in known]

    def overruled(self, decisions: Decisions) -> list[str]:
        """A sentence for each tier of the standing rulings that it would replace."""
        tiers, words = {ruling.word: ruling.tier for ruling in self.made}, defaultdict(list)
        for old in decisions.rulings:
            if tiers.get(old.word, old.tier) != old.tier:
                words[old.tier].append(old.word)
        return [f"It replaces your ruling on {listed(some)} ({t})." for t, some in words.items()]

    def inflections(self, decisions: Decisions) -> list[str]:
        """The words' other forms that the same proposal would change."""
        tiers = {ruling.word: ruling.tier for ruling in decisions.rulings}
        forms = [f for r in self.made for f in _forms(r.word) if tiers.get(f) != r.tier]
        forms += [form for word in self.lifted for form in _forms(word) if form in tiers]
        return sorted(set(forms).difference(self.lifted, (ruling.word for ruling in self.made)))

    def joined_by(self, forms: Iterable[str]) -> "Proposal":
        """The same proposal, taking in some of its `inflections`."""
        wanted, made = set(forms), list(self.made)
        for ruling in self.made:
            made += [replace(ruling, word=f) for f in _forms(ruling.word) if f in wanted]
        return Proposal(made, [*self.lifted, *sorted(wanted)] if self.lifted else ())

    def __str__(self) -> str:
        words: dict[str, dict[str, None]] = defaultdict(dict)
        for ruling in self.made:
            words[ruling.tier][ruling.word] = None
        phrases = [
            f"Allow {listed(some)}" if tier == ALLOWED else f"Ban {listed(some)} ({tier})"
            for tier, some in words.items()
        ]
        return "; ".join(phrases) or f"Lift the ruling on {listed(self.lifted)}"


def lifting(decisions: Decisions, words: Sequence[str]) -> Proposal:
    """A line that was written by hand may have accents that a typed word has lost."""
    fold = decisions.ban_alphabet().fold
    ruled = {fold(ruling.word) for ruling in decisions.rulings}
    if unknown := [word for word in words if word not in ruled]:
        raise InputError(
            f"You have not banned or allowed {listed(unknown)}. "
            "To overrule a built-in block, use: puzzlemill allow WORD"
        )
    written = (ruling.word for ruling in decisions.rulings if fold(ruling.word) in words)
    return Proposal(lifted=list(dict.fromkeys([*words, *written])))


def _forms(word: str) -> tuple[str, ...]:
    return inflections(word, known_words(edition_numbered()))


def _revised(old: Ruling, new: Ruling) -> Ruling:
    if old.tier == new.tier:
        return replace(old, reason=new.reason or old.reason)
    return replace(new, cells=old.cells)
