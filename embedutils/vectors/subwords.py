"""fastText's vectors for character n-grams."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from embedutils.reference import char_ngrams, ngram_bucket


@dataclass(frozen=True, eq=False)
class Subwords:
    """Row `i` of `matrix` is the vector of bucket `used[i]`. The other buckets hold zeros."""

    min_n: int
    max_n: int
    buckets: int
    used: NDArray[np.integer]  #: in rising order
    matrix: NDArray[np.float32]

    def ngrams(self, word: str) -> tuple[list[str], NDArray[np.float32]]:
        """Return a word's n-grams, and a matrix of their vectors."""
        # fastText leaves out the two marks when they stand alone.
        ngrams = [n for n in char_ngrams(word, self.min_n, self.max_n) if n not in ("<", ">")]
        wanted = np.array([ngram_bucket(ngram, self.buckets) for ngram in ngrams], self.used.dtype)
        rows = np.searchsorted(self.used, wanted)
        found = np.searchsorted(self.used, wanted, side="right") > rows
        vectors = np.zeros((len(ngrams), self.matrix.shape[1]), np.float32)
        vectors[found] = self.matrix[rows[found]]
        return ngrams, vectors
