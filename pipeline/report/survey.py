"""What can be said of any game's banks: where they came from, rejections, repeats and examples."""

from collections import Counter
from collections.abc import Mapping

import polars as pl

from puzzlemill.engine.game import Game
from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.report import charts
from puzzlemill.pipeline.report.chapter import Repeats
from puzzlemill.pipeline.report.charts import Heads
from puzzlemill.pipeline.report.document import (
    Blocks,
    Cell,
    Heading,
    Paragraph,
    Table,
    Terms,
)
from puzzlemill.pipeline.report.evidence import Evidence, changes
from puzzlemill.pipeline.report.measures import FEWEST_TO_DESCRIBE, collect
from puzzlemill.pipeline.report.settings import changed_settings
from puzzlemill.pipeline.report.wording import number

WORDS_IN_A_ROW = 5
WORDS_IN_A_CHART = 15
BOARDS_AT_A_TIME = 20_000


def sources(evidence: Evidence) -> Blocks:
    yield Heading("Banks", level=2)
    if not evidence.banks:
        yield Paragraph("There are none. `puzzlemill build` makes them.")
        return
    yield Paragraph(
        "A bank holds the first boards that its seed gave, and no board is chosen for how well it "
        "fits a table. Banks made with a filter, a theme or a directed search are described, and "
        "never held against published figures. One from a changed recipe or other word lists is "
        "held against them only when it is named, as in `puzzlemill report BANK`."
    )
    rows: list[list[Cell | str]] = [
        [f"`{bank.name}`", _role(evidence, bank), number(bank.count), str(bank.origin.seed)]
        for bank in evidence.banks
    ]
    yield Table("Banks", ("Bank", "Role", "Boards", "Seed"), rows, labels=2)
    changed = [
        (f"`{b.name}`", "; ".join(changed_settings(b))) for b in evidence.banks if changes(b)
    ]
    if changed:
        yield Paragraph("How the experiments differ from the standard recipe and lists:")
        yield Terms(changed)


def _role(evidence: Evidence, bank: Bank) -> Cell:
    if not evidence.is_eligible(bank):
        role = f"Described only: {evidence.why_not_held(bank)}"
    elif changes(bank):
        role = f"Experiment: {changes(bank)}"
    else:
        role = "Standard"
    notes = []
    if evidence.is_passed_over(bank):
        notes.append(f"Not held against the figures: {evidence.why_not_held(bank)}.")
    if is_stale(bank):
        notes.append("Made with other lists or another generator than today's.")
    return Cell(role, note=" ".join(notes))


def is_stale(bank: Bank) -> bool:
    origin = bank.origin
    is_current = origin.generator_version == bank.game.generator_version
    return not is_current or origin.digests != bank.lexicon.digests


def rejections(game: Game, banks: Mapping[str, Bank]) -> Blocks:
    seen = [key for key in game.rejections if any(b.rejections.get(key) for b in banks.values())]
    if not seen:
        return
    yield Heading("Where candidates are rejected")
    yield Paragraph("What the search threw away for each board that it kept.")
    names = {key: key.replace("_", " ").capitalize() for key in seen}
    rows = [[label, *(_per_board(bank, key) for key in seen)] for label, bank in banks.items()]
    yield Table(f"{game.title} rejections", ("Bank", *names.values()), rows)
    yield Terms([(names[key], _sentence(game.rejections[key])) for key in seen])
    heads = Heads(
        f"{game.name}-rejections",
        "Reasons for rejection",
        "Each reason's share of all that a bank's search threw away.",
        "% of rejections",
    )
    counts = {k: {names[r]: bank.rejections.get(r, 0) for r in seen} for k, bank in banks.items()}
    yield from charts.gallery(charts.stacked(heads, counts))


def _per_board(bank: Bank, reason: str) -> str:
    count = bank.rejections.get(reason, 0)
    if not count:
        return "0"
    if not bank.count:
        return f"{number(count)} in all"
    rate = count / bank.count
    return "<0.01" if rate < 0.01 else number(rate, 2 if rate < 10 else 0)


def _sentence(phrase: str) -> str:
    return f"{phrase[0].upper()}{phrase[1:]}."


def repeated_words(game: Game, banks: Mapping[str, Bank], repeats: Repeats) -> Blocks:
    big = {label: bank for label, bank in banks.items() if bank.count >= FEWEST_TO_DESCRIBE}
    counted = {label: _boards_with_each_word(bank, repeats.column) for label, bank in big.items()}
    counted = {label: counts for label, counts in counted.items() if counts}
    if not counted:
        return
    yield Heading("The most repeated words")
    yield Paragraph(f"The commonest {repeats.noun}, with the share of boards that have them.")
    rows = []
    for label, counts in counted.items():
        top = _commonest(counts, WORDS_IN_A_ROW, big[label].count)
        text = ", ".join(f"{word}\N{NO-BREAK SPACE}{part:.0f}%" for word, part in top.items())
        rows.append([label, text, number(len(counts))])
    yield Table(f"{game.title} repeats", ("Bank", "Commonest", "Different words"), rows, labels=2)
    boards = sum(big[label].count for label in counted)
    heads = Heads(
        f"{game.name}-repeats",
        f"The commonest {repeats.noun}",
        f"Over all {boards:,} boards in the table.",
        "% of boards",
    )
    pooled = sum(counted.values(), Counter[str]())
    yield from charts.gallery(charts.bars(heads, _commonest(pooled, WORDS_IN_A_CHART, boards)))


def _boards_with_each_word(bank: Bank, column: str) -> Counter[str]:
    """A slice at a time: a million grids hold some fifty million words."""
    counts = Counter[str]()
    for start in range(0, bank.count, BOARDS_AT_A_TIME):
        boards = bank.scan().slice(start, BOARDS_AT_A_TIME)
        words = boards.select(pl.col(column).explode().drop_nulls())
        counts.update(dict(collect(bank, words.group_by(column).len()).iter_rows()))
    return counts


def _commonest(counts: Counter[str], wanted: int, boards: int) -> dict[str, float]:
    ranked = sorted(counts, key=lambda word: (-counts[word], word))[:wanted]
    return {word.upper(): 100 * counts[word] / boards for word in ranked}
