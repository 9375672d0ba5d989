"""A bank's record of its own rows, by which a lost or changed row is noticed."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa
from msgspec import Struct
from numpy.typing import NDArray


class RowsRecord(Struct, frozen=True):
    count: int
    sha256: str


class RowsDigest:
    """Hashes the values in these columns, straight from Arrow's buffers.

    Each column feeds hashes of its own, so how the rows are cut into tables makes no difference.
    A column with no value at all is left out, since a bank has none in a column that a later
    release adds.
    """

    def __init__(self, columns: Sequence[str]) -> None:
        self._columns = columns
        self._count = 0
        self._hashes = defaultdict[tuple[str, str], "hashlib._Hash"](hashlib.sha256)
        self._filled: set[str] = set()

    def reading(self, tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
        """Pass the tables on, taking each into the digest."""
        for table in tables:
            self._count += len(table)
            for name in self._columns:
                if table[name].null_count < len(table):
                    self._filled.add(name)
                for chunk in table[name].chunks:
                    for part, data in _parts(chunk):
                        self._hashes[name, part].update(data)
            yield table

    @property
    def record(self) -> RowsRecord:
        whole = hashlib.sha256()
        for (name, part), hashed in sorted(self._hashes.items()):
            if name in self._filled:
                whole.update(f"{name} {part} {hashed.hexdigest()}\n".encode())
        return RowsRecord(self._count, whole.hexdigest())

    def difference_from(self, recorded: RowsRecord | None) -> str | None:
        """How the rows that were read differ from those of a bank's record, if it has one."""
        if recorded is None or recorded == self.record:
            return None
        if recorded.count != self._count:
            return f"it was written with {recorded.count:,} rows, and has {self._count:,}"
        return "its rows have changed since it was written: they do not match its digest"


def _parts(array: pa.Array) -> Iterator[tuple[str, memoryview]]:
    """An array as named runs of bytes, which do not depend on how it lies in memory."""
    yield "valid", array.is_valid().to_numpy(zero_copy_only=False).data
    values = array.drop_null()
    if not len(values):
        return
    if pa.types.is_list(values.type):
        yield "lengths", np.diff(_offsets(values)).data
        if len(items := values.flatten()):
            # Items are most of a bank, so each gives one byte of its length and no flag for null.
            yield from _values(items, "item", np.uint8)
    else:
        yield from _values(values, "cell", np.int32)


def _values(array: pa.Array, name: str, length_type: type) -> Iterator[tuple[str, memoryview]]:
    if pa.types.is_string(array.type):
        offsets = _offsets(array)
        yield f"{name} lengths", np.diff(offsets).astype(length_type).data
        yield f"{name} text", memoryview(array.buffers()[2] or b"")[offsets[0] : offsets[-1]]
    else:
        yield f"{name} values", array.to_numpy(zero_copy_only=False).data


def _offsets(array: pa.Array) -> NDArray[np.int32]:
    """Where each string or list starts, and where the last one ends."""
    return np.frombuffer(array.buffers()[1], np.int32, len(array) + 1, 4 * array.offset)
