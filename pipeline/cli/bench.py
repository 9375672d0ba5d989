"""`puzzlemill bench`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from puzzlemill.engine.game import Game
from puzzlemill.engine.registry import GAME_NAMES, all_games, game_named
from puzzlemill.pipeline.cli.common import DirOption, JsonOption, between, out, warn
from puzzlemill.pipeline.cli.list_options import (
    EditionOption,
    WordsOption,
)
from puzzlemill.pipeline.inputs.orders import MAX_JOBS
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.wordlists.lexicon import Lexicon

if TYPE_CHECKING:
    from puzzlemill.pipeline.bench.timing import Timing

_ROW = "{:<34} {:>9} {:>12}  {}"


_RACED = " and ".join(game.title for game in all_games() if game.races)


def register(app: typer.Typer) -> None:
    app.command()(bench)


def bench(
    games: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="GAME", help="The games to time. Default: all, or none with --peer."
        ),
    ] = None,
    peer: Annotated[
        str | None,
        typer.Option(
            metavar="COMMAND",
            help=f"Race the {_RACED} solver against a program that reads one board a line and "
            "prints each one's classic score.",
        ),
    ] = None,
    boards: Annotated[
        int,
        typer.Option(
            callback=between(2, 10**6), metavar="N", help="Boards of each size, for --peer."
        ),
    ] = 20_000,
    jobs: Annotated[
        int | None,
        typer.Option(
            callback=between(2, MAX_JOBS), metavar="N", help="Also time N workers against one."
        ),
    ] = None,
    words: WordsOption = None,
    edition: EditionOption = None,
    as_json: JsonOption = False,
    folder: DirOption = Path(),
) -> None:
    """Time the solvers and searches on one core."""
    from puzzlemill.pipeline.bench.peer import race_peer
    from puzzlemill.pipeline.bench.timing import time_game, time_workers
    from puzzlemill.pipeline.inputs.overrides import load_overrides

    def lexicon_of(game: Game) -> Lexicon:
        return load_overrides(game, None, words, None, warn).for_solving(edition).lexicon

    chosen = [game_named(name) for name in games or (() if peer is not None else GAME_NAMES)]

    def timings() -> Iterator["Timing"]:
        for game in all_games():
            if peer is not None and game.races:
                yield from race_peer(peer, game.races(lexicon_of(game), boards))
        for game in chosen:
            lexicon = lexicon_of(game)
            yield from time_game(game, lexicon)
            if jobs:
                yield from time_workers(game, lexicon, jobs)

    for index, timing in enumerate(timings()):
        if not index and not as_json:
            out.print(_ROW.format("benchmark", "ratio", "checksum", "a second"), style="bold")
        print(_as_json(timing) if as_json else _as_row(timing), flush=True)
        if timing.baseline and timing.disagrees:
            raise ShortfallError(f"{timing.name} and {timing.baseline.name} gave other answers.")


def _as_row(timing: "Timing") -> str:
    rates = ", ".join(f"{rate:,.{int(rate < 100)}f} {unit}" for unit, rate in timing.rates.items())
    rates += "".join(f"; {name} {1e6 * cut:,.1f} µs" for name, cut in timing.percentiles.items())
    ratio = f"{timing.ratio:,.2f}x" if timing.ratio else ""
    return _ROW.format(timing.name, ratio, timing.work.checksum, rates)


def _as_json(timing: "Timing") -> str:
    return json.dumps(
        {
            "name": timing.name,
            "seconds": timing.seconds,
            "counts": timing.work.counts,
            "per_second": timing.rates,
            "seconds_each": timing.percentiles,
            "checksum": timing.work.checksum,
            "baseline": timing.baseline and timing.baseline.name,
            "ratio": timing.ratio,
        }
    )
