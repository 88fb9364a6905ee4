"""A private copy of the busiest rows for each thread.

Threads that update one matrix keep taking its busiest rows from each other's caches, and on many
processors that costs as much as the arithmetic. So a thread works on its own copy of those rows,
and after each job adds what it has learnt to the shared ones. The other rows are simply shared.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from queue import LifoQueue

import numpy as np

from embedutils.reference.types import Vector
from embedutils.training.kernels import Floats, kernel
from embedutils.training.windows import Windows


@dataclass
class _Copy:
    start: int  # its first row, counted back from the end of a matrix
    bases: list[Floats] | None = None  # the shared rows as it last saw them
    seen: int = -1  # how many jobs had been merged by then


class Replicas:
    """Keeps the copies in `rows` spare rows at a matrix's end, so kernels need only new ids."""

    def __init__(self, visits: Vector, workers: int) -> None:
        """`visits` is how often a job is expected to meet each of the words to be copied."""
        self.visits, self.workers, self.rows = visits, workers, workers * len(visits)
        self.lock, self.merged = threading.Lock(), 0
        self.free: LifoQueue[_Copy] = LifoQueue()
        for start in range(-self.rows, 0, len(visits)):
            self.free.put(_Copy(start))

    @contextmanager
    def private(self, matrices: list[Floats], windows: Windows, rate: float) -> Iterator[None]:
        """Point the windows at a copy that no other thread has, and merge it afterwards."""
        copy = self.free.get()
        try:
            if copy.seen != self.merged:
                self._merge(matrices, copy, rate, jobs=0)
            for ids in (windows.words, windows.noise):
                ids += (ids < len(self.visits)) * np.uint32(len(matrices[0]) + copy.start)
            yield
            self._merge(matrices, copy, rate, jobs=1)
        finally:
            self.free.put(copy)

    def _merge(self, matrices: list[Floats], copy: _Copy, rate: float, jobs: int) -> None:
        # A word that is met often settles within one job. Every thread then makes much the same
        # move, and adding them all in full would overshoot.
        settled = -np.expm1(-10 * rate * self.visits)
        weights = (1 / np.maximum(1, self.workers * settled / 1.2)).astype(np.float32)
        copy.bases = copy.bases or [np.zeros_like(matrix[: len(weights)]) for matrix in matrices]
        with self.lock:
            for matrix, base in zip(matrices, copy.bases, strict=True):
                _add_change(matrix, len(matrix) + copy.start, base, weights)
            copy.seen = self.merged = self.merged + jobs


@kernel
def _add_change(matrix: Floats, start: int, base: Floats, weights: Floats) -> None:
    """Add a copy's change since `base` to the shared rows, and start it again from them."""
    for row in range(len(base)):
        shared, own, before = matrix[row], matrix[start + row], base[row]
        for j in range(len(shared)):
            shared[j] = own[j] = before[j] = shared[j] + weights[row] * (own[j] - before[j])
