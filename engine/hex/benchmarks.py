"""What `bench` times. Boards are dealt by the standard recipe, with a fixed seed."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate
from time import thread_time
from zlib import crc32

from puzzlemill.engine.hex.board import COLOURS
from puzzlemill.engine.hex.bots.players import play_game
from puzzlemill.engine.hex.generate.letters import deal, draw_letters, lay_out
from puzzlemill.engine.hex.generate.orders import Target
from puzzlemill.engine.hex.generate.search import search
from puzzlemill.engine.hex.recipe import Recipe
from puzzlemill.engine.hex.solve.compiled.tracing import Rarity, dictionary_of
from puzzlemill.engine.hex.solve.traced_board import OPENING, TracedBoard, Turn
from puzzlemill.engine.kernels.streams import Stream, new_stream, start_stream, stream_key
from puzzlemill.engine.measurements import Benchmark, Work
from puzzlemill.wordlists.lexicon import Lexicon

Timed = Callable[[], Work]
_BOARDS = 100


def benchmarks(recipe: Recipe) -> list[Benchmark]:
    by_size = [
        Benchmark(f"hex {job} {size}x{size}", partial(prepare, size, recipe))
        for job, prepare in (("moves", _moves), ("draw test", _draw_tests), ("hard bot", _games))
        for size in (9, 11)
    ]
    return [
        *by_size,
        Benchmark("hex generate 9x9", partial(_search, Target(9, None, recipe), 10)),
        Benchmark("hex generate 9x9 win-in-2", partial(_search, Target(9, 2, recipe), 20)),
        Benchmark("hex generate 9x9 win-in-3", partial(_search, Target(9, 3, recipe), 4)),
    ]


def _moves(size: int, recipe: Recipe, lexicon: Lexicon) -> Timed:
    boards, dictionary = [t.letters for t in _tables(size, recipe, lexicon)], dictionary_of(lexicon)

    def run() -> Work:
        moves = sum(lay_out(size, letters, dictionary).known(Rarity.UNSHOWN) for letters in boards)
        return Work({"boards": len(boards), "moves": moves}, moves)

    return run


def _draw_tests(size: int, recipe: Recipe, lexicon: Lexicon) -> Timed:
    """Both sides' exact test, called from Python, on every position of the hard bot's games.

    Half the boards are letters as dealt, where games run long and the test is hardest.
    """
    bots, stream = dict.fromkeys(COLOURS, recipe.bots["hard"]), _stream("games")
    positions: list[tuple[TracedBoard, Turn]] = []
    letters = (draw_letters(size * size, recipe.deal.bag, stream) for _ in range(_BOARDS))
    as_dealt = [lay_out(size, text, dictionary_of(lexicon)) for text in letters]
    for traced in _tables(size, recipe, lexicon) + as_dealt:
        moves = play_game(traced, bots, stream).moves
        positions += [(traced, turn) for turn in accumulate(moves, traced.after, initial=OPENING)]

    def run() -> Work:
        seconds, routes = [], 0
        for traced, turn in positions:
            traced.reset_budget()
            start = thread_time()
            routes += sum(traced.route(turn, colour) is not None for colour in COLOURS)
            seconds.append(thread_time() - start)
        return Work({"positions": len(positions)}, routes, seconds)

    return run


def _games(size: int, recipe: Recipe, lexicon: Lexicon) -> Timed:
    tables, bots = _tables(size, recipe, lexicon), dict.fromkeys(COLOURS, recipe.bots["hard"])

    def run() -> Work:
        stream = _stream("games")
        moves = [move for traced in tables for move in play_game(traced, bots, stream).moves]
        return Work({"games": len(tables), "words": len(moves)}, sum(moves))

    if tables:
        play_game(tables[0], bots, _stream("warm-up"))
    return run


def _search(target: Target, candidates: int, lexicon: Lexicon) -> Timed:
    search(target, lexicon, 1, range(0), None)
    dictionary_of(lexicon)

    def run() -> Work:
        columns, rejections = search(target, lexicon, 1, range(candidates), None)
        boards = list(map(str, columns["board"]))
        counts = {"kept": len(boards), "deals": len(boards) + int(rejections.sum())}
        return Work(counts, crc32(f"{boards} {rejections.tolist()}".encode()))

    return run


def _tables(size: int, recipe: Recipe, lexicon: Lexicon) -> list[TracedBoard]:
    dictionary, stream = dictionary_of(lexicon), _stream("boards")
    dealt = (deal(size, recipe.deal, dictionary, stream) for _ in range(_BOARDS))
    return [traced for traced in dealt if traced]


def _stream(purpose: str) -> Stream:
    stream = new_stream()
    start_stream(stream, stream_key(1, "hex benchmark", purpose), 0)
    return stream
