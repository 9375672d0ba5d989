"""The files of the site that are the same whatever its boards: the page, scripts and styles.

The page loads everything from a folder that is named after a digest of them all. A cache can then
never hand a browser the scripts of two releases.
"""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from puzzlemill.engine.registry import all_games
from puzzlemill.pipeline.player.cards import game_cards
from puzzlemill.pipeline.player.rechecks import digest_of, json_file
from puzzlemill.pipeline.runtime.files import files_under
from puzzlemill.wordlists.builtin.sources import notices

STATIC = Path(str(files("puzzlemill.pipeline.player") / "static"))
FRONT_PAGE = "index.html"
AT_THE_TOP = ("notices.txt", "offline-worker.js", FRONT_PAGE)
"""The files whose addresses never change. A service worker acts only on its own folder."""
RELEASES = "app/"
_JSDOC = re.compile(rb"^ */\*\*.*?\*/", re.MULTILINE | re.DOTALL)


def content_at(path: str) -> bytes | None:
    """A server also answers for a script without its release's folder, as the desk asks for it."""
    return site_files().get(path, site_files().get(release() + path))


@cache
def site_files() -> dict[str, bytes]:
    """By address, with the front page last."""
    sources, folder = dict(_sources()), release()
    top = {name: sources.pop(name) for name in AT_THE_TOP}
    top[FRONT_PAGE] = re.sub(rb'\b(href|src)="', rb"\g<0>" + folder.encode(), top[FRONT_PAGE])
    return {folder + name: content for name, content in sources.items()} | top


@cache
def release() -> str:
    """The folder of this release's scripts, such as `app/3fa2c1d09b7e/`."""
    listing = {name: digest_of(content) for name, content in _sources().items()}
    return f"{RELEASES}{digest_of(json_file(listing))[:12]}/"


@cache
def _sources() -> dict[str, bytes]:
    paths = {path.relative_to(STATIC).as_posix(): path for path in files_under(STATIC, "[!.]*")}
    for game in all_games():
        paths |= {f"views/{game.name}/{path.name}": path for path in game.presenter.shared_files}
    fonts = (STATIC / "fonts" / "OFL.txt").read_text(encoding="utf-8")
    return {name: _served(path) for name, path in paths.items()} | {
        # A script and not JSON, so that the pages have the list as soon as they load.
        "views/games.js": b"export const GAMES = %b;\n" % json_file(game_cards(STATIC / "views")),
        "notices.txt": f"WORD LISTS\n\n{notices()}\n\nFONTS\n\n{fonts}".encode(),
    }


def _served(path: Path) -> bytes:
    """A script loses the JSDoc comments that begin its lines, but keeps its line numbers."""
    content = path.read_bytes()
    if path.suffix != ".js":
        return content
    return _JSDOC.sub(lambda comment: b"\n" * comment[0].count(b"\n"), content)
