"""Parquet files that carry puzzlemill's metadata, under the key `puzzlemill`."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from puzzlemill.engine.records import Json
from puzzlemill.pipeline.runtime.files import atomic_path, is_file
from puzzlemill.wordlists.errors import InputError

FORMAT_VERSION = 1
ROWS_A_GROUP = 8192
"""A reader of one board decodes one group, and a stream holds one in memory."""

_MAGIC = b"PAR1"


def write_parquet(
    path: Path,
    schema: pa.Schema,
    tables: Iterable[pa.Table],
    metadata: Callable[[], Json],
    extra: Mapping[str, str] | None = None,
    scratch: Path | None = None,
    *,
    quickly: bool = False,
) -> None:
    """Stream tables into a file, atomically. How the rows were cut leaves no trace in it.

    `metadata` is called after the last row, so that it can describe the rows. A file that is
    written `quickly` is larger.
    """
    packing = _quick_packing(schema) if quickly else _tight_packing(schema)
    with (
        atomic_path(path, scratch) as temporary,
        # A stored Arrow schema would hide the metadata below from `pq.read_table`.
        pq.ParquetWriter(
            temporary, schema, write_page_checksum=True, store_schema=False, **packing
        ) as writer,
        ThreadPoolExecutor(1) as thread,
    ):
        # One group is written while the next is being made.
        written: Future[None] | None = None
        for group in _even_groups(tables):
            if written:
                written.result()
            written = thread.submit(writer.write_table, group)
        if written:
            written.result()
        stored = json.dumps({"format_version": FORMAT_VERSION, **metadata()}, sort_keys=True)
        writer.add_key_value_metadata({"puzzlemill": stored, **(extra or {})})


def _tight_packing(schema: pa.Schema) -> dict[str, Any]:
    """The least and greatest item of a list column would slow the writer, and help no query."""
    single = [field.name for field in schema if not pa.types.is_list(field.type)]
    return {"compression": "zstd", "write_statistics": single}


def _quick_packing(schema: pa.Schema) -> dict[str, Any]:
    lists = [field for field in schema if pa.types.is_list(field.type)]
    of_numbers = [field.name for field in lists if pa.types.is_integer(field.type.value_type)]
    return {
        "compression": "none",
        "write_statistics": False,
        "use_dictionary": False,
        "column_encoding": {f"{name}.list.element": "DELTA_BINARY_PACKED" for name in of_numbers},
    }


def _even_groups(tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    held = None
    for table in tables:
        held = table if held is None else pa.concat_tables([held, table])
        while len(held) >= ROWS_A_GROUP:
            yield held[:ROWS_A_GROUP].combine_chunks()
            held = held[ROWS_A_GROUP:]
    if held:
        yield held.combine_chunks()


def is_parquet(path: Path) -> bool:
    if not is_file(path):
        return False
    with path.open("rb") as stream:
        return stream.read(len(_MAGIC)) == _MAGIC


@contextmanager
def opened(path: Path) -> Iterator[pq.ParquetFile]:
    """Open a file, so that damage met anywhere in the block is an `InputError` that names it."""
    with path.open("rb") as stream:
        if stream.read(len(_MAGIC)) != _MAGIC:
            raise InputError(f"{path} is not a Parquet file.")
        try:
            yield pq.ParquetFile(stream, page_checksum_verification=True, pre_buffer=False)
        except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
            raise InputError(f"{path} is truncated or damaged. Make or copy it again.") from error


def stored_metadata(file: pq.ParquetFile, path: Path, kind: str) -> Json:
    """The metadata of a file that should be a `bank` or a `study`."""
    stored = (file.metadata.metadata or {}).get(b"puzzlemill")
    if stored is None:
        raise InputError(
            f"{path} is a Parquet file, but not a puzzlemill {kind}: it lacks the metadata."
        )
    try:
        metadata: Json = json.loads(stored)
        is_newer = metadata["format_version"] > FORMAT_VERSION
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path} has damaged metadata. Make or copy it again.") from None
    if is_newer:
        raise InputError(
            f"{path} is in format version {metadata['format_version']}, which is newer than this "
            f"puzzlemill's ({FORMAT_VERSION}). Upgrade puzzlemill to open it."
        )
    if metadata.get("kind") != kind:
        raise InputError(f"{path} is a {metadata.get('kind')}, not a {kind}.")
    return metadata
