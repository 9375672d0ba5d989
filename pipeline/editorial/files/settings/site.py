"""The `[site]` table: the name and look under which an editor's site goes out."""

import re
from typing import Annotated
from urllib.parse import urlsplit

from msgspec import Meta
from msgspec.structs import force_setattr

from puzzlemill.engine.schema import Schema, SchemaError

_COLOUR = re.compile(r"#?([0-9a-f]{3}|[0-9a-f]{6})", re.IGNORECASE)
_MAX_ADDRESS = 500


def _up_to(most: int, least: int = 0) -> Meta:
    wanted = f"text of {f'{least} to' if least else 'up to'} {most} characters"
    return Meta(min_length=least, max_length=most, description=wanted)


class Site(Schema, frozen=True):
    """`logo`, `icon` and `css` are paths from the folder of `puzzlemill.toml`, or empty."""

    name: Annotated[str, _up_to(60, least=1)] = "Puzzlemill"
    description: Annotated[str, _up_to(300)] = "Word games to play every day."
    logo: Annotated[str, _up_to(_MAX_ADDRESS)] = ""
    icon: Annotated[str, _up_to(_MAX_ADDRESS)] = ""
    accent: str = ""
    css: Annotated[str, _up_to(_MAX_ADDRESS)] = ""
    footer: Annotated[str, _up_to(300)] = ""
    url: Annotated[str, _up_to(_MAX_ADDRESS)] = ""
    """Stored with a slash at its end."""
    lookup: Annotated[str, _up_to(_MAX_ADDRESS)] = "https://www.wordnik.com/words/{word}"

    def __post_init__(self) -> None:
        if self.accent and not _COLOUR.fullmatch(self.accent):
            wanted = 'a colour such as "#0a6b4f"'
            raise SchemaError(("accent",), f"must be {wanted}, not {self.accent!r}.")
        if self.url:
            force_setattr(self, "url", _folder_address(self.url))
        if self.lookup and not (_is_web_address(self.lookup) and "{word}" in self.lookup):
            wanted = 'a web address that holds {word}, or "" for no links'
            raise SchemaError(("lookup",), f"must be {wanted}, not {self.lookup!r}.")
        if self.css and not self.css.lower().endswith(".css"):  # the file is made public
            raise SchemaError(("css",), f"must name a .css file, not {self.css!r}.")


def _folder_address(typed: str) -> str:
    if not _is_web_address(typed) or "?" in typed or "#" in typed:
        wanted = 'the address of the site\'s folder, such as "https://example.com/puzzles/"'
        raise SchemaError(("url",), f"must be {wanted}, not {typed!r}.")
    return typed.removesuffix("/index.html").removesuffix("/") + "/"


def _is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and " " not in text
