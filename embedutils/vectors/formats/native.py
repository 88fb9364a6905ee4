"""The native format: a NumPy `.npz` archive with no pickle in it. The manual lists its arrays."""

import json
import zipfile
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from embedutils.vectors.formats.table import Table
from embedutils.vectors.subwords import Subwords

VERSION = 1


def recognises(path: Path) -> bool:
    """Say whether a file is an archive of this format, of any version."""
    if not (path.is_file() and zipfile.is_zipfile(path)):
        return False
    with zipfile.ZipFile(path) as archive:
        return "embedutils_format.npy" in archive.namelist()


def read(path: Path) -> Table:
    """Read an archive."""
    with np.load(path, allow_pickle=False) as archive:
        version = int(archive["embedutils_format"])
        if version > VERSION:
            raise ValueError(f"its format version is {version}. Upgrade embedutils to read it.")
        try:
            table = Table(json.loads(archive["words"].tobytes()), _unpack(archive, "matrix"))
            if "ngram_hashing" not in archive:
                return table
            min_n, max_n, buckets = archive["ngram_hashing"].tolist()
            used, matrix = archive["ngram_buckets"], _unpack(archive, "ngram_matrix")
        except KeyError as error:
            raise ValueError(f"the archive is damaged: {error.args[0]}.") from None
    return table._replace(subwords=Subwords(min_n, max_n, buckets, used, matrix))


def write(file: IO[bytes], table: Table, precision: str) -> None:
    """Write an archive."""
    arrays: dict[str, Any] = {
        "embedutils_format": VERSION,
        "words": np.frombuffer(json.dumps(table.words, separators=(",", ":")).encode(), np.uint8),
        **_pack("matrix", table.matrix, precision),
    }
    if ngrams := table.subwords:
        arrays["ngram_hashing"] = [ngrams.min_n, ngrams.max_n, ngrams.buckets]
        arrays["ngram_buckets"] = ngrams.used
        arrays |= _pack("ngram_matrix", ngrams.matrix, precision)
    # Floats hardly shrink, so compressing is worth its time only for the small form.
    (np.savez_compressed if precision == "int8" else np.savez)(file, **arrays)


def _pack(name: str, matrix: NDArray[np.float32], precision: str) -> dict[str, Any]:
    if precision == "float32":
        return {name: matrix}
    scales = np.abs(matrix).max(axis=1, keepdims=True) / 127
    steps = np.rint(matrix / np.where(scales > 0, scales, 1)).astype(np.int8)
    return {name: steps, f"{name}_scales": scales}


def _unpack(archive: Any, name: str) -> NDArray[np.float32]:
    matrix = archive[name]
    return matrix * archive[f"{name}_scales"] if matrix.dtype == np.int8 else matrix
