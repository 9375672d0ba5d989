"""Word Sieve's measures, and how each published figure is read from banks and studies."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import polars as pl

from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.report.figures.evidence import Evidence
from puzzlemill.pipeline.report.figures.published import published_value
from puzzlemill.pipeline.report.figures.verdicts import Measurements
from puzzlemill.pipeline.report.statistics import estimates
from puzzlemill.pipeline.report.statistics.estimates import Estimate, exact
from puzzlemill.pipeline.report.statistics.measures import Measure, collect, extreme, tally

OTHER_WORD = Measure(
    "Could spell a different word",
    "The share of a board's lines that can also be read as some other word.",
    pl.col("different_word"),
    "%",
)
TWO_WAYS = Measure(
    "Can spell its own word two ways",
    "The share of a board's lines that give their hidden word from more than one set of cells.",
    pl.col("own_word_two_ways"),
    "%",
)
FILLER = Measure("Filler", "The share of cells that are crossed out.", pl.col("filler"), "%")
READINGS = Measure(
    "Readings per line",
    "Sets of cells, as many as the clue, that spell an everyday word, averaged over the lines.",
    pl.col("readings_per_line"),
    decimals=2,
)
ONLY_WORD = Measure(
    "Only-word lines at the start",
    "Lines with just one reading on the blank board.",
    pl.col("only_word_lines"),
    decimals=2,
)
NO_ONLY_WORD = Measure(
    "Boards with none",
    "The share of boards that start with no only-word line.",
    pl.col("only_word_lines") == 0,
    "%",
)
STUCK = Measure(
    "Cells before stuck",
    "Cells decided when only-word lines first run out.",
    pl.col("cells_before_stuck"),
    decimals=2,
)
AGREED = Measure(
    "Agreed steps",
    "Times that a line's readings must be compared for the letters they share, taking the first "
    "such line on offer, rows before columns.",
    pl.col("agreed_steps"),
    decimals=2,
)
WHAT_IFS = Measure(
    "What-ifs",
    "Suppositions that end in a line with no reading, taking the first cell that offers one.",
    pl.col("what_ifs"),
    decimals=2,
)
FORCED = Measure(
    "Forced steps",
    "Lines that mark something between a Hard board's first supposition and the line that dies.",
    pl.col("forced_steps"),
    decimals=2,
)
EFFORT = Measure(
    "Effort",
    "A score for the work in the explained solve, which orders the boards within a level.",
    pl.col("effort"),
)
GRIDS = Measure(
    "Grids tried",
    "Filled grids that the search made for each board kept.",
    pl.col("attempts"),
)
LAYOUTS = Measure(
    "Attempts to lay words",
    "Patterns of kept cells that the search tried to fit words to, for each board kept.",
    pl.col("layouts"),
)

TABLE_MEASURES = {
    "other_word": OTHER_WORD,
    "two_ways": TWO_WAYS,
    "filler": FILLER,
    "readings": READINGS,
    "only_word": ONLY_WORD,
    "no_only_word": NO_ONLY_WORD,
}

_LENGTHS = pl.col("words").list.eval(pl.element().str.len_chars())
_CLUES = pl.col("board").str.extract(":(.*)").str.extract_all(r"\d").cast(pl.List(pl.Int64))
_VOWELLESS = pl.col("words").list.eval(~pl.element().str.contains("[aeiouy]")).list.sum()


def measure_figures(evidence: Evidence) -> Measurements:
    banks = evidence.held("sieve")
    for preset, bank in banks.items():
        for name, measure in TABLE_MEASURES.items():
            yield name, preset, measure.estimate(bank)
        if preset in _TEXT_FIGURES:
            yield from ((name, preset, found) for name, found in _TEXT_FIGURES[preset](bank))
    if banks:
        yield from _rules(banks)
        yield from _cell_sets()
    yield from _worked_boards(evidence)
    yield from _what_if_study(evidence)
    yield from _recount(evidence)
    for name, word_list in ("dictionary", "sieve"), ("everyday", "sieve-everyday"):
        yield name, "", evidence.list_size(word_list)


Named = Iterable[tuple[str, Estimate | None]]


def _medium(bank: Bank) -> Named:
    steps = pl.col("agreed_steps")
    yield "stuck", STUCK.estimate(bank)
    yield "one_agreed", _boards_in(300, bank, steps == 1)
    yield "two_agreed", _boards_in(300, bank, steps == 2)
    yield "more_agreed", _boards_in(300, bank, steps >= 3)
    yield "other_word_in_three", estimates.mean(tally(bank, OTHER_WORD.value), 3)


def _hard(bank: Bank) -> Named:
    yield "one_what_if", _boards_in(300, bank, pl.col("what_ifs") == 1)
    yield "two_what_ifs", _boards_in(300, bank, pl.col("what_ifs") == 2)
    yield "forced", FORCED.estimate(bank)
    yield "attempts", GRIDS.estimate(bank)
    yield "other_word_in_ten", estimates.mean(tally(bank, OTHER_WORD.value), 10)


def _biggest_easy(bank: Bank) -> Named:
    failed = pl.col("layouts") - pl.col("laid")
    pairs = collect(bank, bank.scan().select(failed, "laid").drop_nulls()).rows()
    yield "layouts", estimates.ratio(pairs)
    yield "hidden_words", extreme(min, [bank], pl.col("words").list.len())


def _biggest_hard(bank: Bank) -> Named:
    yield "no_only_word_in_twenty", _boards_in(20, bank, NO_ONLY_WORD.value)


_TEXT_FIGURES = {
    "5x5 medium": _medium,
    "5x5 hard": _hard,
    "8x8 easy": _biggest_easy,
    "8x8 hard": _biggest_hard,
}


def _boards_in(whole: int, bank: Bank, condition: pl.Expr) -> Estimate | None:
    counts = tally(bank, condition)
    return estimates.share(counts.get(True, 0), sum(counts.values()), whole)


def _rules(held: Mapping[str, Bank]) -> Measurements:
    banks = list(held.values())
    orders = [order for order, _ in game_named("sieve").generator.standard_banks]
    lengths = {
        length for lexicon in {b.lexicon for b in banks} for length in map(len, lexicon.words)
    }
    english = [bank for bank in banks if bank.origin.alphabet.is_english]
    vowelless = sum(k * n for bank in english for k, n in tally(bank, _VOWELLESS).items())
    yield "sizes", "", exact(len({order.size for order in orders}))
    yield "levels", "", exact(len({order.difficulty for order in orders}))
    yield "shortest_word", "", exact(min(lengths))
    yield "longest_word", "", exact(max(lengths))
    yield "shortest_hidden", "", extreme(min, banks, _LENGTHS.list.min())
    yield "least_filler", "", extreme(min, banks, pl.col("size") - _CLUES.list.max())
    if english:
        yield "no_vowel", "", exact(vowelless, sum(bank.count for bank in english))
    for preset in held.keys() & {"4x4 easy", "4x4 medium", "5x5 hard"}:
        yield "biggest_clue", preset, extreme(max, [held[preset]], _CLUES.list.max())


def _cell_sets() -> Measurements:
    """Count every way to keep some of a line's cells, by how many it keeps."""
    for size in range(4, 9):
        kept = pl.int_range(2**size, eager=True).bitwise_count_ones()
        for clue, ways in kept.value_counts().iter_rows():
            yield "cell_sets", f"{size}x{size} clue {clue}", exact(ways)


