"""Find them all: no clock, and every everyday word to find. So fewer words make an easier day."""

from dataclasses import replace

from puzzlemill.engine.grid.recipe import read_recipe
from puzzlemill.engine.grid.records import GridRow
from puzzlemill.engine.modes import Mode
from puzzlemill.engine.order import Options, Order, RecipeTable

HARD = 2


class FindAll(Mode[GridRow]):
    title = "find them all"

    def daily_order(self, usual: Order, rank: int) -> Order:
        fewest, most = _band(usual.recipe, usual.size, rank)
        options = {"min_everyday": fewest, "max_everyday": most, "no_dead_tiles": True}
        return replace(usual, difficulty=None, options=options)

    def effort(self, row: GridRow) -> float:
        return row.everyday_count

    def misfit(self, row: GridRow, recipe: RecipeTable, options: Options) -> str:
        _, most = _band(recipe, row.size, HARD)
        most = options.get("max_everyday", most) or row.everyday_count
        if row.dead_tiles and options.get("no_dead_tiles", True):
            return "a tile in no everyday word"
        return f"more than {most} everyday words" if row.everyday_count > most else ""


def _band(recipe: RecipeTable, size: int, rank: int) -> tuple[int, int]:
    """Everyday words. Each level adds a quarter of the fewest that a valid board has."""
    floor = read_recipe(recipe).rules(size).min_everyday
    step = max(floor // 4, 4)
    return floor + rank * step, floor + (rank + 1) * step - 1
