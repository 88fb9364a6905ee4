"""A matrix with a word for each row."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from embedutils.corpus import Vocabulary
from embedutils.reference import cosine_similarity


class Vectors:
    """Word vectors: row `i` of `matrix` belongs to `words[i]`.

    >>> vectors = Vectors(["cat", "dog", "tax"], [[3, 4], [4, 3], [-4, 3]])
    >>> [(word, round(cosine, 2)) for word, cosine in vectors.neighbours("cat", top=2)]
    [('dog', 0.96), ('tax', 0.0)]
    """

    def __init__(self, words: Iterable[str], matrix: ArrayLike) -> None:
        self.vocabulary = Vocabulary(words)
        self.matrix = np.asarray(matrix, dtype=np.float32)
        if self.matrix.ndim != 2 or len(self.matrix) != len(self):
            raise ValueError(
                f"Expected a matrix with a row for each of {len(self):,} words, "
                f"but got shape {self.matrix.shape}."
            )
        broken = np.flatnonzero(~np.isfinite(self.matrix).all(axis=1))
        if len(broken):
            raise ValueError(f"The vector of {self.words[broken[0]]!r} holds NaN or infinity.")

    @property
    def words(self) -> list[str]:
        """The words, in the order of the rows."""
        return self.vocabulary.words

    def __len__(self) -> int:
        return len(self.vocabulary)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self.vocabulary

    def __getitem__(self, word: str) -> NDArray[np.float32]:
        return self.matrix[self.vocabulary[word]]

    def __repr__(self) -> str:
        return f"<Vectors of {len(self):,} words in {self.matrix.shape[1]} dimensions>"

    def similarity(self, first: str, second: str) -> float:
        """Return the cosine similarity of two words."""
        return cosine_similarity(self[first], self[second])

    def neighbours(self, word: str, top: int = 10) -> list[tuple[str, float]]:
        """Return the `top` other words nearest to `word`, with their cosines, the nearest first."""
        row = self.vocabulary[word]
        cosines = self._unit @ self._unit[row]
        ranking = np.argsort(-cosines, kind="stable")
        return [(self.words[i], float(cosines[i])) for i in ranking[ranking != row][:top]]

    @cached_property
    def _unit(self) -> NDArray[np.float32]:
        lengths = np.linalg.norm(self.matrix, axis=1, keepdims=True)
        return np.divide(self.matrix, lengths, out=np.zeros_like(self.matrix), where=lengths > 0)
