"""A board that an editor is building for a place on the calendar. Nothing here saves it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from msgspec import Struct

from puzzlemill.engine.order import DIFFICULTIES, INCLUDE
from puzzlemill.engine.registry import game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.desk.views import word_groups
from puzzlemill.pipeline.drawing.cells import EMPTY, Mark, WordGroup, cells_of, is_editable
from puzzlemill.pipeline.drawing.text import text_drawing
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Place
from puzzlemill.pipeline.editorial.files.settings.slots import Slot
from puzzlemill.pipeline.editorial.review.flags import FAILS, TWICE, Flag, flags
from puzzlemill.pipeline.editorial.review.house_rules import AMBIGUOUS
from puzzlemill.pipeline.editorial.scheduling import remarks
from puzzlemill.pipeline.editorial.scheduling.chosen_board import entry_for
from puzzlemill.pipeline.editorial.scheduling.seed import private_seed, search_seed
from puzzlemill.pipeline.inputs.themes import possible_slips, refuse_blocked
from puzzlemill.wordlists.builtin.editions import latest_edition
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.wording import counted

MAX_FILLS = 200
NOTE = "note"


class Setup(Struct, frozen=True, kw_only=True):
    """What the editor may choose among, and what the day usually has."""

    blanks: dict[int, str]
    size: int
    difficulties: Sequence[str]
    difficulty: str | None
    has_qu_tile: bool


class Feedback(Struct, frozen=True, kw_only=True):
    summary: str
    can_pin: bool = False
    flags: Sequence[Flag] = ()
    marks: Sequence[Mark] = ()
    words: Sequence[WordGroup] = ()


def setup_of(decisions: Decisions, place: Place, slot: Slot) -> Setup:
    blanks, ruleset = _blanks(slot.game), decisions.house_ruleset(slot, latest_edition())
    usual = ruleset.game.generator.daily_orders[0]
    with suppress(InputError):  # a slot that cannot be filled can still be given a board
        usual = slot.order(slot.level_on(place.date), ruleset)
    return Setup(
        blanks=blanks,
        size=usual.size,
        difficulties=DIFFICULTIES,
        difficulty=usual.difficulty,
        has_qu_tile=ruleset.alphabet.qu and not ruleset.game.presenter.hides_words,
    )


def _blanks(game_name: str) -> dict[int, str]:
    game = game_named(game_name)
    if not is_editable(game_name):
        raise InputError(f"{game.title} boards cannot be edited cell by cell. Pin a typed board.")
    sizes = sorted({order.size for order, _ in game.generator.standard_banks})
    return {size: cells_of(game_name).blank(size) for size in sizes}


@dataclass(frozen=True)
class Draft:
    decisions: Decisions
    place: Place
    slot: Slot
    pattern: str
    theme: tuple[str, ...]

    def feedback(self) -> Feedback:
        """A whole board is judged just as pinning would judge it."""
        ruleset, cells = self._house_ruleset(), cells_of(self.slot.game)
        self._check_shape(ruleset)
        plain = self.decisions.house_ruleset(self.slot, latest_edition())
        slips = [Flag(NOTE, slip) for slip in possible_slips(plain, self.theme)]
        if EMPTY in self.pattern:
            return Feedback(
                summary=f"{counted(self.pattern.count(EMPTY), 'cell')} to fill",
                flags=slips,
                words=[group for group in cells.words_so_far(self.pattern, ruleset) if group.words],
            )
        return self._judged(ruleset.parse(self.pattern), slips)

    def fill(self, difficulty: str | None, number: int) -> str:
        """The same pattern always has the same fills, in an order private to this editor."""
        from puzzlemill.pipeline.banks.fill import filled_boards

        if not 0 <= number < MAX_FILLS:
            raise InputError(f"A pattern gets {MAX_FILLS} fills. Change or lock a cell for more.")
        ruleset = self._house_ruleset()
        self._check_shape(ruleset)
        options = {INCLUDE: sorted(self.theme)} if self.theme else {}
        order = ruleset.game.generator.fill_order(
            self.pattern, difficulty, options, ruleset.recipe, ruleset.lexicon
        )
        seed = search_seed(private_seed(self.decisions.workspace), self.place, "fill")
        boards = filled_boards(order, ruleset.lexicon, seed, count=number + 1)
        return next(islice(boards, number, None))

    def _house_ruleset(self) -> Ruleset:
        slot = replace(self.slot, options={INCLUDE: self.theme})
        ruleset = self.decisions.house_ruleset(slot, latest_edition())
        refuse_blocked(ruleset, self.theme)
        return ruleset

    def _check_shape(self, ruleset: Ruleset) -> None:
        """Letters go in the rows, and digits in any clues after them."""
        rows, colon, clues = self.pattern.partition(":")
        shape = "".join(c if c == "/" else EMPTY for c in rows) + colon
        shape += "".join(EMPTY if c in "0123456789" else c for c in clues)
        if shape not in _blanks(self.slot.game).values():
            raise InputError(f"That is not the shape of a {ruleset.game.title} board.")
        ruleset.alphabet.check_letters(rows.replace(EMPTY, "").replace("/", ""), "The board")

    def _judged(self, board: str, slips: list[Flag]) -> Feedback:
        decisions, drawing = self.decisions.drafting(self.theme), text_drawing(self.slot.game)
        entry = entry_for(decisions, self.place, self.slot, board, self.theme)
        verdict, found = decisions.recheck(entry), flags(decisions, entry)
        is_ambiguous = any(flag.kind == AMBIGUOUS for flag in found)
        ruleset = self._house_ruleset() if is_ambiguous else decisions.ruleset_of(entry)
        solved = ruleset.solve(board)
        summary = drawing.summary(solved)
        if verdict.effort is not None and "effort" not in summary:
            summary += f", effort {verdict.effort:.1f}"
        said_otherwise = (TWICE, AMBIGUOUS) if verdict.is_ambiguous else (TWICE,)
        found = [
            flag for flag in found if flag.kind not in said_otherwise and flag.text not in summary
        ]
        obstacles = [
            remarks.missing_theme(decisions, entry, self.theme),
            remarks.twin_note(decisions, entry),
        ]
        found = [*(Flag(FAILS, text) for text in obstacles if text), *found]
        if level := remarks.level_note(decisions, entry):
            found.append(Flag(NOTE, level))
        return Feedback(
            summary=summary,
            can_pin=not (verdict.fault or any(obstacles)),
            flags=[*found, *slips],
            marks=[mark for mark in cells_of(self.slot.game).marks(solved) if mark.cells],
            words=word_groups(decisions, entry),
        )
