"""Writes an `.npz` file that is larger than memory."""

import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np

from crazy_eights.common.files import replacing


@contextmanager
def growing_npz(path: Path, constants: Mapping[str, Any]) -> Iterator[Callable[[Mapping[str, np.ndarray]], None]]:
    """Gives a function that appends rows to each array. The file appears, whole, only if all goes well."""
    spools: dict[str, IO[bytes]] = {}
    headers: dict[str, dict[str, Any]] = {}

    def append(columns: Mapping[str, np.ndarray]) -> None:
        for name, rows in columns.items():
            if name not in spools:  # beside the file, since the temporary folder may be memory itself
                spools[name] = stack.enter_context(tempfile.TemporaryFile(dir=path.resolve().parent))  # noqa: SIM115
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
