"""The interface that every trainer has."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, Self

from embedutils.corpus import Corpus
from embedutils.training.settings import require_count
from embedutils.vectors import Vectors


@dataclass(kw_only=True, eq=False)
class Trainer:
    """Settings go to the constructor, `fit` learns, and results end in an underscore."""

    dim: int = 100
    window: int = 5
    seed: int = 0
    workers: int | None = None

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the settings, as scikit-learn's `clone` and searches expect."""
        return asdict(self)

    def set_params(self, **settings: Any) -> Self:
        """Change some settings, for the next `fit`."""
        for name in settings.keys() - self.get_params().keys():
            raise ValueError(f"{type(self).__name__} has no setting called {name!r}.")
        vars(self).update(settings)
        return self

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
