"""The files of the site that are the same whatever its boards: the page, scripts and branding.

The page loads everything from a folder that is named after a digest of them all. A cache can then
never hand a browser the scripts of two releases.
"""

import re
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from puzzlemill.engine.registry import all_games
from puzzlemill.pipeline.player.branding.brand import FOLDER, WEB_MANIFEST, Brand, brand_files
from puzzlemill.pipeline.player.cards import game_cards
from puzzlemill.pipeline.player.contents import digest_of, json_file
from puzzlemill.pipeline.runtime.files import files_under
from puzzlemill.wordlists.builtin.sources import notices

STATIC = Path(str(files("puzzlemill.pipeline.player") / "static"))
FRONT_PAGE = "index.html"
AT_THE_TOP = ("notices.txt", "offline-worker.js", FRONT_PAGE)
"""The files whose addresses never change. A service worker acts only on its own folder."""
RELEASES = "app/"
_JSDOC = re.compile(rb"^ */\*\*.*?\*/", re.MULTILINE | re.DOTALL)
_RELATIVE_ADDRESS = re.compile(r'\b(href|src)="(?![{#])')


def content_at(path: str, brand: Brand) -> bytes | None:
    """A server also answers for a script without its release's folder, as the desk asks for it."""
    site = site_files(brand)
    return site.get(path, site.get(release() + path))


@lru_cache(maxsize=4)
def site_files(brand: Brand) -> dict[str, bytes]:
    """By address, with the front page last."""
    sources, folder = dict(_sources()), release()
    top = {name: sources.pop(name) for name in AT_THE_TOP}
    template = _RELATIVE_ADDRESS.sub(rf"\g<0>{folder}", top[FRONT_PAGE].decode())
    top[FRONT_PAGE] = _filled(template, brand)
    scripts = {folder + name: content for name, content in sources.items()}
    return scripts | brand_files(brand, STATIC) | top


@lru_cache(maxsize=4)
def not_found_page(brand: Brand) -> bytes:
    """For a server. A web host has its own."""
    return _filled(Path(__file__).with_name("not-found.html").read_text("utf-8"), brand)


def _filled(template: str, brand: Brand) -> bytes:
    from jinja2 import StrictUndefined, Template  # slow to import

    made = brand_files(brand, STATIC)
    style_sheets = [name for name in made if name.endswith(".css")]
    page: Template = Template(
        template, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    addresses = {"brand": FOLDER, "manifest": WEB_MANIFEST, "style_sheets": style_sheets}
    return page.render(site=brand.site, **addresses).encode()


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
