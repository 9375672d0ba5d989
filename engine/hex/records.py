"""What a Hexwords bank stores, and why a search throws a board away."""

from enum import StrEnum

from puzzlemill.engine.records import Column

COLUMNS = (
    Column("win_in", "int", "The words that a puzzle's winner needs; null for an opening board"),
    Column("to_move", "text", "blue or red"),
    Column("free_tiles", "int", "Tiles that nobody owns"),
    Column("moves", "int", "Sets of free tiles that spell a word"),
    Column("everyday_moves", "int", "Those that spell an everyday word"),
    Column("longest_word", "text", "The longest playable everyday word; the first, if several"),
    Column("games", "int", "Games of the hard bot against itself"),
    Column("blue_wins", "int", "Those that Blue won"),
    Column("red_wins", "int", "Those that Red won"),
    Column("draws", "int", "Those that were drawn"),
    Column("margin", "float", "Blue's share of the games less Red's, in points"),
    Column("record", "text list", "Each game: its result, then the tiles of each word"),
    Column("answer", "text", "A puzzle's first word"),
    Column("line", "text list", "Its solution against the most stubborn defence"),
    Column("tree", "text", "Its whole solution tree, as JSON"),
)


class Rejection(StrEnum):
    DEAD_TILES = "dead_tiles"
    TOO_RICH = "too_rich"
    QUICK_WIN = "quick_win"
    WIN_IN_THREE = "win_in_three"
    LOPSIDED = "lopsided"
    UNBALANCED = "unbalanced"
    DRAWISH = "drawish"
    NO_FORCED_WIN = "no_forced_win"
    SEVERAL_ANSWERS = "several_answers"
    SHORT_ANSWER = "short_answer"
    UNSHOWN_DEFENCE = "unshown_defence"


REJECTIONS: dict[str, str] = {
    Rejection.DEAD_TILES: "redrawing left a tile in no word, or a forbidden word",
    Rejection.TOO_RICH: "it has too many words to search",
    Rejection.QUICK_WIN: "a side can force a win within two words",
    Rejection.WIN_IN_THREE: "Blue can force a win in three words",
    Rejection.LOPSIDED: "one side's routes are far better than the other's",
    Rejection.UNBALANCED: "one side wins too many of the games",
    Rejection.DRAWISH: "too many of the games are drawn",
    Rejection.NO_FORCED_WIN: "no position has a forced win of that length in everyday words",
    Rejection.SEVERAL_ANSWERS: "more than one first move wins",
    Rejection.SHORT_ANSWER: "the answer is too short a word",
    Rejection.UNSHOWN_DEFENCE: "the defence needs a word that is never shown",
}
