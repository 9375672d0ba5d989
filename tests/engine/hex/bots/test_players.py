import pytest

from puzzlemill.engine.hex.board import COLOURS
from puzzlemill.engine.hex.bots.players import choose_move, play_game
from puzzlemill.engine.hex.game import GAME
from puzzlemill.engine.hex.generate.letters import deal
from puzzlemill.engine.hex.recipe import LEVELS, read_recipe
from puzzlemill.engine.hex.solve.compiled.tracing import dictionary_of
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.hex.boards import kernels_on, stream

RECIPE = read_recipe(GAME.recipe)


@pytest.mark.parametrize("level", LEVELS)
def test_bots_keep_to_their_vocabulary(level, made_up):
    lexicon = Lexicon.of(made_up.words, made_up.everyday, made_up.words[::3])
    dealer, played = stream("vocabulary"), set()
    for _ in range(10):
        traced = deal(7, RECIPE, dictionary_of(lexicon), dealer)
        game = play_game(traced, dict.fromkeys(COLOURS, RECIPE.bots[level]), dealer)
        played.update(map(traced.word, game.moves))
    assert not played & lexicon.unshown_set
    assert (played <= lexicon.everyday_set) == (level == "easy")


@pytest.mark.parametrize("level", LEVELS)
def test_bots_take_a_win_and_block_a_loss(level):
    lexicon = Lexicon.of(*[["a", "at", "cat"]] * 2)
    for mover in "br":
        board = f"xxxat/catxx/axxxx/xxxat/xxcat:B..../B..../...../B..../B....:{mover}"
        traced, turn = kernels_on(board, lexicon)
        for seed in range(20):
            assert 10 in traced.path(choose_move(traced, turn, RECIPE.bots[level], stream(seed)))


def test_the_hard_bot_solves_puzzles(puzzles, made_up):
    for row in puzzles[2]:
        traced, turn = kernels_on(row.board, made_up)
        assert traced.word(choose_move(traced, turn, RECIPE.bots.hard, stream())) == row.answer


def test_a_bot_that_knows_no_playable_word_runs_out_of_time():
    bots = {"blue": RECIPE.bots.easy, "red": RECIPE.bots.hard}
    lexicon = Lexicon.of(["a"], [])
    assert play_game(kernels_on("a" * 25, lexicon)[0], bots, stream()) == ("red", [])
    assert play_game(kernels_on("axxxx" * 5, lexicon)[0], bots, stream()) == ("draw", [])
