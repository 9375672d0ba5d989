"""Word Grid's bank row, solve result and board for play."""

from typing import Annotated

from puzzlemill.engine.records import Play, Row, Solved, about

Path = list[int]
"""The cells that spell a word, in order."""

Find = tuple[int, str]
"""The milliseconds since the round began, and the word found then."""

Rounds = dict[str, list[Find]]
"""Each computer level's finds, in the order that it makes them."""


class GridRow(Row, frozen=True, kw_only=True):
    words: Annotated[list[str], about("Every word that scores, sorted")]
    everyday_words: Annotated[list[str], about("The everyday words among them")]
    points: Annotated[int, about("The points for all the words")]
    word_count: Annotated[int, about("The number of words")]
    everyday_count: Annotated[int, about("The number of everyday words")]
    longest: Annotated[int, about("Letters in the longest everyday word")]
    longest_any: Annotated[int, about("Letters in the longest word, everyday or rare")]
    dead_tiles: Annotated[int, about("Tiles that are in no everyday word")]
    repeats: Annotated[int, about("The most tiles that show one letter")]
    shaken: Annotated[
        bool | None,
        about("Whether the board came from the cubes; not if themed or directed"),
    ] = None
    effort: Annotated[
        float | None, about("Higher with fewer everyday words; about 55 where Hard begins")
    ] = None


class GridSolved(Solved, frozen=True, kw_only=True):
    """docs/word-grid.md explains the fields."""

    rows: int
    columns: int
    words: list[str]
    everyday: list[str]
    unshown: list[str]
    points: int
    scoring: str
    longest: int
    dead_tiles: list[int]
    valid: bool | None
    reasons: list[str]
    difficulty: str | None
    paths: dict[str, Path] | None = None
    computer: Rounds | None = None


class GridPlay(Play, frozen=True, kw_only=True):
    words: list[str]
    everyday: list[str]
    computer: Rounds
    seconds: int
