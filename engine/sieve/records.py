"""Word Sieve's bank row, solve result and board for play."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Struct, defstruct

from puzzlemill.engine.records import Play, Row, Solved, about

SOLUTION = about("The cells that stay (1) and go (0), row by row")
WORDS = about("The hidden words, rows then columns")


class Measures(Struct, frozen=True, kw_only=True):
    """What is measured on a board that has a level. The kernels count them in this order."""

    filler: Annotated[float, about("The share of cells that are crossed out")]
    readings_per_line: Annotated[float, about("Everyday readings of the average line")]
    only_word_lines: Annotated[int, about("Lines with one everyday reading on the blank board")]
    different_word: Annotated[
        float, about("The share of lines that could spell another everyday word")
    ]
    own_word_two_ways: Annotated[
        float, about("The share of lines that spell their word in two ways")
    ]
    cells_before_stuck: Annotated[int, about("Cells decided when only-word lines first run out")]
    cells_before_what_if: Annotated[int, about("Cells decided when both line rules first run out")]
    agreed_steps: Annotated[int, about("Agreed-letter steps, taking the first on offer each time")]
    what_ifs: Annotated[int, about("What-ifs, taking the first on offer each time")]
    forced_steps: Annotated[int | None, about("Forced steps in the first what-if")]
    effort: Annotated[
        float, about("The work of the explained solve, to order boards within a grade")
    ]


class _UnmeasuredRow(Row, frozen=True, kw_only=True):
    solution: Annotated[str, SOLUTION]
    words: Annotated[list[str], WORDS]
    layouts: Annotated[int | None, about("Attempts to lay words for this board")] = None
    laid: Annotated[int | None, about("The attempts to lay words that worked")] = None


# A Struct cannot inherit fields from two others, so at run time the measures are copied in.
if TYPE_CHECKING:

    class SieveRow(_UnmeasuredRow, Measures, frozen=True, kw_only=True): ...

else:
    SieveRow = defstruct(
        "SieveRow",
        Measures.__annotations__.items(),
        bases=(_UnmeasuredRow,),
        module=__name__,
        kw_only=True,
    )


Technique = Literal["mistake", "only-word", "agreed", "what-if", "dead", "search"]


class Supposition(Struct, frozen=True, kw_only=True):
    cell: int
    keep: bool


class Step(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A step of an explanation. docs/sieve-explanations.md describes its fields."""

    technique: Technique
    line: int | None
    keep: list[int]
    cross: list[int]
    words: list[str | None]
    rivals: list[str | None]
    suppose: Supposition | None = None
    forced: "list[Step] | None" = None
    sentences: list[str] | None = None
    """A forced step has none: its what-if speaks for it."""


class Answer(Struct, frozen=True, kw_only=True):
    solution: str
    words: list[str]
    """With stars for a word that is never shown."""


class SieveSolved(Solved, frozen=True, kw_only=True):
    solutions: int
    """0, 1, or 2 for two or more."""
    solution: str | None
    difficulty: str | None
    reason: str | None
    """Why it has no difficulty."""
    words: list[str] | None
    effort: float | None
    measures: Measures | None
    unreadable_line: int | None
    examples: list[Answer]
    differences: list[int]
    """Two of several solutions, and the cells in which they differ."""
    steps: list[Step] | None = None
    """The solve that effort counts."""
    explanation: list[Step] | None = None
    """The solve that people are shown."""


class Reading(Struct, frozen=True, kw_only=True, array_like=True):
    cells: int
    """Bit i is set if the line's i-th cell stays."""
    word: str | None
    """None if it is never shown."""
    everyday: int
    """1 or 0."""


class SievePlay(Play, frozen=True, kw_only=True):
    solution: str
    words: list[str]
    readings: list[list[Reading]]
    """For each line, under the whole dictionary."""
