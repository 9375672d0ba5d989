"""The sizes and levels that can be searched for, and how quickly each gives boards."""

from typing import NamedTuple


class Pace(NamedTuple):
    """How a preset's search goes with the built-in lists and the standard recipe."""

    grids: float
    """Tried for each board."""
    boards: int
    """Found in about half a second."""


PRESETS = {
    (4, "easy"): Pace(1.03, 20_000),
    (4, "medium"): Pace(105, 4_000),
    (5, "easy"): Pace(1.06, 20_000),
    (5, "medium"): Pace(35, 5_000),
    (5, "hard"): Pace(5_600, 200),
    (6, "easy"): Pace(1.02, 4_000),
    (6, "medium"): Pace(17, 3_000),
    (6, "hard"): Pace(15_000, 40),
    (7, "easy"): Pace(1.05, 200),
    (7, "medium"): Pace(6, 1_500),
    (7, "hard"): Pace(3_500, 120),
    (8, "easy"): Pace(1.2, 120),
    (8, "medium"): Pace(2.2, 1_500),
    (8, "hard"): Pace(1_700, 120),
}
DIRECTED_PACES = {
    5: Pace(280, 3_000),
    6: Pace(550, 1_200),
    7: Pace(200, 2_000),
    8: Pace(130, 1_500),
}
