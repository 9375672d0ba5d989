"""A logo as pixels. Its own file is never served, so nothing in it can run or load."""

import gzip
import warnings
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError
from resvg_py import svg_to_bytes

from puzzlemill.pipeline.player.branding.colours import Colour
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading.text import decode

MAX_PIXELS = 25_000_000
_FORMATS = "PNG", "JPEG", "WEBP", "GIF"
_SIDE = 1024
_MAX_UNPACKED_BYTES = 8 * 2**20
_ICON_SHARE = 0.62
"""Of an icon's side. A phone may cut the icon to a circle."""


class Logo:
    def __init__(self, content: bytes, source: Path) -> None:
        picture = _opened(content, source) or _opened(_drawn(content, source), source)
        if not (picture and (box := picture.getchannel("A").getbbox())):
            raise InputError(f"{source} is blank.")
        self._picture = picture.crop(box)

    @property
    def aspect(self) -> float:
        return self._picture.width / self._picture.height

    @property
    def ink(self) -> Colour | None:
        """Its mean colour, or None if it has a background of its own."""
        alpha = self._picture.getchannel("A")
        if ImageStat.Stat(alpha).mean[0] > 0.95 * 255:
            return None
        red, green, blue, _ = map(round, ImageStat.Stat(self._picture, alpha).mean)
        return red, green, blue

    def within(self, width: int, height: int) -> bytes:
        return _png(self._fitted(width, height))

    def icon(self, side: int, ground: Colour, share: float = _ICON_SHARE) -> bytes:
        inner = self._fitted(*[round(side * share)] * 2)
        icon = Image.new("RGB", (side, side), ground)
        icon.paste(inner, ((side - inner.width) // 2, (side - inner.height) // 2), inner)
        return _png(icon)

    def _fitted(self, width: int, height: int) -> Image.Image:
        scale = min(width / self._picture.width, height / self._picture.height)
        across, down = (max(1, round(side * scale)) for side in self._picture.size)
        return self._picture.resize((across, down), Image.Resampling.LANCZOS)


def _opened(content: bytes, source: Path) -> Image.Image | None:
    """None if it is in none of the formats for pixels."""
    too_big = InputError(f"{source} is over the limit of {MAX_PIXELS:,} pixels.")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            picture = Image.open(BytesIO(content), formats=_FORMATS)
        if picture.width * picture.height > MAX_PIXELS:
            raise too_big
        upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except UnidentifiedImageError:
        return None
    except Image.DecompressionBombError:
        raise too_big from None
    except (OSError, SyntaxError) as error:  # Pillow calls a broken PNG a syntax error
        raise InputError(f"{source} is damaged: {error}.") from None
    upright.thumbnail((_SIDE, _SIDE))
    upright.info.clear()  # such as where a photograph was taken
    return upright


def _drawn(content: bytes, source: Path) -> bytes:
    """An SVG as a PNG."""
    unknown = InputError(f"{source} is not a picture in SVG, PNG, JPEG, WebP or GIF.")
    try:
        if content.startswith(b"\x1f\x8b"):
            content = gzip.GzipFile(fileobj=BytesIO(content)).read(_MAX_UNPACKED_BYTES)
        text = decode(content, source).strip()
    except (InputError, OSError, EOFError):
        raise unknown from None
    if "<svg" not in text:
        raise unknown
    try:
        return svg_to_bytes(
            text, width=_SIDE, height=_SIDE, dpi=96, skip_system_fonts="<text" not in text
        )
    except ValueError as error:
        raise InputError(f"{source} is not a sound SVG: {error}.") from None


def _png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
