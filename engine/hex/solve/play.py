"""What editors and players are shown of a board."""

import msgspec

from puzzlemill.engine.hex.board import read_position
from puzzlemill.engine.hex.recipe import read_recipe
from puzzlemill.engine.hex.records import HexPlay, HexRow, Puzzle, Tree
from puzzlemill.engine.order import RecipeTable
from puzzlemill.wordlists.lexicon import Lexicon


def featured_words(row: HexRow) -> list[str]:
    """A puzzle's winning words, or an opening's longest."""
    if row.line:
        return list(dict.fromkeys(row.line[::2]))
    return [row.longest_word] if row.longest_word else []


def play(board: str, lexicon: Lexicon, recipe: RecipeTable) -> HexPlay:
    # Imported here, so that a calendar can ask for featured words without loading Numba.
    from puzzlemill.engine.hex.solve.compiled.tracing import dictionary_of
    from puzzlemill.engine.hex.solve.grade import grade
    from puzzlemill.engine.hex.solve.reasons import reasons
    from puzzlemill.engine.hex.solve.solver import words_on
    from puzzlemill.engine.hex.solve.traced_board import Turn, trace_board

    position, words, puzzle, why = read_position(board), words_on(board, lexicon), None, {}
    if not position.is_opening and (text := grade(board, lexicon, recipe)[1].tree):
        tree = msgspec.json.decode(text, type=Tree)
        puzzle = Puzzle(win_in=tree.left, tree=tree)
        traced = trace_board(position.size, position.letters, dictionary_of(lexicon))
        why = reasons(traced, Turn.of(position), tree)
    return HexPlay(
        board=position.text,
        size=position.size,
        words=words,
        everyday=[word for word in words if word in lexicon.everyday_set],
        unshown=[word for word in words if word in lexicon.unshown_set],
        puzzle=puzzle,
        bots=read_recipe(recipe).bots,
        reasons=why,
    )
