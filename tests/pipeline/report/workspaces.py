"""Small real banks and studies for the report's tests, and a reader for its CSV."""

import copy
import csv
from dataclasses import replace

from puzzlemill.engine.registry import game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.banks.studies import StudyRun, write_study
from puzzlemill.pipeline.runtime.workers import Workers
from puzzlemill.pipeline.runtime.workspace import Workspace
from tests.banks import rows_of

GRID, SIEVE, HEX = map(game_named, ("grid", "sieve", "hex"))


def changed(order, table, **values):
    """The order with some values of one table of its recipe replaced, as in `computer.easy`."""
    recipe = inner = copy.deepcopy(order.recipe)
    for key in table.split("."):
        inner = inner[key]
    inner.update(values)
    return replace(order, recipe=recipe)


def study_named(game, name):
    return next(study for study in game.studies if study.name == name)


def run_study(root, game, name, trials, bank=None):
    boards = bank and [row["board"] for row in rows_of(bank)]
    run = StudyRun(Ruleset.standard(game.name), study_named(game, name), 1, trials, boards)
    run.run(Workspace(root), Workers(1), lambda _: None)


def invent_study(root, game, name, rows):
    """Rows with known answers, under the real study's columns."""
    record = study_named(game, name).row
    blank = dict.fromkeys(record.__struct_fields__)
    write_study(Workspace(root), name, record, [record(**blank | row) for row in rows])


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def figures(folder):
    return {(r["game"], r["figure"], r["preset"]): r for r in read_csv(folder / "figures.csv")}
