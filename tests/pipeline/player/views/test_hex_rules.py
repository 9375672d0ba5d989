"""The browser's Hexwords rules, computer and links, run in a page."""

import json
from itertools import accumulate
from pathlib import Path

import pytest

from puzzlemill.engine.hex.board import COLOURS, move_key
from puzzlemill.engine.hex.bots.players import choose_move, play_game
from puzzlemill.engine.hex.game import GAME
from puzzlemill.engine.hex.recipe import LEVELS, Bot, read_recipe
from puzzlemill.engine.kernels.streams import random_below
from puzzlemill.engine.records import as_json
from puzzlemill.wordlists.builtin.sources import data_text
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.hex.boards import ABC, crowded, kernels_on, stream
from tests.lexicons import builtin_lexicon
from tests.pipeline.player.views.hex_player import STRIPES, board_data

pytestmark = pytest.mark.browser

FIXTURES = Path(__file__).parents[3] / "fixtures"
RULES = json.loads((FIXTURES / "hex-rules.json").read_text())
POSITIONS = [json.loads(line) for line in (FIXTURES / "hex-positions.jsonl").open()]

PRELUDE = """async () => {
  const files = ["rules/board", "rules/field", "rules/link", "rules/moves", "rules/position",
    "rules/witness", "computer/levels"];
  for (const file of files) Object.assign(window, await siteModule(`views/hex/${file}.js`));
  window.fieldOf = (game, moves) => new Field(game.board, moves, game.owners);
  window.prospectsOf = (field) =>
    Object.fromEntries(SIDES.map((side) => [side, findWitness(field, side) !== null]));
  window.statusOf = (game, data) => {
    const outcome = outcomeOnBoard(game, prospectsOf(fieldOf(game, findMoves(game.board, data))));
    return outcome ? (outcome.winner ?? "draw") : "open";
  };
  window.seeded = (seed) => () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}"""


@pytest.fixture
def run(page, playtest):
    """Runs a function of some JSON, with the rules in scope and the clock stopped."""
    page.goto(f"{playtest(board_data(STRIPES)).partition('#')[0]}#/no-page")
    page.evaluate(PRELUDE)
    return lambda script, data: page.evaluate(f"(t) => ({script})(JSON.parse(t))", json.dumps(data))


@pytest.fixture(scope="module")
def enable():
    """Each fixture position's play data under ENABLE1. Words of up to five letters are everyday."""
    words = [*data_text("enable1.txt").split(), "a", "i"]
    lexicon = Lexicon.of(words, [])
    boards = []
    for position in POSITIONS:
        found = list(GAME.solver.words_on(position["board"], lexicon))
        boards.append(
            board_data(position["board"], found, everyday=[w for w in found if len(w) < 6])
        )
    return boards


def deals_of(cases):
    return [
        {**board_data(case["board"], RULES["words"]), "path": case.get("path")} for case in cases
    ]


def test_neighbours(run):
    found = run(
        """(cases) => cases.map(({ size, tile }) =>
          new Board(Array(size).fill("a".repeat(size)).join("/")).neighbours[tile])""",
        RULES["neighbours"],
    )
    assert [sorted(tiles) for tiles in found] == [c["neighbours"] for c in RULES["neighbours"]]


def test_moves(run):
    found = run(
        """(boards) => boards.map((data) => {
          const game = new Position(data);
          if (game.refusal(data.path)) return null;
          game.play(data.path);
          const owners = game.owners.map((side) => side?.[0].toUpperCase() ?? ".").join("");
          return [owners, game.mover[0], statusOf(game, data)];
        })""",
        deals_of(RULES["moves"]),
    )
    for case, result in zip(RULES["moves"], found, strict=True):
        after = case["legal"] and [*case["after"].replace("/", "").split(":")[1:], case["status"]]
        assert result == (after or None), case["name"]


def test_statuses_and_time_outs(run):
    script = """(boards) => boards.map((data) => {
      const game = new Position(data);
      const can = prospectsOf(fieldOf(game, findMoves(game.board, data)));
      const result = winnerOnTime(game.mover, can) ?? "draw";
      return { status: statusOf(game, data), blue_can_connect: can.blue,
        red_can_connect: can.red, result };
    })"""
    cases = RULES["positions"] + RULES["timeouts"]
    for case, result in zip(cases, run(script, deals_of(cases)), strict=True):
        assert case | {key: result[key] for key in result if key in case} == case


def test_the_draw_test_is_exact_and_its_witness_wins(run, enable):
    found = run(
        """(boards) => boards.map((data) => SIDES.map((side) => {
          const game = new Position(data);
          const witness = findWitness(fieldOf(game, findMoves(game.board, data)), side);
          for (const { path } of witness ?? []) {
            if (game.refusal(path)) return "illegal";
            game.mover = side;
            game.play(path);
          }
          return witness !== null && (game.winner === side || "falls short");
        }))""",
        enable,
    )
    assert found == [[p["blue_can_connect"], p["red_can_connect"]] for p in POSITIONS]


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_makes_the_engines_choice(run, level):
    """In each open fixture position, and all through some games from the opening."""
    lexicon = builtin_lexicon("hex")
    bot, boards = read_recipe(GAME.recipe).bots[level], [p["board"] for p in POSITIONS]
    for board in boards[::15]:
        traced, turn = kernels_on(board.split(":")[0], lexicon)
        moves = play_game(traced, dict.fromkeys(COLOURS, bot), stream(board)).moves
        boards += [traced.position(t).text for t in accumulate(moves, traced.after, initial=turn)]
    assert_same_choices(run, bot, boards, lexicon)


