"""`puzzlemill sweep`."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from puzzlemill.engine.game import Game
from puzzlemill.pipeline.cli.common import (
    ClusterOption,
    DifficultyOption,
    DirOption,
    JobsOption,
    SeedOption,
    SizeOption,
    between,
    counted,
    print_table,
    say,
    warn,
)
from puzzlemill.pipeline.cli.game_commands import add_game_commands
from puzzlemill.pipeline.cli.generate import workers_for
from puzzlemill.pipeline.cli.list_options import (
    ListOptions,
)
from puzzlemill.pipeline.cli.report import OutputOption
from puzzlemill.pipeline.inputs.orders import MAX_COUNT
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.workspace import Workspace

if TYPE_CHECKING:
    from puzzlemill.pipeline.report.sweep.page import Sweep


def register(app: typer.Typer) -> None:
    add_game_commands(app, "sweep", sweep, lambda game: game.generator.options)


def sweep(
    game: Game,
    size: SizeOption,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="KEY=VALUE,...",
            help="A recipe key and its values, as in medium.word_tries=20,40,80. Give it twice to "
            "try every pair of values.",
        ),
    ],
    difficulty: DifficultyOption = None,
    count: Annotated[
        int | None,
        typer.Option(
            callback=between(1, MAX_COUNT),
            metavar="N",
            help="Boards for each setting. Default: as many as a standard bank has.",
        ),
    ] = None,
    seed: SeedOption = 1,
    output: OutputOption = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    folder: DirOption = Path(),
    *,
    lists: ListOptions,
    **options: Any,
) -> None:
    """Chart how the boards change as one or two of a game's settings vary."""
    from puzzlemill.pipeline.banks.origin import standard_name
    from puzzlemill.pipeline.cli.progress import watching_search
    from puzzlemill.pipeline.inputs.overrides import Overrides, load_overrides
    from puzzlemill.pipeline.report.pages.folder import MARKDOWN, MEASURES, PAGE, check_folder
    from puzzlemill.pipeline.report.sweep.page import Sweep, write_sweep
    from puzzlemill.pipeline.report.sweep.plan import ListFiles, plan_settings, read_axes
    from puzzlemill.pipeline.report.sweep.run import SweepBanks, usual_count

    workspace, axes = Workspace(folder), read_axes(game.name, vary)
    flags, note_once = lists.flags(), cache(warn)

    @cache
    def load(files: ListFiles) -> Overrides:
        return load_overrides(game, lists.recipe, *files, note_once, flags)

    files = ListFiles(lists.words, lists.everyday)
    if not flags.alphabet.is_english:  # it has no built-in lists to check the order against
        files = files.changed({axis.key: axis.values[0] for axis in axes})
    overrides = load(files)
    order = overrides.order(size, difficulty, options, warn)
    overrides.checked_for_order(order, lists.edition, warn)  # so that no value gets the blame
    settings = plan_settings(axes, files, load, lists.edition, order)
    name = "-".join([standard_name(order), *(axis.key for axis in axes)])
    output, count = output or workspace.reports / "sweeps" / name, count or usual_count(order)
    check_folder(output)
    banks, points = SweepBanks(workspace, count, seed), []
    with workers_for(jobs, cluster, game, settings[0].ruleset.lexicon) as workers:
        for setting in settings:
            with watching_search(setting.label, count) as watcher:
                points.append(point := banks.point(setting, workers, watcher))
            found = counted(point.count, "board") + ", already there" * point.is_reused
            if point.shortfall:
                warn(f"{setting.label}: {point.shortfall}")
            else:
                say(f"{setting.label}: {found}")
    swept = Sweep(game, axes, points, count, seed)
    write_sweep(swept, output)
    _show(swept)
    say(f"Wrote {output / PAGE}, with {MARKDOWN} and {MEASURES} beside it.")
    if not any(point.count for point in points):
        raise ShortfallError("No setting gave a board.")


def _show(swept: "Sweep") -> None:
    from puzzlemill.pipeline.report.statistics.measures import FEWEST_TO_DESCRIBE

    rows = []
    for series in swept.series:
        row: dict[str, object] = {"measure": f"{series.measure.title} {series.measure.unit}"}
        for point, estimate in zip(swept.points, series.estimates, strict=True):
            row[",".join(point.setting.values)] = estimate and float(estimate.value)
        if any(each.published for each in swept.series):
            row["published"] = series.published and float(series.published.value)
        rows.append(row)
    print_table(rows)
    if swept.count < FEWEST_TO_DESCRIBE:
        warn(f"A measure needs {FEWEST_TO_DESCRIBE} boards. Raise --count.")
    if swept.has_no_effect:
        warn("Every setting gave the same measures. Does this preset use that key?")
