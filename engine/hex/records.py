"""Hexwords' records: a bank row, a solve result, a board for play, and their parts."""

from enum import Enum
from typing import Annotated

from msgspec import Struct

from puzzlemill.engine.hex.board import Colour, Path, Status
from puzzlemill.engine.hex.recipe import Bots
from puzzlemill.engine.records import Play, Row, Solved, about

WIN_INS = (1, 2, 3)


class HexRow(Row, frozen=True, kw_only=True):
    """Only an opening that a search kept has games, and only a puzzle has a solution."""

    win_in: Annotated[
        int | None, about("The words that a puzzle's winner needs; null for an opening board")
    ] = None
    to_move: Annotated[Colour, about("blue or red")]
    free_tiles: Annotated[int, about("Tiles that nobody owns")]
    moves: Annotated[int, about("Sets of free tiles that spell a word")]
    everyday_moves: Annotated[int, about("Those that spell an everyday word")]
    longest_word: Annotated[
        str | None, about("The longest playable everyday word; the first, if several")
    ]
    games: Annotated[int | None, about("Games of the hard bot against itself")] = None
    blue_wins: Annotated[int | None, about("Those that Blue won")] = None
    red_wins: Annotated[int | None, about("Those that Red won")] = None
    draws: Annotated[int | None, about("Those that were drawn")] = None
    margin: Annotated[float | None, about("Blue's share of the games less Red's, in points")] = None
    record: Annotated[
        list[str] | None, about("Each game: its result, then the tiles of each word")
    ] = None
    answer: Annotated[str | None, about("A puzzle's first word")] = None
    line: Annotated[list[str] | None, about("Its solution against a stubborn defence")] = None
    tree: Annotated[str | None, about("Its whole solution tree, as JSON")] = None
    effort: Annotated[
        float | None, about("How hard a puzzle is; null in a bank made before puzzles were graded")
    ] = None


class Rejection(Enum):
    """Why a board gets no row."""

    DEAD_TILES = "redrawing left a tile in no word, or a forbidden word"
    TOO_RICH = "it has too many words to search"
    QUICK_WIN = "a side can force a win within two words"
    WIN_IN_THREE = "Blue can force a win in three words"
    LOPSIDED = "one side's routes are far better than the other's"
    UNBALANCED = "one side wins too many of the games"
    DRAWISH = "too many of the games are drawn"
    NO_FORCED_WIN = "no position has a forced win of that length in everyday words"
    SEVERAL_ANSWERS = "more than one first move wins"
    SHORT_ANSWER = "the answer is too short a word"
    UNSHOWN_DEFENCE = "the defence needs a word that is never shown"
    GIVE_AWAY = "the one word that wins is too easy to find"


class Word(Struct, frozen=True, kw_only=True):
    word: str
    tiles: Path
    everyday: bool


class BestMove(Word, frozen=True, kw_only=True):
    wins: bool


class Step(Word, frozen=True, kw_only=True):
    side: Colour


class HexSolved(Solved, frozen=True, kw_only=True):
    """docs/hexwords.md explains each field, here and in the tree below."""

    status: Status
    to_move: Colour | None
    blue_can_connect: bool
    red_can_connect: bool
    blue_witness: list[Word] | None
    red_witness: list[Word] | None
    moves: int
    win_in: int | None
    searched: int
    best_moves: list[BestMove]
    line: list[Step]
    difficulty: str | None
    effort: float | None
    why: str | None
    threats: list[Word]
    explanation: list[str] | None = None

    def witness(self, colour: Colour) -> list[Word] | None:
        return self.blue_witness if colour == "blue" else self.red_witness


class Win(Struct, frozen=True, kw_only=True):
    """A move that wins in time. If it connects, it has no reply and no next node."""

    key: str
    reply: Path | None
    next: "Node | None"


class Refutation(Struct, frozen=True, kw_only=True):
    """Wrong moves, by key, and the reply that holds against them all."""

    reply: Path | None
    tries: list[str]


class Line(Struct, frozen=True, kw_only=True):
    """Defences to the first move, by key, and the everyday words that beat them all."""

    against: list[str]
    answer: Path
    finishers: list[Path]


class Node(Struct, frozen=True, kw_only=True):
    """A position in which the solver is to move, with `left` words to play."""

    left: int
    hint: Path | None
    wins: list[Win]
    refutations: list[Refutation]


class Tree(Node, frozen=True, kw_only=True):
    lines: list[Line]


class Reason(Struct, frozen=True, kw_only=True):
    """Why a solution works, and the words that the sentence points to."""

    sentence: str
    threats: list[Path]


class Puzzle(Struct, frozen=True, kw_only=True):
    win_in: int
    tree: Tree


class HexPlay(Play, frozen=True, kw_only=True):
    words: list[str]
    everyday: list[str]
    unshown: list[str]
    puzzle: Puzzle | None
    bots: Bots
    reasons: dict[str, Reason]
