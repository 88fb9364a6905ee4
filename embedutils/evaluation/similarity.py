"""Agreement between cosines and people's judgements of word pairs."""

from collections.abc import Callable, Container

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

from embedutils.evaluation.benchmarks import Benchmark, Pair, fold, word_pairs
from embedutils.evaluation.score import RESAMPLES, Score
from embedutils.vectors import Vectors


def similarity_score(vectors: Vectors, benchmark: Benchmark = "wordsim353") -> Score:
    """Return Spearman's correlation between the vectors' cosines and a benchmark's ratings."""
    known = {fold(word): word for word in reversed(vectors.words)}  # the first spelling wins

    def similarity(a: str, b: str) -> float:
        return vectors.similarity(known[a], known[b])

    return score_pairs(similarity, known, word_pairs(benchmark))


def score_pairs(
    similarity: Callable[[str, str], float], known: Container[str], pairs: list[Pair]
) -> Score:
    """Score any measure of similarity, on the pairs whose words are both `known`."""
    rows = [(similarity(a, b), rating) for a, b, rating in pairs if a in known and b in known]
    if len(rows) < 3:
        return Score(np.nan, np.nan, np.nan, len(rows), len(pairs))
    ours, theirs = np.array(rows).T
    draws = np.random.default_rng(0).integers(len(rows), size=(RESAMPLES, len(rows)))
    resampled = np.nan_to_num(_spearman(ours[draws], theirs[draws]))
    low, high = np.percentile(resampled, [2.5, 97.5]).tolist()
    return Score(float(_spearman(ours, theirs)), low, high, len(rows), len(pairs))


def _spearman(x: NDArray[np.float64], y: NDArray[np.float64]) -> NDArray[np.float64]:
    """Correlate ranks along the last axis. NaN where all the values of one side are equal."""
    x, y = (rankdata(values, axis=-1) - (values.shape[-1] + 1) / 2 for values in (x, y))
    with np.errstate(invalid="ignore"):
        return np.vecdot(x, y) / np.sqrt(np.vecdot(x, x) * np.vecdot(y, y))
