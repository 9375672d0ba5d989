"""Each kernel against the plain checker on seeded boards, and the checker against brute force."""

import random
from collections import Counter
from functools import cache
from itertools import accumulate

import pytest

from puzzlemill.engine.hex.board import COLOURS, opponent
from puzzlemill.engine.hex.bots.players import play_game
from puzzlemill.engine.hex.checker.rules import members
from puzzlemill.engine.hex.game import GAME
from puzzlemill.engine.hex.recipe import MAX_DEPTH, MAX_WIDTH, Bot, read_recipe
from puzzlemill.engine.hex.solve.compiled import (
    evaluation,
    forcing,
    lookahead,
    moves,
    movesets,
    routes,
    shortlist,
    tiles,
    tracing,
)
from puzzlemill.engine.hex.solve.compiled.tracing import Rarity, TooRichError
from puzzlemill.engine.hex.solve.traced_board import OPENING
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.hex.boards import (
    ABC,
    crowded,
    dealt,
    kernels_on,
    plain_on,
    quick_and_slow,
    stream,
)

pytestmark = pytest.mark.kernels
RECIPE = read_recipe(GAME.recipe)


def random_game(traced, seed):
    """Each position of a game of random words, until none is left."""
    chooser, turn = random.Random(seed), OPENING
    while legal := traced.legal_moves(turn):
        yield turn
        turn = traced.after(turn, chooser.choice(legal))
    yield turn


@pytest.mark.parametrize("size", range(5, 12))
def test_moves_and_their_commonest_spellings(size, english):
    board = dealt(size, size)
    (traced, turn), (plain, state) = kernels_on(board, english), plain_on(board, english)
    for vocabulary, expected in enumerate((plain.everyday, plain.shown, state.legal)):
        known = traced.legal_moves(turn, Rarity(vocabulary))
        read = [plain.read(traced.path(move), state) for move in known]
        assert sorted(move for move, _ in read) == list(members(expected))
        assert [word for _, word in read] == list(map(traced.word, known))
    for move in traced.legal_moves(turn, Rarity.EVERYDAY):
        assert traced.word(move) in english.everyday_set
    assert GAME.solver.words_on(board, english) == sorted(set().union(*plain.spellings.values()))


@quick_and_slow("games, of_each_answer", (7, 40), (49, 300))
def test_the_draw_test_agrees_with_the_checker(games, of_each_answer, english):
    answers = Counter()
    for seed in range(games):
        traced, _ = kernels_on(dealt(5 + seed % 7, seed), english)
        for turn in random_game(traced, seed):
            plain, state = plain_on(traced.position(turn).text, english)
            for colour, side in (turn.mover, state.mover), (opponent(turn.mover), state.other):
                route = traced.route(turn, colour)
                assert (route is not None) == plain.can_connect(side, state.legal)
                assert (route == []) == side.joined
                answers[route is None] += 1
    assert min(answers[True], answers[False]) > of_each_answer


def assert_same_wins(board, lexicon, within):
    """Returns whether the mover needs exactly that many words."""
    (traced, turn), (plain, state) = kernels_on(board, lexicon), plain_on(board, lexicon)
    for vocabulary, known in (Rarity.EVERYDAY, plain.everyday), (Rarity.UNSHOWN, -1):
        wins = {frozenset(traced.path(move)) for move in traced.wins(turn, within, vocabulary)}
        assert wins == {plain.tiles[move] for move in plain.wins(state, within, known)}
    return bool(wins) and (within == 1 or not plain.can_win(state, within - 1))


@pytest.mark.parametrize(("within", "size"), [(1, 11), (2, 8)])
@pytest.mark.parametrize("boards", [3, pytest.param(10, marks=pytest.mark.slow)])
def test_forced_wins_in_real_games_agree_with_the_checker(within, size, boards, english):
    found = 0
    for seed in range(boards):
        traced, _ = kernels_on(dealt(size, seed), english)
        played = play_game(traced, dict.fromkeys(COLOURS, RECIPE.bots.easy), stream(seed)).moves
        for turn in accumulate(played[:-1], traced.after, initial=OPENING):
            found += assert_same_wins(traced.position(turn).text, english, within)
    assert found


