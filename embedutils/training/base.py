"""The interface that every trainer has."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from sklearn.base import BaseEstimator

from embedutils.corpus import Corpus
from embedutils.training.settings import require_count
from embedutils.vectors import Vectors


@dataclass(kw_only=True, repr=False, eq=False)
class Trainer(BaseEstimator):
    """Settings go to the constructor, `fit` learns, and results end in an underscore."""

    dim: int = 100
    window: int = 5
    seed: int = 0
    workers: int | None = None

    def fit(self, corpus: Corpus | Iterable[Iterable[str]], y: None = None) -> Self:
        """Learn `vectors_` from a `Corpus`, or from lists of tokens with `min_count=5`."""
        self._check_settings()
        if not isinstance(corpus, Corpus):
            corpus = Corpus.from_sentences(corpus)
        if len(corpus) == len(corpus.ids):
            raise ValueError("No sentence has two words in it, so no word has a context.")
        self.vectors_ = self._learn(corpus)
        return self

    def _check_settings(self) -> None:
        require_count("dim", self.dim)
        require_count("window", self.window)
        require_count("seed", self.seed, least=0)
        if self.workers is not None:
            require_count("workers", self.workers)

    def _learn(self, corpus: Corpus) -> Vectors:
        raise NotImplementedError
