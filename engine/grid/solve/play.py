"""What players and editors are shown of a board."""

from puzzlemill.engine.grid.board import size_of
from puzzlemill.engine.grid.recipe import read_recipe
from puzzlemill.engine.grid.records import GridPlay, GridRow
from puzzlemill.engine.order import RecipeTable
from puzzlemill.wordlists.lexicon import Lexicon

FEATURED_WORDS = 3


def play(board: str, lexicon: Lexicon, recipe: RecipeTable) -> GridPlay:
    # Imported here so that a calendar can read featured words without loading Numba.
    from puzzlemill.engine.grid.bots.players import computer_rounds
    from puzzlemill.engine.grid.solve.solver import contents_of

    size, contents, settings = size_of(board), contents_of(board, lexicon), read_recipe(recipe)
    return GridPlay(
        board=board,
        size=size,
        words=contents.words,
        everyday=contents.everyday,
        computer=computer_rounds(board, contents.words, lexicon, settings),
        seconds=settings.rules(size).seconds,
    )


def featured_words(row: GridRow) -> list[str]:
    """The longest few everyday words."""
    return sorted(row.everyday_words, key=len, reverse=True)[:FEATURED_WORDS]
