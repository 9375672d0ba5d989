from puzzlemill.engine.hex.game import GAME
from puzzlemill.pipeline.drawing.hex import captions, text
from puzzlemill.wordlists.alphabet import alphabet_of_letters
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.hex.boards import plain_on


def test_the_threats_that_a_reason_names_cannot_all_be_blocked(dailies, english):
    for row in dailies[1][1] + dailies[2][1]:
        solved = GAME.solver.solve(row.board, english, GAME.recipe, {})
        plain, state = plain_on(row.board, english)
        for step in solved.line[:-2]:
            state = plain.play(state, plain.read(step.tiles, state)[0])
        threats = sum(1 << plain.read(threat.tiles, state)[0] for threat in solved.threats)
        assert not threats & ~(state.other.first & state.other.second)
        assert plain.is_lost(state, threats)
        assert solved.threats[0].word == row.line[-1]
        assert all(threat.word.upper() in solved.why for threat in solved.threats)


def test_the_terminal_paper_and_the_player_agree(dailies, english):
    for _, (row, *_) in dailies:
        solved = GAME.solver.solve(row.board, english, GAME.recipe, {"explain": True})
        played = GAME.presenter.play(row.board, english, GAME.recipe)
        assert (solved.difficulty, solved.effort) == (row.difficulty, row.effort)
        assert solved.why.startswith(row.answer.upper())
        assert solved.why in [reason.sentence for reason in played.reasons.values()]
        assert dict(text.sections(solved))["Why it wins"][0] == solved.why
        assert captions.afterword(solved)[0].text.startswith(solved.why)


def test_a_word_is_named_with_one_capital_for_each_tile():
    lexicon = Lexicon.of(["maß"], ["maß"], alphabet=alphabet_of_letters("amnoxß"))
    board = "xxxxx/xxxxx/mxxxx/axxxx/ßxxxx:B..../B..../...../...../.....:b"
    solved = GAME.solver.solve(board, lexicon, GAME.recipe, {"explain": True})
    assert solved.why.startswith("MAẞ is the only word")
    assert solved.explanation[-1] == "Blue joins top to bottom with MAẞ (a3 a4 a5)."


def test_a_win_that_is_no_puzzle_has_no_grade():
    board = "xxxxx/xxxxx/xxxxx/xxxxx/aaxxx:.B.../.B.../.B.../.B.../.....:b"
    solved = GAME.solver.solve(board, Lexicon.of(["a"], ["a"]), GAME.recipe, {})
    assert (solved.win_in, solved.difficulty, solved.effort, solved.why) == (1, None, None, None)
    assert captions.answers(solved) + captions.afterword(solved) == [("1. Blue", "A (a5)")]
