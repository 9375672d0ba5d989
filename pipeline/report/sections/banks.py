"""What can be said of any game's banks: rejections, repeats and examples."""

from collections import Counter
from collections.abc import Mapping, Sequence

import polars as pl

from puzzlemill.engine.game import Game
from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.drawing.svg import board_svg
from puzzlemill.pipeline.report.pages import charts
from puzzlemill.pipeline.report.pages.document import (
    Blocks,
    Example,
    Examples,
    Heading,
    Paragraph,
    Table,
    Terms,
)
from puzzlemill.pipeline.report.pages.plotting import Titles
from puzzlemill.pipeline.report.sections.chapter import Chapter, Repeats
from puzzlemill.pipeline.report.statistics.measures import FEWEST_TO_DESCRIBE
from puzzlemill.pipeline.report.wording import number

WORDS_IN_A_ROW = 3
WORDS_IN_A_CHART = 12
MOST_BOARDS_TO_COUNT = 100_000
"""Boards are independent draws, so a bank's first are a fair sample of it."""


def describe_banks(game: Game, banks: Mapping[str, Bank], chapter: Chapter) -> Blocks:
    yield from _rejections(game, banks)
    if chapter.repeats:
        yield from _repeated_words(game, banks, chapter.repeats)
    yield from _examples(game, banks, chapter.draws_answers)


def _rejections(game: Game, banks: Mapping[str, Bank]) -> Blocks:
    seen = [
        key
        for key in game.generator.rejections
        if any(b.rejections.get(key) for b in banks.values())
    ]
    if not seen:
        return
    yield Heading("Where candidates are rejected")
    yield Paragraph("What the search threw away for each board that it kept.")
    names = {key: key.replace("_", " ").capitalize() for key in seen}
    rows = [
        [label, *(_per_board(bank, [key]) for key in seen), _per_board(bank, seen)]
        for label, bank in banks.items()
    ]
    yield Table(f"{game.title} rejections", ("Bank", *names.values(), "All"), rows).upright(
        "Reason"
    )
    titles = Titles(
        f"{game.name}-rejections",
        "Reasons for rejection",
        "Each reason's share of all that a bank's search threw away.",
        "% of rejections",
    )
    counts = {k: {names[r]: bank.rejections.get(r, 0) for r in seen} for k, bank in banks.items()}
    yield from charts.gallery(charts.stacked(titles, counts))
    yield Terms([(names[key], _sentence(game.generator.rejections[key])) for key in seen])


def _per_board(bank: Bank, reasons: Sequence[str]) -> str:
    count = sum(bank.rejections.get(reason, 0) for reason in reasons)
    if not count:
        return "0"
    if not bank.count:
        return f"{number(count)} in all"
    rate = count / bank.count
    return "<0.01" if rate < 0.01 else number(rate, 2 if rate < 10 else 0)


def _sentence(phrase: str) -> str:
    return f"{phrase[0].upper()}{phrase[1:]}."


def _repeated_words(game: Game, banks: Mapping[str, Bank], repeats: Repeats) -> Blocks:
    big = {label: bank for label, bank in banks.items() if bank.count >= FEWEST_TO_DESCRIBE}
    if not big:
        return
    boards = {label: min(bank.count, MOST_BOARDS_TO_COUNT) for label, bank in big.items()}
    counts = {label: _boards_with_each_word(bank, repeats.column) for label, bank in big.items()}
    text = f"The commonest {repeats.noun}, with the share of boards that have them."
    if any(bank.count > MOST_BOARDS_TO_COUNT for bank in big.values()):
        text += f" A bank's first {MOST_BOARDS_TO_COUNT:,} boards stand for it here."
    yield Heading("The most repeated words")
    yield Paragraph(text)
    total = sum(boards.values())
    titles = Titles(
        f"{game.name}-repeats",
        f"The commonest {repeats.noun}",
        f"Over the table's {total:,} boards.",
        "% of boards",
    )
    pooled = sum(counts.values(), Counter[str]())
    yield from charts.gallery(charts.bars(titles, _commonest(pooled, WORDS_IN_A_CHART, total)))
    rows = []
    for label, seen in counts.items():
        top = _commonest(seen, WORDS_IN_A_ROW, boards[label])
        words = ", ".join(f"{word}\N{NO-BREAK SPACE}{part:.0f}%" for word, part in top.items())
        rows.append([label, words, number(len(seen))])
    yield Table(f"{game.title} repeats", ("Bank", "Commonest", "Different words"), rows, labels=2)


def _boards_with_each_word(bank: Bank, column: str) -> Counter[str]:
    """A row group at a time, since a board may have a hundred words. None has a word twice."""
    counts = Counter[str]()
    for table in bank.tables(0, MOST_BOARDS_TO_COUNT, [column]):
        words = pl.DataFrame(table).lazy().explode(column).drop_nulls()
        counts.update(dict(words.group_by(column).len().collect().iter_rows()))
    return counts


def _commonest(counts: Counter[str], wanted: int, boards: int) -> dict[str, float]:
    ranked = sorted(counts, key=lambda word: (-counts[word], word))[:wanted]
    return {word.upper(): 100 * counts[word] / boards for word in ranked}


def _examples(game: Game, banks: Mapping[str, Bank], answers: bool) -> Blocks:
    drawn = []
    for label, bank in banks.items():
        for row in bank.boards(0, 1):
            solved = bank.ruleset.solve(bank.board_of(row))
            svg = board_svg(game.name, solved, answers)
            drawn.append(Example(label, row.id, row.board, svg))
    if drawn:
        yield Heading("Example boards")
        yield Paragraph("The first of each bank, with the id that `puzzlemill show` takes.")
        yield Examples(drawn)
