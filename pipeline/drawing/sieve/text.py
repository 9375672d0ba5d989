"""A solved Word Sieve board as text."""

from rich.text import Text

from puzzlemill.engine.sieve.board import line_name, read_board
from puzzlemill.engine.sieve.records import SieveSolved, Step
from puzzlemill.pipeline.drawing.text import Section
from puzzlemill.wordlists.alphabet import upper

_TECHNIQUES = {
    "only-word": "Only word",
    "agreed": "Agreed letters",
    "what-if": "What-if",
    "search": "Deeper trial",
}


def board(solved: SieveSolved) -> Text:
    """Filler is in lower case and round brackets, and disputed cells are in square ones.

    The drawing can be pasted back in as a board.
    """
    parsed = read_board(solved.board)
    size, answer = parsed.size, solved.examples[0].solution if solved.examples else solved.solution
    marks = (answer or "").replace("/", "")
    drawing = Text(f"┌{'─' * 3 * size}┐\n", no_wrap=True)
    for row, letters in enumerate(parsed.rows):
        drawing.append("│")
        for cell, letter in enumerate(letters, row * size):
            if cell in solved.differences:
                drawing.append(f"[{solved.alphabet.upper(letter)}]", "bold yellow")
            elif marks and marks[cell] == "0":
                drawing.append(f"({letter})", "dim")
            else:
                drawing.append(f" {solved.alphabet.upper(letter)} ", "bold")
        drawing.append("│ ").append(f"{parsed.clues[row]}\n", "cyan")
    drawing.append(f"└{'─' * 3 * size}┘\n")
    return drawing.append("  " + "  ".join(map(str, parsed.clues[size:])), "cyan")


def summary(solved: SieveSolved) -> str:
    if solved.difficulty:
        return f"{solved.difficulty.capitalize()}, effort {solved.effort:.1f}"
    opening = ("No solution. ", "One solution, but no grade. ", "")[solved.solutions]
    return f"{opening}{solved.reason}"


def sections(solved: SieveSolved) -> list[Section]:
    size, found = solved.size, []
    if solved.words:
        words = [solved.alphabet.upper(word) for word in solved.words]
        lines = [f"Rows     {' '.join(words[:size])}", f"Columns  {' '.join(words[size:])}"]
        found.append(Section("Hidden words", lines))
    if solved.examples:
        found.append(
            Section("Two solutions differ at the [bracketed] letters", differences(solved))
        )
    if solved.explanation:
        found.append(Section("Steps", _steps(solved.explanation)))
    return found


def differences(solved: SieveSolved) -> list[str]:
    """Each line on which the two solutions part, as each of them reads it."""
    parsed, size, lines = read_board(solved.board), solved.size, []
    readings = [_marked_lines(parsed.lines, example.solution) for example in solved.examples]
    for line, (first, second) in enumerate(zip(*readings, strict=True)):
        if first != second:
            one, other = (solved.alphabet.upper(example.words[line]) for example in solved.examples)
            words = f"{one} both ways" if one == other else f"{one} or {other}"
            lines.append(f"{line_name(size, line).capitalize():9} {first} or {second}  {words}")
    return lines


def _marked_lines(lines: tuple[str, ...], solution: str) -> list[str]:
    """Each line with a dot for its filler."""
    rows = solution.split("/")
    marks = [*rows, *zip(*rows, strict=True)]
    return [
        "".join(upper(c) if mark == "1" else "." for c, mark in zip(letters, kept, strict=True))
        for letters, kept in zip(lines, marks, strict=True)
    ]


def _steps(steps: list[Step]) -> list[str]:
    lines = []
    for number, step in enumerate(steps, 1):
        opening, sentences = f"{number:2}. {_TECHNIQUES[step.technique]}:", step.sentences or []
        if step.technique == "what-if":
            lines += [f"{opening} {sentences[0]}", *(f"      {rest}" for rest in sentences[1:])]
        else:
            lines.append(" ".join([opening, *sentences]))
    return lines
