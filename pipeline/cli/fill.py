"""`puzzlemill fill`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from puzzlemill.engine.game import Game
from puzzlemill.engine.registry import all_games
from puzzlemill.pipeline.cli.common import (
    DifficultyOption,
    DirOption,
    JobsOption,
    JsonOption,
    SeedOption,
    between,
    out,
    warn,
)
from puzzlemill.pipeline.cli.game_commands import add_game_commands
from puzzlemill.pipeline.cli.list_options import (
    NewBoardOptions,
)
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
        typer.Argument(
            metavar="PATTERN", help="Board text, in quotes, with ? for each cell to choose."
        ),
    ],
    difficulty: DifficultyOption = None,
    count: Annotated[
        int,
        typer.Option(callback=between(1, MAX_FILLS), metavar="N", help="How many boards to print."),
    ] = 1,
    seed: SeedOption = 1,
    as_json: JsonOption = False,
    jobs: JobsOption = None,
    folder: DirOption = Path(),
    *,
    lists: NewBoardOptions,
    **options: Any,
) -> None:
    """Complete a board of which you have fixed some cells."""
    from puzzlemill.pipeline.banks.fill import filled_boards
    from puzzlemill.pipeline.cli.progress import watching_search
    from puzzlemill.pipeline.runtime.workers import Workers

    overrides = lists.load(game)
    plain = overrides.for_making(lists.edition)
    order = make_fill_order(plain, " ".join(pattern), difficulty, options, warn)
    ruleset = overrides.checked_for_order(order, lists.edition, warn)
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
