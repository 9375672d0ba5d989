"""Small real banks for tests, and ways to spoil them."""

import json

import pyarrow as pa
import pyarrow.parquet as pq

from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.banks.generate import generate_bank
from tests.lexicons import builtin_lexicon


def grid_bank(path, count, seed=1, *, order=None, **keywords):
    order = order or game_named("grid").order(4)
    return generate_bank(path, order, builtin_lexicon("grid"), count, seed, **keywords).bank


def rows_of(bank, start=0, stop=None):
    """A bank's rows as they are stored."""
    return [row for table in bank.tables(start, stop) for row in table.to_pylist()]


def rewrite(path, change_rows=None, **metadata):
    """Write a bank again with changed rows or metadata, as another program might."""
    table = pq.read_table(path)
    rows = table.to_pylist()
    if change_rows:
        change_rows(rows)
    stored = json.loads(table.schema.metadata[b"puzzlemill"]) | metadata
    schema = table.schema.with_metadata({"puzzlemill": json.dumps(stored)})
    pq.write_table(pa.Table.from_pylist(rows, schema), path)