@quick_and_slow("seeds, wins", (25, 1), (400, 5))
def test_wins_in_three_agree_with_the_checker(seeds, wins):
    boards = (crowded(5 + seed % 3, seed, COLOURS[seed % 2]).text for seed in range(seeds))
    in_play = (board for board in boards if not any(s.joined for s in plain_on(board, ABC)[1][:2]))
    assert sum(assert_same_wins(board, ABC, 3) for board in in_play) >= wins


@pytest.mark.parametrize("seeds", [12, pytest.param(80, marks=pytest.mark.slow)])
def test_the_checker_agrees_with_the_rules_played_out_in_full(seeds):
    """No pruning and no bit tricks: every line of play, and every combination of words."""
    seen = Counter()
    for seed in range(seeds):
        position = crowded(5, seed, "blue")
        plain, state = plain_on(position.text, ABC)
        blue, red = (frozenset(t for t in range(25) if position.owners[t] == o) for o in "BR")
        rules = BruteForce(plain)
        assert plain.can_connect(state.mover, state.legal) == rules.can_connect(blue, red)
        if not rules.joined(blue, 0) and not rules.joined(red, 1):
            for within in 1, 2, 3:
                wins = {m for m in rules.legal(blue | red) if rules.wins(blue, red, m, within)}
                assert {plain.tiles[move] for move in plain.wins(state, within)} == wins
                seen[within] += len(wins)
    assert 0 < seen[1] < seen[2] < seen[3]


class BruteForce:
    def __init__(self, plain):
        self.moves, self.neighbours = plain.tiles, plain.neighbours
        self.joined, self.wins = cache(self.joined), cache(self.wins)
        self.can_connect = cache(self.can_connect)

    def legal(self, taken):
        return [move for move in self.moves if not move & taken]

    def joined(self, own, axis):
        reached = [tile for tile in own if divmod(tile, 5)[axis] == 0]
        for tile in reached:
            reached += [t for t in self.neighbours[tile] if t in own and t not in reached]
        return any(divmod(tile, 5)[axis] == 4 for tile in reached)

    def can_connect(self, blue, red):
        onward = (self.can_connect(blue | move, red) for move in self.legal(blue | red))
        return self.joined(blue, 0) or any(onward)

    def wins(self, blue, red, move, within):
        blue |= move
        if self.joined(blue, 0):
            return True
        replies = self.legal(blue | red) if within > 1 else []
        return bool(replies) and all(
            not self.joined(red | reply, 1)
            and any(
                self.wins(blue, red | reply, m, within - 1) for m in self.legal(blue | red | reply)
            )
            for reply in replies
        )


def test_a_search_over_budget_refuses_rather_than_answers(english):
    traced, turn = kernels_on(dealt(9, 1, "aeiostrnl"), english)
    assert traced.route(turn, "blue")
    for ask in lambda: traced.route(turn, "blue"), lambda: traced.wins(turn, 3):
        traced.reset_budget(2 * traced.known(Rarity.UNSHOWN))
        with pytest.raises(TooRichError):
            ask()


@pytest.mark.parametrize("words", [[], ["b"], ["a"], ["a", "aa"]])
@pytest.mark.parametrize("size", [5, 11])
def test_the_deepest_searches_stay_within_their_arrays(size, words):
    traced, turn = kernels_on("a" * size * size, Lexicon.of(words, words))
    for widths in (MAX_WIDTH,), (2,) * MAX_DEPTH:
        game = play_game(traced, dict.fromkeys(COLOURS, Bot(False, 2, widths, 50)), stream(size))
        assert (game.result == "draw") == ("a" not in words)  # Hex itself has no draws
    assert (traced.route(turn, "red") is None) == ("a" not in words)


def test_no_kernel_is_compiled_twice(english):
    GAME.solver.solve(dealt(7, 1), english, GAME.recipe, {"explain": True})
    modules = forcing, evaluation, lookahead, moves, movesets, routes, shortlist, tiles, tracing
    kernels = [item for module in modules for item in vars(module).values()]
    ours = [k for k in kernels if hasattr(k, "py_func") and ".hex." in k.py_func.__module__]
    assert ours
    assert [kernel.__name__ for kernel in ours if len(kernel.signatures) > 1] == []
