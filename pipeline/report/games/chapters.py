"""Each game's chapter, and the findings of them all."""

from collections import Counter
from importlib import import_module
from importlib.util import find_spec

import polars as pl

from puzzlemill.engine.game import Game
from puzzlemill.engine.records import Row
from puzzlemill.engine.registry import all_games
from puzzlemill.pipeline.report.figures.evidence import Evidence
from puzzlemill.pipeline.report.figures.published import published_figures
from puzzlemill.pipeline.report.figures.verdicts import Finding, Findings
from puzzlemill.pipeline.report.sections.chapter import Chapter
from puzzlemill.pipeline.report.statistics.measures import Measure


def games_in_order() -> list[Game]:
    """Those with the most published figures first."""
    figures = Counter(figure.game for figure in published_figures())
    return sorted(all_games(), key=lambda game: -figures[game.name])


def chapter_of(game: Game) -> Chapter:
    """The `CHAPTER` of `games/GAME/chapter.py`, if the game has that folder."""
    folder = f"{__package__}.{game.name}"
    return import_module(f"{folder}.chapter").CHAPTER if find_spec(folder) else _plain_chapter(game)


def _plain_chapter(game: Game) -> Chapter:
    """No published figures, and a measure for each column of numbers."""
    measures = [
        Measure(column.name, column.meaning, pl.col(column.name), decimals=2)
        for column in game.columns
        if column.type in ("int", "float") and column.name not in Row.__struct_fields__
    ]
    return Chapter(lambda *_: measures, lambda _: iter(()), lambda *_: iter(()))


def find(evidence: Evidence) -> Findings:
    """Every published figure, with whatever the evidence says about it."""
    measured = {
        (game.name, name, preset): estimate
        for game in all_games()
        for name, preset, estimate in chapter_of(game).measure_figures(evidence)
    }
    return Findings(
        Finding(figure, measured.get((figure.game, figure.name, figure.preset)))
        for figure in published_figures()
    )
