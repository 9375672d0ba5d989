"""The figures that the games' makers published, from published.toml."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any


@dataclass(frozen=True)
class Figure:
    """One published number. published.toml explains the fields."""

    game: str
    name: str
    preset: str
    label: str
    group: str
    value: float
    relation: str = ""
    unit: str = ""
    decimals: int = 0
    sample: int | None = None
    is_sample_assumed: bool = False
    step: float = 0.0
    tolerance: float = 0.0
    calibrated: str = ""
    cause: str = ""

    @property
    def is_exact(self) -> bool:
        return not (self.sample or self.tolerance)


@cache
def _document() -> dict[str, Any]:
    path = files("puzzlemill.pipeline.report.figures") / "published.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def groups() -> dict[str, str]:
    """The scoreboard's rows: a title for each group of figures."""
    return dict(_document()["groups"])


def gap_rows() -> dict[str, list[str]]:
    """The rows of the chart of gaps: each has a group, and perhaps one figure's name within it."""
    return dict(_document()["gap-rows"])


def assumed_samples() -> dict[str, int]:
    """Boards behind each figure whose sample is `assumed`, by board shape."""
    return dict(_document()["assumed"]["samples"])


def assumption() -> str:
    """What the report says of those samples, with `{samples}` where they go."""
    return str(_document()["assumed"]["note"])


@cache
def published_figures() -> tuple[Figure, ...]:
    return tuple(
        figure
        for game, entries in _document()["figures"].items()
        for name, entry in entries.items()
        for figure in _figures(game, name, entry)
    )


def published_value(game: str, name: str) -> float:
    """That of a figure with no presets."""
    return next(f.value for f in published_figures() if (f.game, f.name) == (game, name))


def _figures(game: str, name: str, entry: dict[str, Any]) -> Iterator[Figure]:
    fields = dict(entry)
    values, fixed = fields.pop("values"), fields.pop("fixed", {})
    percent, causes = fields.pop("tolerance-percent", 0), fields.pop("causes", {})
    for preset, value in values.items():
        own = {"tolerance": value * percent / 100} if percent else {}
        if fields.get("sample") == "assumed":
            own |= {"sample": assumed_samples()[preset.split()[0]], "is_sample_assumed": True}
        cause = " ".join(causes.get(preset, "").split())
        yield Figure(game, name, preset, value=value, cause=cause, **fields | own)
    for preset, value in fixed.items():
        shown = {key: fields[key] for key in ("label", "unit", "decimals", "step")}
        yield Figure(game, name, preset, group="fixed", value=value, **shown)
