"""The addresses of the site's data. `serve` answers them one by one, and `publish` writes them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from puzzlemill.pipeline.player.catalogue import Catalogue
from puzzlemill.pipeline.player.contents import json_file
from puzzlemill.pipeline.player.feed import feed_records, schema_named
from puzzlemill.pipeline.player.rechecks import board_path

INDEX = "data/site.json"
BOARD = re.compile(r"data/boards/([a-z]+)/[0-9a-f]{16}\.json")
_DAY = re.compile(r"data/days/([0-9-]{10})\.json")
_PRACTICE_PAGE = re.compile(r"data/shelves/([^/]+)/([0-9]{1,9})\.json")
_SCHEMA = re.compile(r"data/schemas/([a-z-]+)\.json")


class Address(NamedTuple):
    """A board's path holds only a hash of its text, so the text itself comes with it."""

    path: str
    board: str = ""


def content_at(address: Address, catalogue: Catalogue) -> bytes | None:
    """What is at an address under `data/`, if anything."""
    data: object = None
    if address.path == INDEX:
        data = catalogue.index()
    elif match := _DAY.fullmatch(address.path):
        data = catalogue.day(match[1])
    elif match := _PRACTICE_PAGE.fullmatch(address.path):
        data = catalogue.practice_page(match[1], int(match[2]))
    elif match := _SCHEMA.fullmatch(address.path):
        data = schema_named(match[1])
    elif match := BOARD.fullmatch(address.path):
        return catalogue.board(match[1], address.board)
    return None if data is None else json_file(data)


def listings(catalogue: Catalogue) -> Iterator[Address]:
    """The addresses of the schemas, days and practice pages, and last the index."""
    index = catalogue.index()
    yield from (Address(f"data/schemas/{name}.json") for name in feed_records())
    yield from (Address(f"data/days/{date}.json") for date in index.days)
    for each in index.practice:
        yield from (Address(f"data/shelves/{each.name}/{page}.json") for page in range(each.pages))
    yield Address(INDEX)


def board_address(game: str, board: str) -> Address:
    return Address(board_path(game, board), board)


def is_data(path: str) -> bool:
    """Whether a path has the form of a board's, a day's or a practice page's."""
    return any(form.fullmatch(path) for form in (BOARD, _DAY, _PRACTICE_PAGE))
