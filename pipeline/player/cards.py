"""The games that the site offers: each of the engine's games that has a folder of views."""

from pathlib import Path

import msgspec
from msgspec import Struct

from puzzlemill.engine.registry import all_games
from puzzlemill.pipeline.runtime.files import is_folder


class OtherCard(Struct, frozen=True):
    """A second card on Home, for the practice sets whose kind begins with `kind`."""

    kind: str
    title: str
    tagline: str


class GameCard(Struct, frozen=True):
    """How the pages show a game. The tagline and hue come from `card.json` in its view's folder."""

    name: str
    title: str
    tagline: str
    hue: str
    """One of those in `styles/tokens.css`."""
    other: OtherCard | None = None
    reusable: bool = False
    """Whether a played board makes a new game. Those of the other card never do."""


def game_cards(views: Path) -> list[GameCard]:
    cards = []
    for game in all_games():
        if is_folder(folder := views / game.name):
            own = msgspec.json.decode((folder / "card.json").read_bytes())
            cards.append(msgspec.convert({**own, "name": game.name, "title": game.title}, GameCard))
    return cards
