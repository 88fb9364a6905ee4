"""What every Numba kernel shares: compiler options, threads and the memory layout."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any, TypeVar

import numba
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
T = TypeVar("T")

# nogil lets threads run side by side, and fastmath lets sums be reordered into SIMD lanes.
kernel = numba.njit(nogil=True, fastmath=True, cache=True, error_model="numpy")


def in_threads(task: Callable[[Any], T], jobs: Iterable[Any], workers: int | None) -> list[T]:
    """Return `task(job)` for each job, in order, using `workers` threads (None: every core)."""
    with ThreadPoolExecutor(workers or os.cpu_count()) as pool:
        return list(pool.map(task, jobs))


def equal_shares(starts: NDArray[Any], shares: int = 32) -> list[tuple[int, int]]:
    """Cut rows into ranges of about equal work, where row `i` begins at entry `starts[i]`."""
    cuts = np.searchsorted(starts, np.linspace(0, starts[-1], shares, endpoint=False))
    edges = np.unique(np.append(cuts, len(starts) - 1)).tolist()
    return list(pairwise(edges))
