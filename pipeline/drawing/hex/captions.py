"""The words that go with a Hexwords position on paper."""

from puzzlemill.engine.hex.board import opponent
from puzzlemill.engine.hex.records import HexSolved
from puzzlemill.engine.hex.solve.explain import EDGES, placed
from puzzlemill.pipeline.drawing.captions import Caption
from puzzlemill.wordlists.wording import counted

_LOOKS = {"blue": "Blue (dark tiles, solid sides)", "red": "Red (ringed tiles, dashed sides)"}

LISTS_WORDS = False
EXAMPLE = "hovie/otneb/freie/oaisn/ibrii:...../...RR/..RBB/...BB/...B.:b"
HOW_TO_PLAY = (
    "Two sides take turns. A move spells a word along free tiles that touch, anywhere on the "
    f"board, and claims those tiles. {_LOOKS['blue']} wins with a chain of tiles from "
    f"{EDGES['blue']}, and {_LOOKS['red']} with one from {EDGES['red']}.",
    "A puzzle is a game in progress. Find the one move that wins in time against every defence. "
    "You need only everyday words, but the other side may use any. A tile is named by the letter "
    "above its slanting column and the number of its row.",
)


def rules(_solved: HexSolved) -> str:
    return "A move spells a word along free tiles that touch, and claims them."


def goals(solved: HexSolved) -> list[Caption]:
    if not (mover := solved.to_move) or not solved.win_in:
        sides = ", and ".join(f"{_LOOKS[side]} {EDGES[side]}" for side in _LOOKS)
        return [Caption("For two players.", f"The first to join wins: {sides}. Blue starts.")]
    goal = f"{_LOOKS[mover]} to move. Join {EDGES[mover]} in {counted(solved.win_in, 'word')}"
    defence = f", whatever {opponent(mover).title()} plays in between" if solved.win_in > 1 else ""
    return [Caption("", f"{goal}{defence}.")]


def answers(solved: HexSolved) -> list[Caption]:
    return [
        Caption(f"{turn}. {word.side.title()}", placed(word, solved))
        for turn, word in enumerate(solved.line, 1)
    ]


def afterword(solved: HexSolved) -> list[Caption]:
    is_defended = len(solved.line) > 1
    note = " Only this first move wins, and every other defence loses too." * is_defended
    return [Caption("Why:", solved.why + note)] if solved.why else []


def worked(solved: HexSolved) -> list[Caption]:
    return [*goals(solved), *answers(solved), *afterword(solved)]
