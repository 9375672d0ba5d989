"""Word Grid's measures, and how each published figure is read from banks and studies."""

import polars as pl

from puzzlemill.engine.grid.board import tile_label
from puzzlemill.engine.grid.scoring import points_for
from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.report.figures.evidence import FEWEST_BOARDS, Evidence
from puzzlemill.pipeline.report.figures.verdicts import Measurements
from puzzlemill.pipeline.report.statistics import estimates
from puzzlemill.pipeline.report.statistics.estimates import Estimate, exact
from puzzlemill.pipeline.report.statistics.measures import Measure, extreme
from puzzlemill.wordlists.builtin.sources import SCOWL_SIZES

WORDS = Measure("Words", "Dictionary words that can be traced on a grid.", pl.col("word_count"))
EVERYDAY = Measure(
    "Everyday words", "A grid's words that most players know.", pl.col("everyday_count")
)
POINTS = Measure("Points", "What all of a grid's words score, with no bonus.", pl.col("points"))
LONGEST = Measure(
    "Longest word", "Letters in the longest everyday word.", pl.col("longest"), decimals=2
)
DEAD_TILES = Measure(
    "Dead tiles", "Tiles that are in no everyday word.", pl.col("dead_tiles"), decimals=2
)
SHAKES = Measure(
    "Shakes", "Grids shaken for each one kept, itself included.", pl.col("attempts"), decimals=2
)

Rounds = dict[str, pl.DataFrame]
"""The computer's rounds at each level, one row a grid."""


def measure_figures(evidence: Evidence) -> Measurements:
    banks = evidence.held("grid")
    for shape, bank in banks.items():
        yield "words", shape, WORDS.estimate(bank)
        yield from _cubes(shape, bank)
        yield "fewest_everyday", shape, extreme(min, [bank], EVERYDAY.value)
        yield "longest_everyday", shape, extreme(min, [bank], LONGEST.value)
        yield "most_copies", shape, extreme(max, [bank], pl.col("repeats"))
    if banks:
        yield from _rules(next(iter(banks.values())))
    yield from _computer(computer_rounds(evidence, "4x4"), computer_rounds(evidence, "5x5"))
    yield "dictionary", "", evidence.list_size("grid")


def computer_rounds(evidence: Evidence, shape: str) -> Rounds:
    study = evidence.study(f"grid-computer-{shape}")
    if study is None:
        return {}
    levels = {str(key[0]): rows for key, rows in study.group_by("level", maintain_order=True)}
    return {level: rows for level, rows in levels.items() if len(rows) >= FEWEST_BOARDS}


def percentage(rounds: pl.DataFrame, part: str, whole: str) -> Estimate | None:
    """One column's total, as a percentage of another's."""
    if not rounds[part].sum():
        return exact(0, len(rounds))
    return estimates.ratio(rounds.select(part, whole).rows(), 100)


def _computer(small: Rounds, big: Rounds) -> Measurements:
    for level, rounds in small.items():
        yield "computer_words", f"4x4 {level}", estimates.mean_of(rounds["words"])
        yield "computer_points", f"4x4 {level}", estimates.mean_of(rounds["points"])
        yield "long_words", f"4x4 {level}", percentage(rounds, "long_words", "long_words_on_board")
    if small and small.keys() == big.keys():
        more = [_mean_words(big[level]) > _mean_words(small[level]) for level in small]
        yield "finds_more", "", exact(sum(more), min(map(len, big.values())))


def _mean_words(rounds: pl.DataFrame) -> float:
    return int(rounds["words"].sum()) / len(rounds)


def _cubes(shape: str, bank: Bank) -> Measurements:
    """From the recipe that the bank records."""
    recipe = bank.origin.order.recipe[shape]
    cubes = recipe["cubes"]
    yield "seconds", shape, exact(recipe["seconds"])
    yield "cubes", shape, exact(len(cubes))
    yield "faces", shape, exact(min(map(len, cubes)))
    if known := bank.origin.alphabet.vowels:
        vowels = [sum(face in known for face in cube) for cube in cubes]
        yield "fewest_vowels", shape, exact(min(vowels))
        yield "most_vowels", shape, exact(max(vowels))
    yield "most_rare", shape, exact(max(sum(face in "jkvxz" for face in cube) for cube in cubes))
    yield "qu_faces", shape, exact("".join(cubes).count("q"))


def _rules(bank: Bank) -> Measurements:
    yield "shortest_word", "", exact(min(map(len, bank.lexicon.words)))
    yield "qu_letters", "", exact(len(tile_label("q")))
    yield "levels", "", exact(len(bank.origin.order.recipe["computer"]))
    for letters in range(3, 11):
        yield "points", f"{letters} letters", exact(points_for(letters))
    if not bank.origin.custom_lists:
        yield "smallest_scowl", "", exact(min(SCOWL_SIZES))
        yield "largest_scowl", "", exact(max(SCOWL_SIZES))
