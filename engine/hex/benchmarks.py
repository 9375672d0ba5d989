"""What `bench` times. Boards are dealt by the standard recipe, with a fixed seed."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate
from time import thread_time
from zlib import crc32

from puzzlemill.engine.hex.board import COLOURS
from puzzlemill.engine.hex.bots.players import play_game
from puzzlemill.engine.hex.generate.letters import deal, draw_letters
from puzzlemill.engine.hex.generate.search import search
from puzzlemill.engine.hex.recipe import Recipe, read_recipe
from puzzlemill.engine.hex.solve.compiled.tracing import Rarity, dictionary_of
from puzzlemill.engine.hex.solve.grade import puzzle_row
from puzzlemill.engine.hex.solve.traced_board import OPENING, TracedBoard, Turn, trace_board
from puzzlemill.engine.kernels.streams import Stream, new_stream, start_stream, stream_key
from puzzlemill.engine.measurements import Benchmark, Work
from puzzlemill.engine.order import Order, standard_order, standard_recipe
from puzzlemill.wordlists.lexicon import Lexicon

Timed = Callable[[], Work]
_BOARDS = 100


def benchmarks() -> list[Benchmark]:
    recipe, order = read_recipe(standard_recipe("hex")), partial(standard_order, "hex", 9)
    by_size = [
        Benchmark(f"hex {job} {size}x{size}", partial(prepare, size, recipe))
        for job, prepare in (("moves", _moves), ("draw test", _draw_tests), ("hard bot", _games))
        for size in (9, 11)
    ]
    return [
        *by_size,
        Benchmark("hex generate 9x9", partial(_search, order(), 10)),
        Benchmark("hex generate 9x9 win-in-2", partial(_search, order(win_in=2), 20)),
        Benchmark("hex generate 9x9 win-in-3", partial(_search, order(win_in=3), 4)),
    ]


def _moves(size: int, recipe: Recipe, lexicon: Lexicon) -> Timed:
    boards = [traced.letters for traced in _dealt(size, recipe, lexicon)]
    dictionary = dictionary_of(lexicon)

    def run() -> Work:
        moves = sum(
            trace_board(size, letters, dictionary).known(Rarity.UNSHOWN) for letters in boards
        )
        return Work({"boards": len(boards), "moves": moves}, moves)

    return run


def _draw_tests(size: int, recipe: Recipe, lexicon: Lexicon) -> Timed:
    """Both sides' exact test, called from Python, on every position of the hard bot's games.

    Half the boards are letters as dealt, where games run long and the test is hardest.
    """
    bots, stream = dict.fromkeys(COLOURS, recipe.bots.hard), _stream("games")
    positions: list[tuple[TracedBoard, Turn]] = []
    letters = (draw_letters(size * size, recipe.bag, stream) for _ in range(_BOARDS))
    as_dealt = [trace_board(size, text, dictionary_of(lexicon)) for text in letters]
    for traced in _dealt(size, recipe, lexicon) + as_dealt:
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
    boards, bots = _dealt(size, recipe, lexicon), dict.fromkeys(COLOURS, recipe.bots.hard)

    def run() -> Work:
        stream = _stream("games")
        moves = [move for traced in boards for move in play_game(traced, bots, stream).moves]
        return Work({"games": len(boards), "words": len(moves)}, sum(moves))

    if boards:
        play_game(boards[0], bots, _stream("warm-up"))
    return run


def _search(order: Order, candidates: int, lexicon: Lexicon) -> Timed:
    search(order, lexicon, 1, range(0), None)
    dictionary_of(lexicon)

    def run() -> Work:
        puzzle_row.cache_clear()
        columns, rejections = search(order, lexicon, 1, range(candidates), None)
        boards = list(map(str, columns["board"]))
        counts = {"kept": len(boards), "deals": len(boards) + int(rejections.sum())}
        return Work(counts, crc32(f"{boards} {rejections.tolist()}".encode()))

    return run


def _dealt(size: int, recipe: Recipe, lexicon: Lexicon) -> list[TracedBoard]:
    dictionary, stream = dictionary_of(lexicon), _stream("boards")
    dealt = (deal(size, recipe, dictionary, stream) for _ in range(_BOARDS))
    return [traced for traced in dealt if traced]


def _stream(purpose: str) -> Stream:
    stream = new_stream()
    start_stream(stream, stream_key(1, "hex benchmark", purpose), 0)
    return stream
