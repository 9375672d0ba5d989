"""The shades of an editor's accent colour, each moved only as far as its contrast needs."""

import re
from collections.abc import Iterable, Mapping

Colour = tuple[int, int, int]
Tokens = Mapping[str, Colour]

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
TEXT_CONTRAST = 4.5
"""WCAG's level AA. Every colour has it against white or against black."""
SHAPE_CONTRAST = 3.0
_PALE_FILL_CONTRAST = 1.5
"""What the games' own hues have against a white tile. A lit tile also has a darker edge."""


def parsed(text: str) -> Colour:
    digits = text.removeprefix("#")
    red, green, blue = bytes.fromhex("".join(d * (6 // len(digits)) for d in digits))
    return red, green, blue


def written(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


def contrast(one: Colour, other: Colour) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def themes(style_sheet: str) -> tuple[Tokens, Tokens]:
    """The light and the dark colours of `tokens.css`, by their names without the dashes."""
    light, dark = (
        {name: parsed(value) for name, value in re.findall(r"--([\w-]+): (#\w+);", block)}
        for block in re.findall(r"color-scheme: \w+;([^}]*)", style_sheet)
    )
    return light, light | dark


def shades(accent: Colour, theme: Tokens) -> Tokens:
    """The tokens that stand for a game's hue, in one theme."""
    is_dark = _luminance(theme["paper"]) < _luminance(theme["ink"])
    least = SHAPE_CONTRAST if is_dark else _PALE_FILL_CONTRAST
    fill = _shifted(accent, [theme["tile"]], least, lighter=is_dark)
    base = theme["paper" if is_dark else "surface"]
    tints = (_mixed(fill, base, share / 100) for share in range(22, -1, -1))
    soft = next(tint for tint in tints if contrast(tint, theme["ink-soft"]) >= TEXT_CONTRAST)
    grounds = [soft, *(theme[name] for name in ("paper", "surface", "sunken", "tile"))]
    inks = theme["on-accent"], WHITE, BLACK
    ink = next(ink for ink in inks if contrast(ink, fill) >= TEXT_CONTRAST)
    return {
        "accent": fill,
        "accent-edge": _mixed(fill, BLACK, 0.72),
        "accent-soft": soft,
        "accent-ink": _shifted(accent, grounds, TEXT_CONTRAST, lighter=is_dark),
        "on-accent": ink,
        "off-accent": BLACK if ink == WHITE else WHITE,
    }


def _shifted(colour: Colour, grounds: Iterable[Colour], least: float, *, lighter: bool) -> Colour:
    """The nearest colour of that hue which is so much lighter, or darker, than every ground.

    Red, green and blue move alike. Keeping the HSL saturation would turn a pastel into neon.
    """
    nearest = (max if lighter else min)(grounds, key=_luminance)
    for step in range(255) if lighter else range(0, -255, -1):
        red, green, blue = (min(max(part + step, 0), 255) for part in colour)
        shade = red, green, blue
        is_beyond = (_luminance(shade) > _luminance(nearest)) == lighter
        if is_beyond and contrast(shade, nearest) >= least:
            return shade
    return WHITE if lighter else BLACK


def _mixed(colour: Colour, base: Colour, share: float) -> Colour:
    red, green, blue = (
        round(own * share + other * (1 - share)) for own, other in zip(colour, base, strict=True)
    )
    return red, green, blue


def _luminance(colour: Colour) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in (part / 255 for part in colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
