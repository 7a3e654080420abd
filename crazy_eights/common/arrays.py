"""Sorts and writes arrays that are larger than memory."""

import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any

import numpy as np

from crazy_eights.common.files import replacing

BLOCK_BYTES = 16_000_000  # what a sort holds in memory at once

Columns = dict[str, np.ndarray]  # each with a row for every record


@contextmanager
def growing_npz(path: Path, constants: Mapping[str, Any]) -> Iterator[Callable[[Mapping[str, np.ndarray]], None]]:
    """Gives a function that appends rows to each array. The file appears, whole, only if all goes well."""
    spools: dict[str, IO[bytes]] = {}
    headers: dict[str, dict[str, Any]] = {}

    def append(columns: Mapping[str, np.ndarray]) -> None:
        for name, rows in columns.items():
            if name not in spools:
                spools[name] = stack.enter_context(_spool(path))
                headers[name] = np.lib.format.header_data_from_array_1_0(np.ascontiguousarray(rows[:0]))
            spools[name].write(rows.tobytes())
            headers[name]["shape"] = (headers[name]["shape"][0] + len(rows), *rows.shape[1:])

    with replacing(path) as file, ExitStack() as stack:
        yield append
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, value in constants.items():
                with archive.open(f"{name}.npy", "w") as entry:
                    np.save(entry, value, allow_pickle=False)
            for name, spool in spools.items():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as entry:
                    np.lib.format.write_array_header_1_0(entry, headers[name])
                    spool.seek(0)
                    shutil.copyfileobj(spool, entry)


def sorted_on_disk(batches: Iterable[Columns], key: str, groups: int, beside: Path) -> Iterator[Columns]:
    """The rows of one or more batches, in blocks, stably sorted by a column of numbers from 0 to below `groups`.

    All the batches are read before the first block is given.
    """
    batches = iter(batches)
    first = next(batches)
    record = np.dtype([(name, column.dtype, column.shape[1:]) for name, column in first.items()])
    packed = (np.rec.fromarrays(list(batch.values()), record).tobytes() for batch in chain([first], batches))
    with _spool(beside) as spool:
        runs = []  # for each sorted block, where each group starts in the spool, and where the last one ends
        for rows in _blocks(packed, record):
            rows = rows[rows[key].argsort(kind="stable")]
            runs.append(spool.tell() + record.itemsize * rows[key].searchsorted(np.arange(groups + 1)))
            spool.write(rows.tobytes())

        def read(start: int, stop: int) -> bytes:
            spool.seek(start)
            return spool.read(stop - start)

        for rows in _blocks((read(*run[group : group + 2]) for group in range(groups) for run in runs), record):
            yield {name: rows[name] for name in first}


def _blocks(pieces: Iterable[bytes], record: np.dtype) -> Iterator[np.ndarray]:
    """The last one may be empty."""
    block = bytearray()
    for piece in pieces:
        block += piece
        if len(block) >= BLOCK_BYTES:
            yield np.frombuffer(block, record)
            block = bytearray()
    yield np.frombuffer(block, record)


def _spool(beside: Path) -> IO[bytes]:
    """Not in the temporary folder, which may be memory itself."""
    return tempfile.TemporaryFile(dir=beside.resolve().parent)
