"""What a Word Sieve bank records about each board, and about the work thrown away."""

from puzzlemill.engine.records import Column

MEASURES = (
    Column("filler", "float", "The share of cells that are crossed out"),
    Column("readings_per_line", "float", "Everyday readings of the average line"),
    Column("only_word_lines", "int", "Lines with one everyday reading on the blank board"),
    Column("different_word", "float", "The share of lines that could spell another everyday word"),
    Column("own_word_two_ways", "float", "The share of lines that spell their word in two ways"),
    Column("cells_before_stuck", "int", "Cells decided when only-word lines first run out"),
    Column("cells_before_what_if", "int", "Cells decided when both line rules first run out"),
    Column("agreed_steps", "int", "Agreed-letter steps, taking the first on offer each time"),
    Column("what_ifs", "int", "What-ifs, taking the first on offer each time"),
    Column("forced_steps", "int", "Forced steps in the first what-if"),
    Column("effort", "float", "The work of the explained solve, to order boards within a level"),
)
SOLUTION = Column("solution", "text", "The cells that stay (1) and go (0), row by row")
WORDS = Column("words", "text list", "The hidden words, rows then columns")
COLUMNS = (
    SOLUTION,
    WORDS,
    Column("layouts", "int", "Attempts to lay words for this board"),
    Column("laid", "int", "The attempts to lay words that worked"),
    *MEASURES,
)

REJECTIONS = {
    "no_layout": "the words would not cross",
    "too_easy": "a cheaper technique finishes the grid",
    "unfinished": "the level's techniques do not finish the grid",
    "second_solution": "a rarer word gives a second solution",
    "forbidden_word": "a line holds a blocked word",
    "effort": "the effort is outside the range asked for",
}
NO_LAYOUT, TOO_EASY, UNFINISHED, SECOND_SOLUTION, FORBIDDEN_WORD, EFFORT, ACCEPTED = range(7)
"""What becomes of a grid in the kernels: the rejections in order, then success."""
