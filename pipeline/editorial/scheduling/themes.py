"""Reading the theme that an editor asks of a slot."""

from collections.abc import Callable

from puzzlemill.engine.order import INCLUDE, Options
from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.settings.slots import Slot
from puzzlemill.pipeline.editorial.files.typed_text import typed_words
from puzzlemill.pipeline.inputs.orders import flag_of, make_order
from puzzlemill.pipeline.inputs.themes import MAX_THEME_WORDS
from puzzlemill.wordlists.errors import InputError

_BREAK_UP = "break_up"


def takes_themes(game_name: str) -> bool:
    return _has_option(game_name, INCLUDE)


def _has_option(game_name: str, name: str) -> bool:
    return any(option.name == name for option in game_named(game_name).generator.options)


def theme_for(decisions: Decisions, slot: Slot, typed: str) -> tuple[str, ...]:
    words = tuple(typed_words(typed, decisions.alphabet_of(slot)))
    if typed and not takes_themes(slot.game):
        title = game_named(slot.game).title
        raise InputError(f"{title} boards cannot be made to a theme. Pin a typed board.")
    if len(words) > MAX_THEME_WORDS:
        raise InputError(f"A theme has at most {MAX_THEME_WORDS} words, not {len(words):,}.")
    return words


def theme_options(
    decisions: Decisions, slot: Slot, given: Options, note: Callable[[str], None]
) -> Options:
    """The search options that are not None, read as `generate` reads them.

    A theme for a day is broken up, so that readers cannot see it on the unsolved board.
    """
    game, given = game_named(slot.game), {k: v for k, v in given.items() if v is not None}
    if lacking := [name for name in given if not _has_option(slot.game, name)]:
        raise InputError(f"{game.title} boards cannot be made with {flag_of(lacking[0])}.")
    if given.get(INCLUDE) and _has_option(slot.game, _BREAK_UP):
        given[_BREAK_UP] = True
    return make_order(game, 0, None, given, game.recipe, decisions.alphabet_of(slot), note).options
