"""puzzlemill from Python. These names are the public interface; every other one is internal."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from puzzlemill.engine.errors import UnfitBoardError
from puzzlemill.engine.records import as_json
from puzzlemill.engine.registry import game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.banks.bank import find_bank
from puzzlemill.pipeline.banks.generate import edition_to_continue, generate_bank
from puzzlemill.pipeline.inputs.orders import (
    MAX_COUNT,
    MAX_EDITION,
    MAX_JOBS,
    MAX_SEED,
    chosen_options,
    whole_number,
)
from puzzlemill.pipeline.inputs.overrides import ListFlags, Overrides, load_overrides
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.files import exists
from puzzlemill.pipeline.runtime.workers import Workers
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError

__all__ = [
    "Bank",
    "Grade",
    "InputError",
    "ShortfallError",
    "generate",
    "grade",
    "open_bank",
    "solve",
]

File = str | PathLike[str]

_NOT_MEASURES = ("id", "game", "size", "candidate", "attempts")


@dataclass(frozen=True)
class Bank:
    frame: pl.LazyFrame
    """One row a board."""
    metadata: dict[str, Any]
    """Versions, seed, settings, word-list digests and rejection counts, as the file holds them."""


@dataclass(frozen=True)
class Grade:
    difficulty: str | None
    """`easy`, `medium` or `hard`. None for an unfit board, and in a game without levels."""
    reason: str | None
    """Why no bank could hold the board; None if one could."""
    measures: dict[str, Any]
    """The columns that its row would have; empty for an unfit board."""


def open_bank(bank: File, *, folder: File = ".") -> Bank:
    """Open a bank by its path, or by its name under `folder`. No row is read until it is needed."""
    found = find_bank(Workspace(_path(folder)), _path(bank))
    return Bank(found.scan(), found.metadata)


def generate(
    game: str,
    size: int,
    difficulty: str | None = None,
    *,
    count: int = 1,
    seed: int | str = 1,
    jobs: int | None = 1,
    output: File | None = None,
    force: bool = False,
    words: File | None = None,
    everyday: File | None = None,
    language: str | None = None,
    alphabet: str | None = None,
    recipe: File | None = None,
    screen: str | None = None,
    spelling: str = "any",
    vocabulary: str = "everyday",
    edition: int | None = None,
    **options: Any,
) -> Bank:
    """The rows that `puzzlemill generate` makes: held in memory, or written to `output`.

    `options` are the game's own flags, as in `min_words=100`. `jobs=None` uses every core.
    """
    flags = ListFlags.typed(screen, spelling, vocabulary, language, alphabet)
    overrides = _overrides(game, recipe, words, everyday, flags)
    size = whole_number("size", size, 1, 99)
    order = overrides.order(size, difficulty, options, warnings.warn)
    count = whole_number("count", count, 1, MAX_COUNT)
    if isinstance(seed, str) and seed.isdecimal():  # as a bank's metadata holds it
        seed = int(seed)
    seed = whole_number("seed", seed, 0, MAX_SEED)
    workers = Workers(None if jobs is None else whole_number("jobs", jobs, 1, MAX_JOBS))
    with TemporaryDirectory() as scratch:
        path = _path(output) if output else Path(scratch, "bank.parquet")
        ruleset_in = partial(overrides.for_order, order)
        edition = _edition(edition) or edition_to_continue([path], order, seed, ruleset_in)
        ruleset = overrides.checked_for_order(order, edition, warnings.warn)
        try:
            bank, _ = generate_bank(
                path,
                order,
                ruleset.lexicon,
                count,
                seed,
                lists=ruleset.lists,
                workers=workers,
                force=force,
            )
        except ShortfallError as error:
            if not output and exists(path):
                kept = f"What it found is in {path}."
                advice = "Give `output` to keep what it found."
                raise ShortfallError(str(error).replace(kept, advice)) from None
            raise
        return Bank(bank.scan() if output else bank.scan().collect().lazy(), bank.metadata)


def solve(
    game: str,
    board: str,
    *,
    theme: str | Sequence[str] = (),
    words: File | None = None,
    everyday: File | None = None,
    language: str | None = None,
    alphabet: str | None = None,
    recipe: File | None = None,
    edition: int | None = None,
    **options: Any,
) -> dict[str, Any]:
    """The board's line of `puzzlemill solve --json`. `options` are the game's own flags."""
    flags = ListFlags.typed(language=language, alphabet=alphabet)
    overrides = _overrides(game, recipe, words, everyday, flags)
    ruleset = overrides.for_solving(_edition(edition), _words(theme))
    chosen = chosen_options(ruleset.game.solver.options, options)
    return as_json(ruleset.solve(_parsed(ruleset, board), chosen))


def grade(
    game: str,
    board: str,
    *,
    theme: str | Sequence[str] = (),
    words: File | None = None,
    everyday: File | None = None,
    language: str | None = None,
    alphabet: str | None = None,
    recipe: File | None = None,
    edition: int | None = None,
) -> Grade:
    """The difficulty and measures that a bank would give the board."""
    flags = ListFlags.typed(language=language, alphabet=alphabet)
    overrides = _overrides(game, recipe, words, everyday, flags)
    ruleset = overrides.for_solving(_edition(edition), _words(theme))
    try:
        _, row = ruleset.game.solver.grade(_parsed(ruleset, board), ruleset.lexicon, ruleset.recipe)
    except UnfitBoardError as error:
        return Grade(None, str(error), {})
    measures = {name: value for name, value in as_json(row).items() if name not in _NOT_MEASURES}
    return Grade(row.difficulty, None, measures)


def _words(given: str | Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else given


def _path(file: File) -> Path:
    return Path(file).expanduser()  # a notebook has no shell to do it


def _parsed(ruleset: Ruleset, board: object) -> str:
    if not isinstance(board, str):
        raise InputError(f"A board is given as one string, not as {type(board).__name__}.")
    return ruleset.parse_any(board)


def _edition(edition: int | None) -> int | None:
    return None if edition is None else whole_number("edition", edition, 1, MAX_EDITION)


def _overrides(
    game: str, recipe: File | None, words: File | None, everyday: File | None, flags: ListFlags
) -> Overrides:
    recipe, words, everyday = (
        None if file is None else _path(file) for file in (recipe, words, everyday)
    )
    return load_overrides(game_named(game), recipe, words, everyday, warnings.warn, flags)
