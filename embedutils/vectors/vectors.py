"""A matrix with a word for each row."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from embedutils.corpus.vocabulary import Vocabulary, require_tokens, require_word
from embedutils.reference import cosine_similarity
from embedutils.vectors import formats, search
from embedutils.vectors.search import Floats
from embedutils.vectors.subwords import Subwords

Ranking = list[tuple[str, float]]


class Vectors:
    """Word vectors: row `i` of `matrix` belongs to `words[i]`. To change them, make new ones.

    A query that is not among the words is tried in lower case, and then, if there are
    `subwords`, built from its n-grams.

    >>> vectors = Vectors(["cat", "dog", "tax"], [[3, 4], [4, 3], [-4, 3]])
    >>> [(word, round(cosine, 2)) for word, cosine in vectors.neighbours("cat", top=1)]
    [('dog', 0.96)]
    """

    def __init__(
        self, words: Iterable[str], matrix: ArrayLike, subwords: Subwords | None = None
    ) -> None:
        self.vocabulary, self.subwords = Vocabulary(words), subwords
        self._matrix = np.asarray(matrix, dtype=np.float32).view()
        self._matrix.flags.writeable = False  # or `_unit` could fall out of step with it
        if self.matrix.ndim != 2 or len(self.matrix) != len(self) or self.matrix.size == 0:
            raise ValueError(
                f"Expected a matrix with a row for each of {len(self):,} words, and not empty, "
                f"but got shape {self.matrix.shape}."
            )
        broken = np.flatnonzero(~np.isfinite(self.matrix).all(axis=1))
        if len(broken):
            raise ValueError(f"The vector of {self.words[broken[0]]!r} holds NaN or infinity.")

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Vectors":
        """Read a vector file of any known format, compressed or not. Its content decides which."""
        return cls(*formats.read(Path(path)))

    def save(self, path: str | PathLike[str], precision: str = "float32") -> None:
        """Write the format that the ending of `path` names, in full or not at all.

        The native `.npz` can also be written at `precision="int8"`, in a quarter of the space.
        """
        formats.write(Path(path), formats.Table(self.words, self.matrix, self.subwords), precision)

    @property
    def words(self) -> list[str]:
        """The words, in the order of the rows."""
        return self.vocabulary.words

    @property
    def matrix(self) -> Floats:
        """The vectors, read-only, in single precision."""
        return self._matrix

    def __len__(self) -> int:
        return len(self.vocabulary)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self.vocabulary

    def __getitem__(self, word: str) -> Floats:
        word = self._spelling(word)
        if word not in self and self.subwords:
            _, pieces = self.subwords.ngrams(word)
            if pieces.any():
                return pieces.mean(axis=0)
        return self.matrix[self.vocabulary[word]]

    def __repr__(self) -> str:
        return f"<Vectors of {len(self):,} words in {self.matrix.shape[1]} dimensions>"

    def restrict(self, vocab_size: int | None) -> "Vectors":
        """Return the first `vocab_size` words, which in trained vectors are the most frequent."""
        if vocab_size is None or vocab_size >= len(self):
            return self
        if vocab_size < 1:
            raise ValueError(f"vocab_size must be at least 1, but got {vocab_size}.")
        return Vectors(self.words[:vocab_size], self.matrix[:vocab_size], self.subwords)

    def similarity(self, first: str, second: str) -> float:
        """Return the cosine similarity of two words."""
        return cosine_similarity(self[first], self[second])

    def neighbours(self, word: str, top: int = 10) -> Ranking:
        """Return the `top` other words nearest to `word`, with their cosines, the nearest first."""
        return self.neighbours_of([word], top)[0]

    def neighbours_of(self, words: Iterable[str], top: int = 10) -> list[Ranking]:
        """Return the neighbours of each word. This is much faster than asking one at a time."""
        require_tokens(words)
        queries = [[self._spelling(word)] for word in words]
        rows = search.cosine_rows(self._unit, queries, self.__getitem__)
        return [self._rank(row, query, top) for query, (row,) in zip(queries, rows, strict=True)]

    def analogy(self, a: str, b: str, c: str, top: int = 5, method: str = "add") -> Ranking:
        """Return the words that are to `c` as `b` is to `a`, other than those three, with scores.

        `method` is "add" for 3CosAdd, which scores cos(b) - cos(a) + cos(c), or "mul" for 3CosMul.
        """
        return self.analogies([(a, b, c)], top, method)[0]

    def analogies(
        self, questions: Iterable[tuple[str, str, str]], top: int = 5, method: str = "add"
    ) -> list[Ranking]:
        """Answer many `(a, b, c)` at once."""
        queries = [[self._spelling(word) for word in (a, b, c)] for a, b, c in questions]
        rows = search.cosine_rows(self._unit, queries, self.__getitem__)
        scores = (search.analogy_scores(a, b, c, method) for a, b, c in rows)
        return [self._rank(row, query, top) for query, row in zip(queries, scores, strict=True)]

    def _rank(self, scores: Floats, given: list[str], top: int) -> Ranking:
        places = search.best(scores, top, excluded=self.vocabulary.encode(given))
        return [(self.words[place], float(scores[place])) for place in places]

    def _spelling(self, word: str) -> str:
        require_word(word)
        lower = unicodedata.normalize("NFC", word.lower())
        return lower if word not in self and lower in self else word

    @cached_property
    def _unit(self) -> Floats:
        return search.unit_rows(self.matrix)
