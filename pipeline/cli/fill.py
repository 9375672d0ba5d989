"""`puzzlemill fill`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from puzzlemill.engine.game import Game
from puzzlemill.engine.registry import all_games
from puzzlemill.pipeline.cli.common import (
    AlphabetOption,
    DirOption,
    EditionOption,
    EverydayOption,
    JobsOption,
    JsonOption,
    LanguageOption,
    RecipeOption,
    ScreenOption,
    SeedOption,
    SpellingOption,
    VocabularyOption,
    WordsOption,
    between,
    out,
    warn,
)
from puzzlemill.pipeline.cli.game_commands import add_game_commands
from puzzlemill.pipeline.cli.solve import show_solved
from puzzlemill.pipeline.inputs.orders import make_fill_order, solver_options
from puzzlemill.pipeline.runtime.errors import ShortfallError

MAX_FILLS = 10_000


def register(app: typer.Typer) -> None:
    games = [game for game in all_games() if game.generator.fills]
    add_game_commands(app, "fill", fill, lambda game: game.generator.options, games)


def fill(
    game: Game,
    pattern: Annotated[
        list[str],
        typer.Argument(metavar="PATTERN", help="Board text with ? for each cell to choose."),
    ],
    difficulty: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="easy, medium or hard. Default: any.")
    ] = None,
    count: Annotated[
        int, typer.Option(callback=between(1, MAX_FILLS), metavar="N", help="Boards to print.")
    ] = 1,
    seed: SeedOption = 1,
    jobs: JobsOption = None,
    words: WordsOption = None,
    everyday: EverydayOption = None,
    language: LanguageOption = None,
    alphabet: AlphabetOption = None,
    recipe: RecipeOption = None,
    screen: ScreenOption = None,
    spelling: SpellingOption = "any",
    vocabulary: VocabularyOption = "everyday",
    edition: EditionOption = None,
    as_json: JsonOption = False,
    folder: DirOption = Path(),
    **options: Any,
) -> None:
    """Complete a board of which you have fixed some cells."""
    from puzzlemill.pipeline.banks.fill import filled_boards
    from puzzlemill.pipeline.cli.progress import watching_search
    from puzzlemill.pipeline.inputs.overrides import ListFlags, load_overrides
    from puzzlemill.pipeline.runtime.workers import Workers

    flags = ListFlags.typed(screen, spelling, vocabulary, language, alphabet)
    overrides = load_overrides(game, recipe, words, everyday, warn, flags)
    plain = overrides.for_making(edition)
    order = make_fill_order(plain, " ".join(pattern), difficulty, options, warn)
    overrides.check_order(order, plain.lists.edition, warn)
    ruleset = overrides.for_order(order, edition)
    boards, shortfall = [], None
    with watching_search("fill", count) as watcher:
        try:
            for board in filled_boards(
                order, ruleset.lexicon, seed, count=count, workers=Workers(jobs), watcher=watcher
            ):
                boards.append(board)
        except ShortfallError as error:
            shortfall = error
    for number, board in enumerate(boards):
        if number and not as_json:
            out.rule(style="dim")
        show_solved(game, ruleset.solve(board, solver_options(game, order)), as_json)
    if shortfall:
        raise shortfall
