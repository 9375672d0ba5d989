"""The site's JSON as a feed for other programs: a JSON Schema for each kind of file."""

from functools import cache
from typing import Any, get_type_hints

import msgspec

from puzzlemill.engine.records import Json
from puzzlemill.engine.registry import all_games
from puzzlemill.pipeline.player.catalogue import FEED_FORMAT, Daily, Index
from puzzlemill.pipeline.player.rechecks import Labels

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def feed_records() -> dict[str, tuple[Any, ...]]:
    """By the name of a schema, the types that a file of that kind is, all at once."""
    listings = {"site": (Index,), "day": (list[Daily],), "shelf": (list[str],)}
    return listings | {
        f"board-{game.name}": (get_type_hints(game.presenter.play)["return"], Labels)
        for game in all_games()
    }


def schema_named(name: str) -> Json | None:
    records = feed_records().get(name)
    return _schema(name, records) if records else None


@cache
def _schema(name: str, records: tuple[Any, ...]) -> Json:
    parts, definitions = msgspec.json.schema_components(records)
    title = f"puzzlemill feed, format {FEED_FORMAT}: {name}"
    return {"$schema": _DIALECT, "title": title, "allOf": parts, "$defs": definitions}
