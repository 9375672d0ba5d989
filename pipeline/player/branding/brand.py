"""An editor's `[site]` table with the files that it names, and the site's files made from them."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from puzzlemill.pipeline.editorial.files.settings.site import Site
from puzzlemill.pipeline.player.branding import colours
from puzzlemill.pipeline.player.branding.colours import Colour, Tokens
from puzzlemill.pipeline.player.contents import json_file
from puzzlemill.pipeline.runtime.files import stamp_of
from puzzlemill.wordlists.reading.text import read_bytes, read_text

if TYPE_CHECKING:
    from puzzlemill.pipeline.player.branding.logo import Logo

FOLDER = "brand/"
WEB_MANIFEST = "manifest.webmanifest"
MAX_PICTURE_BYTES = 8 * 2**20
MAX_CSS_BYTES = 2**20
_MASTHEAD_ASPECT = 3
"""A logo so much wider than it is tall is taken to spell the site's name."""
_APP_ICONS = 192, 512
_APPLE_ICON = 180
_THEME_SELECTORS = (
    ":root, :root [data-hue]",
    ':root[data-theme="dark"], :root[data-theme="dark"] [data-hue]',
)


@dataclass(frozen=True)
class Brand:
    site: Site
    root: Path = Path()
    logo: bytes = b""
    icon: bytes = b""
    css: str = ""

    @classmethod
    def read(cls, site: Site, root: Path) -> "Brand":
        logo, icon = (
            read_bytes(_path(root, name), max_bytes=MAX_PICTURE_BYTES) if name else b""
            for name in (site.logo, site.icon)
        )
        css = read_text(_path(root, site.css), max_bytes=MAX_CSS_BYTES) if site.css else ""
        # With no picture to name in a message, every folder can share the default icons.
        return cls(site, root if site.logo or site.icon else Path(), logo, icon, css)


UNBRANDED = Brand(Site())


def brand_stamp(site: Site, root: Path) -> list[object]:
    """A value that changes whenever the logo, the icon or the style sheet does."""
    return [stamp_of(_path(root, name)) for name in (site.logo, site.icon, site.css) if name]


@lru_cache(maxsize=4)
def brand_files(brand: Brand, static: Path) -> dict[str, bytes]:
    """By address. `static` holds the player's own icon and colours."""
    from puzzlemill.pipeline.player.branding.logo import Logo  # slow to import

    site = brand.site
    light, dark = themes = colours.themes((static / "styles/tokens.css").read_text("utf-8"))
    logo = Logo(brand.logo, _path(brand.root, site.logo)) if site.logo else None
    theirs = Logo(brand.icon, _path(brand.root, site.icon)) if site.icon else logo
    mark = theirs or Logo((static / "icon.svg").read_bytes(), static / "icon.svg")
    ground = dark["paper"] if theirs and _is_hard_to_see_on(light, theirs) else light["paper"]
    files = {f"icon-{side}.png": mark.icon(side, ground) for side in (_APPLE_ICON, *_APP_ICONS)}
    if theirs:
        files["favicon.png"] = theirs.icon(64, ground, share=1)
    rules = _accent_rules(colours.parsed(site.accent), themes) if site.accent else []
    if logo:
        files["logo.png"] = logo.within(600, 96)
        rules += _logo_rules(logo, themes)
    if rules:
        files["brand.css"] = "".join(rules).encode()
    if site.css:  # the byte-order mark overrules any @charset rule in the file
        files["house.css"] = brand.css.encode("utf-8-sig")
    in_folder = {FOLDER + name: content for name, content in files.items()}
    return in_folder | {WEB_MANIFEST: _web_manifest(site, light["paper"])}


def _path(root: Path, name: str) -> Path:
    return root / Path(name).expanduser()


def _accent_rules(accent: Colour, themes: tuple[Tokens, Tokens]) -> list[str]:
    return [
        _rule(selector, {f"--{name}": colours.written(shade) for name, shade in shades.items()})
        for selector, theme in zip(_THEME_SELECTORS, themes, strict=True)
        for shades in [colours.shades(accent, theme)]
    ]


def _logo_rules(logo: "Logo", themes: tuple[Tokens, Tokens]) -> list[str]:
    """Where the page would hide the logo, it gets the other theme's paper behind it."""
    rules = []
    for name, theme, other in zip(("light", "dark"), themes, reversed(themes), strict=True):
        if _is_hard_to_see_on(theme, logo):
            paper = colours.written(other["paper"])
            plate = {"background": paper, "box-shadow": f"0 0 0 4px {paper}"}
            rules.append(_rule(f'[data-theme="{name}"] .brand .logo', plate))
    if logo.aspect >= _MASTHEAD_ASPECT:
        rules.append(_rule(".brand span", {"position": "absolute", "clip-path": "inset(50%)"}))
    return rules


def _is_hard_to_see_on(theme: Tokens, logo: "Logo") -> bool:
    ink = logo.ink
    return ink is not None and colours.contrast(ink, theme["paper"]) < colours.SHAPE_CONTRAST


def _rule(selector: str, properties: dict[str, str]) -> str:
    lines = "".join(f"  {name}: {value};\n" for name, value in properties.items())
    return f"{selector} {{\n{lines}}}\n"


def _web_manifest(site: Site, paper: Colour) -> bytes:
    icons = [
        {"src": f"{FOLDER}icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png"}
        for side in _APP_ICONS
    ]
    return json_file(
        {
            "name": site.name,
            "description": site.description,
            "start_url": "index.html",  # a bare bucket has no index pages
            "scope": "./",
            "display": "standalone",
            "background_color": colours.written(paper),
            "theme_color": colours.written(paper),
            "icons": [*icons, {**icons[-1], "purpose": "maskable"}],
        }
    )
