"""`puzzlemill generate`."""

from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from puzzlemill.engine.game import Game
from puzzlemill.pipeline.cli.common import (
    ClusterOption,
    DifficultyOption,
    DirOption,
    ForceOption,
    JobsOption,
    SeedOption,
    SizeOption,
    between,
    counted,
    out,
    say,
    warn,
)
from puzzlemill.pipeline.cli.game_commands import add_game_commands
from puzzlemill.pipeline.cli.list_options import (
    NewBoardOptions,
)
from puzzlemill.pipeline.inputs.orders import MAX_COUNT, solver_options
from puzzlemill.pipeline.runtime.files import paths_in
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

if TYPE_CHECKING:
    from puzzlemill.pipeline.banks.origin import Origin
    from puzzlemill.pipeline.runtime.workers import Workers

_OTHER_FORMATS = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".ndjson", ".xlsx", ".pdf", ".svg")


def register(app: typer.Typer) -> None:
    add_game_commands(app, "generate", generate, lambda game: game.generator.options)


def generate(
    game: Game,
    size: SizeOption,
    difficulty: DifficultyOption = None,
    count: Annotated[
        int,
        typer.Option(
            callback=between(1, MAX_COUNT),
            metavar="N",
            help="How many boards the bank should hold. A single board is also drawn.",
        ),
    ] = 1,
    seed: SeedOption = 1,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the bank here, not in out/banks.")
    ] = None,
    force: ForceOption = False,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    folder: DirOption = Path(),
    *,
    lists: NewBoardOptions,
    **options: Any,
) -> None:
    """Make a bank, which is a file of boards, or extend or resume one."""
    from puzzlemill.pipeline.banks.generate import edition_to_continue, generate_bank
    from puzzlemill.pipeline.banks.origin import Origin, standard_name
    from puzzlemill.pipeline.cli.browse import show_row
    from puzzlemill.pipeline.cli.progress import watching_search

    workspace, overrides = Workspace(folder), lists.load(game)
    order = overrides.order(size, difficulty, options, warn)
    namesakes = (
        [output] if output else paths_in(workspace.banks, f"{standard_name(order)}*.parquet")
    )
    ruleset_in = partial(overrides.for_order, order)
    edition = lists.edition or edition_to_continue(namesakes, order, seed, ruleset_in)
    ruleset = overrides.checked_for_order(order, edition, warn)
    lexicon = ruleset.lexicon
    path = _destination(workspace, Origin.of(order, lexicon, seed, ruleset.lists), output)
    with (
        workers_for(jobs, cluster, game, lexicon) as workers,
        watching_search(path.stem, count) as watcher,
    ):
        bank, new_rows = generate_bank(
            path,
            order,
            lexicon,
            count,
            seed,
            lists=ruleset.lists,
            workers=workers,
            force=force,
            watcher=watcher,
        )
    summary = f"{path}: {counted(bank.count, 'board')}"
    if new_rows < bank.count:
        summary += f", {new_rows:,} of them new" if new_rows else ", already there"
    if count == 1:
        show_row(bank, next(bank.boards(0, 1)), solver_options(game, order))
        say(summary)
    else:
        out.print(summary, soft_wrap=True)


def _destination(workspace: Workspace, origin: "Origin", output: Path | None) -> Path:
    if output is None:
        return workspace.banks / f"{origin.bank_name}.parquet"
    if output.suffix.lower() in _OTHER_FORMATS:
        raise InputError(
            f"A bank is a Parquet file, so {output.name} would mislead. Name a .parquet file, "
            "and then get CSV or JSON Lines from it with: puzzlemill export"
        )
    if origin.is_misnamed(output):
        raise InputError(f"{output.stem} is the name of a standard bank. Choose another --output.")
    return output


def workers_for(
    jobs: int | None, cluster: str | None, game: Game, lexicon: Lexicon
) -> "AbstractContextManager[Workers]":
    if cluster is None:
        from puzzlemill.pipeline.runtime.workers import Workers

        return nullcontext(Workers(jobs))
    if jobs:
        raise InputError("Give --jobs or --cluster, not both: a cluster uses all of its workers.")
    from puzzlemill.pipeline.runtime.cluster import cluster_workers

    return cluster_workers(cluster, game, lexicon)
