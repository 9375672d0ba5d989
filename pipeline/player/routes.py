"""The site's addresses. `serve` answers them one by one, and `publish` writes them all out."""

import json
import re
from collections.abc import Callable, Iterator
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import msgspec

from puzzlemill.engine.registry import all_games
from puzzlemill.pipeline.player.cards import game_cards
from puzzlemill.pipeline.player.catalogue import Catalogue
from puzzlemill.pipeline.runtime.files import files_under
from puzzlemill.wordlists.builtin.sources import notices

STATIC = Path(str(files("puzzlemill.pipeline.player") / "static"))
"""The pages, scripts and styles, which go out as they are."""
INDEX = "data/site.json"
NOTICES = "notices.txt"
GAMES = "views/games.js"
BOARD = re.compile(r"data/boards/([a-z]+)/[0-9a-f]{16}\.json")
_DAY = re.compile(r"data/days/([0-9-]{10})\.json")
_PRACTICE_PAGE = re.compile(r"data/shelves/([^/]+)/([0-9]{1,9})\.json")


class Address(NamedTuple):
    """A board's path holds only a hash of its text, so the text itself comes with it."""

    path: str
    board: str = ""


def content_at(address: Address, catalogue: Catalogue) -> bytes | None:
    """What is at an address outside the static files, if anything."""
    if address.path in FIXED:
        return FIXED[address.path]()
    data: object = None
    if address.path == INDEX:
        data = catalogue.index()
    elif match := _DAY.fullmatch(address.path):
        data = catalogue.day(match[1])
    elif match := _PRACTICE_PAGE.fullmatch(address.path):
        data = catalogue.practice_page(match[1], int(match[2]))
    elif match := BOARD.fullmatch(address.path):
        data = catalogue.board(match[1], address.board)
    return None if data is None else as_json(data)


def addresses(catalogue: Catalogue) -> Iterator[Address]:
    """Every address that the pages can lead to, with the index last."""
    index = catalogue.index()
    for date in index.days:
        yield from (board_address(e.game, e.board) for e in catalogue.day(date) or ())
        yield Address(f"data/days/{date}.json")
    for practice_set in index.practice:
        for page in range(practice_set.pages):
            boards = catalogue.practice_page(practice_set.name, page) or ()
            yield from (board_address(practice_set.game, board) for board in boards)
            yield Address(f"data/shelves/{practice_set.name}/{page}.json")
    yield from map(Address, (*FIXED, INDEX))


def board_address(game: str, board: str) -> Address:
    """The file's name is the 64-bit FNV-1a hash of the text, which a browser can work out."""
    key = 0xCBF29CE484222325
    for byte in board.encode():
        key = (key ^ byte) * 0x100000001B3 % 2**64
    return Address(f"data/boards/{game}/{key:016x}.json", board)


def shared_files() -> dict[str, Path]:
    """The engine's files that go out beside a game's view, by address."""
    return {
        f"views/{game.name}/{path.name}": path
        for game in all_games()
        for path in game.presenter.shared_files
    }


def static_files() -> dict[str, bytes]:
    paths = files_under(STATIC, "[!.]*")
    own = {path.relative_to(STATIC).as_posix(): path for path in paths}
    return {address: path.read_bytes() for address, path in (own | shared_files()).items()}


def notices_text() -> bytes:
    fonts = (STATIC / "fonts" / "OFL.txt").read_text(encoding="utf-8")
    return f"WORD LISTS\n\n{notices()}\n\nFONTS\n\n{fonts}".encode()


def games_script() -> bytes:
    """A script and not JSON, so that the pages have the list as soon as they load."""
    return b"export const GAMES = %b;\n" % as_json(game_cards(STATIC / "views"))


FIXED: dict[str, Callable[[], bytes]] = {GAMES: games_script, NOTICES: notices_text}
"""The files that are made on request, but are the same whatever boards the site has."""


def as_json(data: object) -> bytes:
    return json.dumps(msgspec.to_builtins(data), separators=(",", ":")).encode()
