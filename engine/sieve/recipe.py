"""The keys of a recipe and their limits. `recipe.toml` says what each one does."""

from typing import Annotated, Literal, NamedTuple

from msgspec.structs import asdict

from puzzlemill.engine.order import RecipeTable
from puzzlemill.engine.records import about
from puzzlemill.engine.schema import Schema, SchemaError, between, checked, unknown_key
from puzzlemill.engine.sieve.board import LEVEL_SIZES, hidden_lengths


class Level(Schema, frozen=True):
    word_tries: Annotated[int, between(1, 1_000)]
    filler: Literal["frequency", "decoy"]
    fills_per_layout: Annotated[int, between(1, 1_000)]
    clues: dict[str, Annotated[tuple[int, int], about("[shortest, longest]")]]

    def clue_range(self, size: int) -> tuple[int, int]:
        return self.clues[f"{size}x{size}"]


_Weight = Annotated[int, between(0, 1_000_000)]


class Effort(Schema, frozen=True):
    """In thousandths. The defaults are here because a bank's stored recipe may lack the table."""

    open_cell: _Weight = 500
    reading: _Weight = 250
    agreed_step: _Weight = 8_000
    what_if: _Weight = 25_000
    forced_step: _Weight = 4_000


class Weights(NamedTuple):
    """`Effort`, in a form that kernels take."""

    open_cell: int
    reading: int
    agreed_step: int
    what_if: int
    forced_step: int


STANDARD_EFFORT = Effort()


class Recipe(Schema, frozen=True):
    easy: Level
    medium: Level
    hard: Level
    effort: Effort = STANDARD_EFFORT

    @property
    def weights(self) -> Weights:
        return Weights(**asdict(self.effort))

    def __post_init__(self) -> None:
        for difficulty, sizes in LEVEL_SIZES.items():
            try:
                _check_clues(self.level(difficulty), sizes)
            except SchemaError as error:
                raise error.under(difficulty, "clues") from None

    def level(self, difficulty: str) -> Level:
        return {"easy": self.easy, "medium": self.medium, "hard": self.hard}[difficulty]


def read_recipe(table: RecipeTable) -> Recipe:
    return checked(table, Recipe)


def _check_clues(level: Level, sizes: range) -> None:
    """A level has a range of clues for each of its sizes, and for no other."""
    allowed = {f"{size}x{size}": hidden_lengths(size) for size in sizes}
    if unknown := level.clues.keys() - allowed.keys():
        raise unknown_key(min(unknown), list(allowed))
    for key, lengths in allowed.items():
        if key not in level.clues:
            raise SchemaError((key,), "is missing.")
        shortest, longest = level.clues[key]
        if not lengths[0] <= shortest <= longest <= lengths[-1]:
            raise SchemaError(
                (key,),
                f"must be [shortest, longest], each from {lengths[0]} to {lengths[-1]}, "
                f"not [{shortest}, {longest}].",
            )
