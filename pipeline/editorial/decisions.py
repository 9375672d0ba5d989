"""All of an editor's files as one value, and the rules that they put on a board."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from msgspec import structs

from puzzlemill.engine.records import Solved
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.board_words import cut_to
from puzzlemill.pipeline.editorial.files.bans import (
    ALLOWED,
    BANS,
    Ruling,
    read_rulings,
    tiers_in,
    with_rulings,
    with_screen,
)
from puzzlemill.pipeline.editorial.files.calendar import CALENDAR, Entry, read_entries
from puzzlemill.pipeline.editorial.files.formats.sheet_reading import read_sheet
from puzzlemill.pipeline.editorial.files.notes import NOTES, REJECTED, Note, read_notes
from puzzlemill.pipeline.editorial.files.paths import load_settings, settings_paths, sheet_path
from puzzlemill.pipeline.editorial.files.rulesets import keep_ruleset, kept_ruleset
from puzzlemill.pipeline.editorial.files.settings.last_settings import settings_warning
from puzzlemill.pipeline.editorial.files.settings.slots import Slot
from puzzlemill.pipeline.editorial.files.slot_lists import own_ruleset
from puzzlemill.pipeline.editorial.files.typed_text import one_line
from puzzlemill.pipeline.editorial.recheck import Verdict, recheck, theme_on, words_held
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.alphabet import Alphabet, joined
from puzzlemill.wordlists.builtin.choice import ListChoice, Screen
from puzzlemill.wordlists.builtin.editions import latest_edition
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Tier

if TYPE_CHECKING:
    from puzzlemill.pipeline.banks.bank import Bank


class Decisions:
    """The editor's files as they stand. Missing files are empty, and reading creates nothing."""

    _drafted_theme: Sequence[str] = ()

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.settings = load_settings(workspace)
        self.sheets = {k: read_sheet(sheet_path(workspace, k), k) for k in (CALENDAR, BANS, NOTES)}
        self.calendar = read_entries(self.sheets[CALENDAR], self.settings)
        self.rulings = read_rulings(self.sheets[BANS])
        self.notes = read_notes(self.sheets[NOTES], self.settings)

    def entries(self, first: date = date.min, last: date = date.max) -> list[Entry]:
        """By date, then in the order of the slots."""
        ranks = {slot.name: rank for rank, slot in enumerate(self.settings.slots)}
        within = (entry for entry in self.calendar.values() if first <= entry.date <= last)
        return sorted(within, key=lambda e: (e.date, ranks.get(e.slot, len(ranks)), e.slot))

    def settings_warning(self) -> str:
        """Empty unless the calendar was made under other settings."""
        paths = settings_paths(self.workspace)
        return settings_warning(*paths, self.settings) if self.calendar else ""

    def slot_of(self, entry: Entry) -> Slot:
        """Its slot, in the mode in which it came out if it is published or its day is past."""
        slot = self._present_slot(entry)
        if slot.mode == entry.mode or entry.is_bare:
            return slot
        has_come_out = entry.published or entry.date < self.settings.today()
        return replace(slot, mode=entry.mode) if has_come_out else slot

    def _present_slot(self, entry: Entry) -> Slot:
        """A slot that has left the settings, or changed its game, is given the default ones."""
        slot = self.settings.slot(entry.slot)
        if slot and slot.game == entry.game:
            return slot
        return Slot(entry.slot, entry.game, house=self.settings.house)

    def is_locked(self, entry: Entry) -> bool:
        """Whether players may have seen it: it was published, or its day has come."""
        return entry.published or entry.date <= self.settings.today()

    def replace_command(self, entry: Entry) -> str:
        """What to type to give the entry's place a new board."""
        return f"puzzlemill schedule replace {entry.place}{' --force' * self.is_locked(entry)}"

    def standing(self, entry: Entry) -> str:
        """Such as `draft`, or `approved, published`."""
        status = REJECTED if self.rejection(entry.id) else entry.status
        return f"{status}, published" if entry.published else status

    def under(self, rulings: Iterable[Ruling]) -> "Decisions":
        """The same files with other rulings, to see what those would do."""
        other = self.copy()
        other.rulings = list(rulings)
        return other

    def words_ruled_otherwise(self, other: "Decisions") -> frozenset[str]:
        """The words that have a ruling in only one of the two, or a different tier in each."""
        ours, theirs = ({(r.word, r.tier) for r in each.rulings} for each in (self, other))
        return frozenset(word for word, _ in ours ^ theirs)

    def copy(self) -> "Decisions":
        """A copy that later changes to this one do not affect."""
        other = copy(self)
        other.calendar, other.notes = dict(self.calendar), list(self.notes)
        other.rulings = list(self.rulings)
        return other

    def edited(self, usual: Ruleset) -> Ruleset:
        """A ruleset under the editor's bans and additions."""
        return with_rulings(usual, self.rulings, self.settings.alphabets)

    def screened(self, ruleset: Ruleset, screen: Screen) -> Ruleset:
        return with_screen(ruleset, screen, frozenset(self._ruled(ruleset, ALLOWED)))

    def _ruled(self, ruleset: Ruleset, tier: str) -> list[str]:
        tiers = tiers_in(ruleset.alphabet, self.rulings, self.settings.alphabets)
        return [word for word in tiers if tiers[word] == tier]

    def ban_alphabet(self) -> Alphabet:
        """What a word to ban or allow is read in: the letters of every slot and bank."""
        from puzzlemill.pipeline.banks.bank import bank_paths, open_bank

        in_use = set(self.settings.alphabets)
        for path in bank_paths(self.workspace):
            with suppress(InputError):
                in_use.add(open_bank(path).origin.alphabet)
        for name in {entry.ruleset for entry in self.calendar.values() if entry.ruleset}:
            with suppress(InputError):
                in_use.add(kept_ruleset(self.workspace, name).alphabet)
        return joined(frozenset(in_use))

    def ruleset(self, game: str, lists: ListChoice | None = None) -> Ruleset:
        """The built-in lists, by default the latest, under the editor's bans and additions."""
        return self.edited(Ruleset.standard(game, lists))

    def themed(self, usual: Ruleset, board: str, theme: Sequence[str]) -> Ruleset:
        """A ruleset with one board's theme, under the editor's bans. It may suit no other board."""
        if not theme or theme == self._drafted_theme:
            return self.edited(usual.themed(theme))
        # The bans go on again, since they bind the theme's words too.
        return self.edited(cut_to(board, self.edited(usual)).themed(theme))

    def drafting(self, theme: Sequence[str]) -> "Decisions":
        """A copy for judging many boards under one theme, which then share one ruleset."""
        other = self.copy()
        other._drafted_theme = theme
        return other

    def ruleset_of(self, holder: "Entry | Bank") -> Ruleset:
        """What a scheduled or banked board is checked and shown under: its own words and recipe,
        and the editor's bans. House rules do not change it."""
        if not isinstance(holder, Entry):
            return self.edited(holder.ruleset)
        return self.themed(self._own_ruleset(holder), holder.board, holder.theme)

    def unthemed_ruleset_of(self, entry: Entry) -> Ruleset:
        """The whole of a scheduled board's word lists, for questions about other boards too."""
        return self.edited(self._own_ruleset(entry))

    def _own_ruleset(self, entry: Entry) -> Ruleset:
        if entry.ruleset:
            return kept_ruleset(self.workspace, entry.ruleset)
        return self._slot_lists_of(entry) or Ruleset.standard(entry.game, entry.lists)

    def _slot_lists_of(self, entry: Entry) -> Ruleset | None:
        """A bare line in a slot with its own lists is played with those."""
        if entry.is_bare and (slot := self.slot_of(entry)).has_own_lists:
            return self.slot_ruleset(slot, latest_edition())
        return None

    def keep_slot_lists(self) -> None:
        """Give each bare line a copy of its slot's lists, as it is not bare once it is saved."""
        for entry in list(self.calendar.values()):
            if own := self._slot_lists_of(entry):
                self.put(replace(self.with_ruleset(entry, own), theme=entry.theme))

    def with_ruleset(self, entry: Entry, ruleset: Ruleset) -> Entry:
        """The entry, with a bank's words and recipe. They are copied if they are not built in."""
        lists = structs.replace(ruleset.lists, screen="standard")
        name, theme = keep_ruleset(self.workspace, ruleset), theme_on(entry.board, ruleset)
        return replace(entry, lists=lists, ruleset=name, theme=theme)

    def slot_ruleset(self, slot: Slot, edition: int) -> Ruleset:
        """The words and recipe of a board that is made for the slot, before any theme or ban."""
        if slot.has_own_lists:
            return own_ruleset(self.workspace, slot, edition)
        if bank := self._foreign_bank(slot):
            return replace(bank.ruleset, theme=())
        return Ruleset.standard(slot.game, slot.house.lists(slot.game, edition))

    def alphabet_of(self, slot: Slot) -> Alphabet:
        """What a board or a theme that is typed for the slot is read in."""
        bank = None if slot.has_own_lists else self._foreign_bank(slot)
        return bank.origin.alphabet if bank else slot.alphabet

    def _foreign_bank(self, slot: Slot) -> "Bank | None":
        """The slot's bank, if it is in another alphabet than English."""
        if not slot.bank:
            return None
        from puzzlemill.pipeline.banks.bank import find_bank

        with suppress(InputError):
            bank = find_bank(self.workspace, slot.bank)
            return None if bank.origin.alphabet.is_english else bank
        return None

    def house_ruleset(self, slot: Slot, edition: int, bank: "Bank | None" = None) -> Ruleset:
        """What a new board for the slot must pass, whether it is made or comes from a bank."""
        house = slot.house
        if bank:
            return self.screened(self.edited(house.narrowed(bank)), house.screen)
        own = self.slot_ruleset(slot, edition).themed(slot.theme)
        return self.screened(self.edited(own), house.screen)

    def practice_ruleset(self, bank: "Bank") -> Ruleset:
        """A bank's own ruleset, under the house rules."""
        house = self.settings.house
        return self.screened(self.edited(house.narrowed(bank)), house.screen)

    def rejection(self, board_id: str) -> Note | None:
        return next((n for n in self.notes if n.action == REJECTED and n.id == board_id), None)

    def recheck(self, entry: Entry) -> Verdict:
        """Whether a scheduled board may go out, and its row under today's bans."""
        if self.rejection(entry.id):
            return Verdict(fault="The board was rejected.")
        ruleset = self.ruleset_of(entry)
        verdict = recheck(entry.board, ruleset)
        # The engine would only say where the word lies, or that the puzzle has lost its answer.
        barred = self._ruled(ruleset, Tier.NEVER_ON_A_BOARD) if verdict.fault else ()
        if held := words_held(entry.board, ruleset, barred):
            return Verdict(fault=f"It holds {', '.join(held).upper()}, which you have banned.")
        return verdict

    def solve(self, entry: Entry) -> Solved:
        """The answer and the reasoning, under today's bans."""
        return self.ruleset_of(entry).solve(entry.board, {"explain": True})

    def put(self, entry: Entry) -> None:
        """Give a place its board. The line keeps its mode, and what the editor wrote on it."""
        old = self.calendar.get(entry.place)
        slot = self.slot_of(old) if old and old.game == entry.game else self._present_slot(entry)
        self.calendar[entry.place] = replace(entry, mode=slot.mode, cells=(old or entry).cells)

    def add_note(self, entry: Entry, action: str, text: str = "") -> None:
        written, day = self.settings.today().isoformat(), entry.date.isoformat()
        where, what = (day, entry.slot, entry.game), (entry.board, entry.lists, entry.ruleset)
        extras = entry.theme, entry.title, entry.blurb
        self.notes.append(Note(written, *where, action, one_line(text), *what, *extras))
