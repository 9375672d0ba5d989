"""A Hexwords position as text: a rhombus of tiles, its verdict, and the words behind it."""

from rich.text import Text

from puzzlemill.engine.hex.board import COLOURS, read_position
from puzzlemill.engine.hex.records import HexSolved
from puzzlemill.engine.hex.solve.explain import EDGES, placed
from puzzlemill.pipeline.drawing.text import Section
from puzzlemill.wordlists.wording import counted

# Brackets tell the owners apart where there is no colour.
_TILES = {"B": ("[{}]", "bold blue"), "R": ("({})", "bold red"), ".": (" {} ", "")}
_BEST = "<{}>", "bold yellow"


def board(solved: HexSolved) -> Text:
    """Each row sits half a tile right of the last, so that neighbours touch."""
    position = read_position(solved.board)
    size = position.size
    best = solved.best_moves[0].tiles if solved.best_moves else ()
    columns = "   ".join(chr(ord("a") + column) for column in range(size))
    text = Text(no_wrap=True)
    text.append(f"    {columns}\n", "blue")
    for row in range(size):
        text.append(f"{'  ' * row}{row + 1:>2}", "red")
        for tile in range(row * size, (row + 1) * size):
            frame, style = _BEST if tile in best else _TILES[position.owners[tile]]
            text.append(" ").append(
                frame.format(solved.alphabet.upper(position.letters[tile])), style
            )
        text.append("\n")
    text.append("\n").append(f"[Blue] {EDGES['blue']}", "blue")
    text.append("   ").append(f"(Red) {EDGES['red']}", "red")
    return text.append("   ").append("<best move>", "yellow") if best else text


def summary(solved: HexSolved) -> str:
    status, mover = solved.status, solved.to_move
    if status != "open":
        return "Draw: neither side can connect" if status == "draw" else f"{status.title()} has won"
    if mover and solved.win_in:
        return f"{mover.title()} to move wins in {counted(solved.win_in, 'word')}"
    able = [colour for colour in COLOURS if solved.witness(colour) is not None]
    who = "both sides" if len(able) == len(COLOURS) else f"only {able[0].title()}"
    return f"Open: {who} can connect" + (f", {mover.title()} to move" if mover else "")


def sections(solved: HexSolved) -> list[Section]:
    found = []
    if solved.difficulty:
        found.append(Section("Grade", [f"{solved.difficulty.title()}, effort {solved.effort:.2f}"]))
    if best := solved.best_moves:
        title = "Winning moves" if best[0].wins else "Best moves, by the hard bot"
        found.append(Section(title, [placed(word, solved) for word in best]))
    if len(line := solved.line) > 1:
        steps = [f"{word.side.title():<4} {placed(word, solved)}" for word in line]
        found.append(Section("Against the most stubborn defence", steps))
    if solved.why:
        threats = [placed(word, solved) for word in solved.threats] if len(line) > 1 else []
        found.append(Section("Why it wins", [solved.why, *threats]))
    for colour in COLOURS:
        if witness := solved.witness(colour):
            words = [placed(word, solved) for word in witness]
            found.append(Section(f"{colour.title()} can connect with", words))
    if solved.explanation is not None:
        found.append(Section("Explanation", solved.explanation))
    return found
