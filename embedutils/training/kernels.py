"""What every Numba kernel shares: compiler options, threads and the memory layout."""

import os
import zlib
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Tokens = NDArray[np.uint32]
Offsets = NDArray[np.int64]
T = TypeVar("T")

LINE = 16  # floats in a 64-byte cache line
_FILES = sorted(Path(__file__).parent.rglob("*.py"))
_SOURCES = zlib.crc32(b"".join(path.read_bytes() for path in _FILES))
# nogil lets threads run side by side. These fast-math flags let arithmetic be reordered, but
# leave out the promise that nothing is NaN: a run that diverges must still be noticed.
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "no_cfunc_wrapper": True,
    "error_model": "numpy",
    "fastmath": {"reassoc", "contract", "nsz"},
}


def kernel(function: Callable[..., T]) -> Callable[..., T]:
    """Compile a function on first use, and keep the machine code on disk for later runs."""
    # Numba's cache watches only a kernel's own file. This name changes with those that it calls.
    function.__qualname__ += f"_{_SOURCES:x}"
    return numba.njit(cache=True, **_OPTIONS)(function)


def inlined(function: Callable[..., T]) -> Callable[..., T]:
    """Compile a function as a part of each kernel that calls it."""
    # It cannot allocate or be called from Python, which spares it all reference counting.
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "_nrt": False}
    return numba.njit(forceinline=True, **options)(function)


def in_threads(task: Callable[[Any], T], jobs: Iterable[Any], workers: int | None) -> list[T]:
    """Return `task(job)` for each job, in order, using `workers` threads (None: every core).

    An error or Ctrl-C cancels the jobs that have not begun, so keep each one short.
    """
    pool = ThreadPoolExecutor(workers or os.cpu_count())
    try:
        return list(pool.map(task, jobs))
    finally:
        pool.shutdown(cancel_futures=True)


def equal_shares(starts: NDArray[Any], size: int = 100_000) -> list[tuple[int, int]]:
    """Cut rows into ranges of about `size` entries, where row `i` begins at entry `starts[i]`."""
    cuts = np.searchsorted(starts, np.arange(0, starts[-1], size))
    return list(pairwise(np.unique(np.append(cuts, len(starts) - 1)).tolist()))


def padded_zeros(rows: int, columns: int) -> Floats:
    """Return zeros with at least that many columns, each row filling whole cache lines."""
    stride = -(-columns // LINE) * LINE
    memory = np.zeros(rows * stride + LINE, np.float32)
    skip = -(memory.ctypes.data // 4) % LINE
    return memory[skip : skip + rows * stride].reshape(rows, stride)


def randomise(matrix: Floats, reach: float, rng: np.random.Generator) -> None:
    """Fill a matrix uniformly between `-reach` and `reach`, with no second copy of it."""
    for start in range(0, len(matrix), 4096):
        block = matrix[start : start + 4096]
        block[:] = (rng.random(block.shape, np.float32) - 0.5) * (2 * reach)


@inlined
def random_bits(counter: np.uint64) -> np.uint64:
    """Return the 64 random bits that SplitMix64 gives at step `counter`."""
    bits = counter * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inlined
def below(limit: int, bits: np.uint64) -> np.uint64:
    """Turn the top half of `bits` into a number from 0 to `limit - 1`, without dividing."""
    return ((bits >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32)