def test_another_recipes_bot_makes_the_engines_choice(run):
    bot = Bot(everyday_only=True, foresight=3, widths=(3, 2, 2, 2), noise=50)
    boards = [crowded(5 + seed % 3, seed, COLOURS[seed % 2]).text for seed in range(150)]
    assert_same_choices(run, bot, boards, ABC)


def assert_same_choices(run, bot, boards, lexicon):
    cases, expected = [], []
    for board in boards:
        traced, turn = kernels_on(board, lexicon)
        if traced.status(turn) == "open":
            move = choose_move(traced, turn, bot, stream(board))
            expected.append(None if move is None else move_key(traced.path(move)))
            words, source = GAME.solver.words_on(board, lexicon), stream(board)
            everyday = [word for word in words if word in lexicon.everyday_set]
            unshown = [word for word in words if word in lexicon.unshown_set]
            draws = [random_below(source, 2**32) / 2**32 for _ in range(1_000)]
            cases.append([board_data(board, words, everyday=everyday, unshown=unshown), draws])
    chosen = run(
        """([bot, cases]) => cases.map(([data, draws]) => {
          const game = new Position(data);
          const field = fieldOf(game, findMoves(game.board, data));
          const move = chooseMove(bot, field, game.mover, () => draws.shift());
          return move && tileSetKey(move.path);
        })""",
        [as_json(bot), cases],
    )
    assert len(expected) > 50
    assert chosen == expected


def test_a_computer_out_of_time_still_moves_and_looks_no_further(run, enable):
    """Here the clock moves on 100 ms each time that it is read."""
    biggest = max(enable, key=lambda each: each["size"])
    legal, elapsed = run(
        """(data) => {
          const game = new Position(data);
          const [field, stopped] = [fieldOf(game, findMoves(game.board, data)), performance.now];
          let now = 0;
          performance.now = () => (now += 100);
          const move = chooseMove(data.bots.hard, field, game.mover, seeded(1));
          performance.now = stopped;
          return [!game.refusal(move.path), now];
        }""",
        {**biggest, "board": biggest["board"].split(":")[0]},
    )
    assert legal
    assert 600 < elapsed < 2_000


def test_each_level_keeps_to_the_words_that_it_knows(run):
    """The only word wins at once, and can be spelt from either end."""
    board, words = "sxxxx/txxxx/rxxxx/axxxx/pxxxx", ["parts", "strap"]
    boards = [
        board_data(board, words, everyday=["strap"], unshown=["parts"]),
        board_data(board, words, everyday=[], unshown=["strap"]),
        board_data(board, words, everyday=[], unshown=words),
    ]
    played = run(
        """(boards) => boards.map((data) => ["easy", "medium", "hard"].map((level) => {
          const game = new Position(data);
          const field = fieldOf(game, findMoves(game.board, data));
          const move = chooseMove(data.bots[level], field, "blue", seeded(1));
          return move && game.board.spell(move.path);
        }))""",
        boards,
    )
    assert played == [["strap"] * 3, [None, "parts", "parts"], [None] * 3]


def test_a_link_holds_only_a_legal_game(run):
    cases = [
        ("", []),
        ("a1xx.d1ww", ["cat", "dog"]),
        ("a1xx.resign", ["cat"]),
        ("a1xx.a1ww", None),  # a tile used twice
        ("a1x", None),  # not a word
        ("a1u", None),  # off the board
        ("h1", None),
        ("a08", None),
        ("a1xx.", None),
        ("resign.a1xx", None),
        ("a1xx.d1ww.a4xx.b7ww.a7.g1", None),  # a word after the win
        ("a1xx.d1ww.a4xx.b7ww.a7.resign", None),
        ("<img src=x>", None),
        ("__proto__", None),
    ]
    script = "([data, text]) => decodeGame(data, text)?.position.turns.map((t) => t.word) ?? null"
    assert [(text, run(script, [board_data(STRIPES), text])) for text, _ in cases] == cases


def test_a_mangled_link_is_refused_or_is_exactly_some_legal_game(run, enable):
    biggest = max(enable, key=lambda each: each["size"])
    tally = run(
        """(data) => {
          const random = seeded(7);
          const pick = (items) => items[Math.floor(random() * items.length)];
          const moves = findMoves(new Board(data.board), data);
          const tally = { kept: 0, refused: 0, wrong: [] };
          for (let round = 0; round < 400; round++) {
            const game = new Position(data);
            for (let word = round % 12; word > 0 && !game.winner; word--) {
              const { path } = pick(moves);
              if (!game.refusal(path)) game.play(path);
            }
            const text = encodeGame(game.board, game.paths, !game.winner && round % 5 === 0);
            const back = decodeGame(data, text)?.position.paths;
            if (JSON.stringify(back) !== JSON.stringify(game.paths)) tally.wrong.push(text);
            const at = Math.floor(random() * text.length);
            const junk = pick([..."abkl0129uvwxyz.%<\\n", "", "resign", "\\u{1f600}"]);
            const mangled = text.slice(0, at) + junk + text.slice(at + (round % 3));
            const read = decodeGame(data, mangled);
            tally[read ? "kept" : "refused"]++;
            const again = read && encodeGame(game.board, read.position.paths, read.resigned);
            if (read && again !== mangled) tally.wrong.push(mangled);
          }
          return tally;
        }""",
        {**biggest, "board": biggest["board"].split(":")[0]},
    )
    assert tally["wrong"] == []
    assert min(tally["kept"], tally["refused"]) > 0
