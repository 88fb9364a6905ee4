"""The functions that students rewrite, in plain NumPy, one module a chapter."""

from embedutils.reference.ch01_one_hot import build_vocabulary, cosine_similarity, look_up, one_hot
from embedutils.reference.ch02_cooccurrence import (
    context_window,
    cooccurrence_matrix,
    nearest_neighbours,
    weighted_cooccurrence_matrix,
)
from embedutils.reference.ch03_ppmi import pmi, ppmi, probabilities, shifted_ppmi
from embedutils.reference.ch04_svd import (
    explained_variance,
    low_rank_error,
    randomised_svd,
    svd_embeddings,
)

__all__ = [
    "build_vocabulary",
    "context_window",
    "cooccurrence_matrix",
    "cosine_similarity",
    "explained_variance",
    "look_up",
    "low_rank_error",
    "nearest_neighbours",
    "one_hot",
    "pmi",
    "ppmi",
    "probabilities",
    "randomised_svd",
    "shifted_ppmi",
    "svd_embeddings",
    "weighted_cooccurrence_matrix",
]