_WORKED_COLUMNS = {
    "worked_solutions": "solutions",
    "worked_only_word": "only_word_lines",
    "worked_lines": "open_lines",
    "worked_offers": "agreeing_lines",
    "worked_agreed": "agreed_steps",
    "worked_what_ifs": "what_ifs",
}


def _worked_boards(evidence: Evidence) -> Measurements:
    study = evidence.study("sieve-worked-boards")
    for row in () if study is None else study.iter_rows(named=True):
        decided = row["cells_before_stuck" if row["name"] == "medium" else "cells_before_what_if"]
        cells = sum(map(str.isalpha, row["board"]))
        facts = {name: row.get(column) for name, column in _WORKED_COLUMNS.items()}
        if decided is not None:
            facts |= {"worked_decided": decided, "worked_open": cells - decided}
        for name, value in facts.items():
            yield name, f"worked {row['name']}", None if value is None else exact(value)


def _what_if_study(evidence: Evidence) -> Measurements:
    study = evidence.study("sieve-what-ifs")
    if study is None:
        return
    small, big = (study.filter(size=size).select("unique", "what_if") for size in (4, 5))
    if rarity := estimates.ratio(big.rows()):
        # How well a rare thing is measured depends on how often it was seen, on both sides.
        yield "rarity", "5x5", replace(rarity, n=int(big["what_if"].sum()))
    yield from _none_among("small_grids", small["unique"], "small_what_ifs", small["what_if"])


def _recount(evidence: Evidence) -> Measurements:
    if (study := evidence.study("sieve-recount")) is not None:
        agrees = study["agrees"]
        yield from _none_among("recounted", agrees.is_not_null(), "disagreements", ~agrees)


def _none_among(sample: str, tried: pl.Series, claim: str, found: pl.Series) -> Measurements:
    """A claim to have found none is tested by a sample as big as theirs, or by finding one."""
    size, count = int(tried.sum()), int(found.sum())
    is_big_enough = size >= published_value("sieve", sample)
    if is_big_enough:
        yield sample, "", exact(size)
    if is_big_enough or count:
        yield claim, "", exact(count, size)
