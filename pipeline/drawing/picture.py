"""Solved boards as pictures, for paper, the desk and the report."""

from importlib import import_module
from typing import Protocol, cast

from puzzlemill.engine.order import Json
from puzzlemill.pipeline.drawing.shapes import Picture


class PictureDrawing(Protocol):
    """What `drawing/GAME/picture.py` offers. `solved` is what the game's `solve` gave."""

    def picture(self, solved: Json, answer: bool) -> Picture: ...

    def task(self, solved: Json) -> str:
        """What a reader who has never met the game is to do."""

    def answers(self, solved: Json) -> list[tuple[str, str]]:
        """Labelled lines for the back pages; none for a board that has no answer."""


def picture_drawing(game: str) -> PictureDrawing:
    return cast(PictureDrawing, import_module(f"puzzlemill.pipeline.drawing.{game}.picture"))
