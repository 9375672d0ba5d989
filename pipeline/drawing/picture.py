"""Solved boards as pictures, for paper, the desk and the report."""

from importlib import import_module
from typing import Protocol, cast

from puzzlemill.engine.records import Solved
from puzzlemill.pipeline.drawing.shapes import Picture


class PictureDrawing(Protocol):
    """What `drawing/GAME/picture.py` offers, for that game's own kind of `Solved`."""

    def picture(self, solved: Solved, answer: bool) -> Picture: ...


class TracingDrawing(PictureDrawing, Protocol):
    """What it also offers if the game's answer is a list of words."""

    def traced(self, solved: Solved, word: str) -> Picture: ...


def picture_drawing(game: str) -> PictureDrawing:
    return cast(PictureDrawing, import_module(f"puzzlemill.pipeline.drawing.{game}.picture"))


def tracing_drawing(game: str) -> TracingDrawing:
    return cast(TracingDrawing, picture_drawing(game))
