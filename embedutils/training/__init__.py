"""Corpus-scale trainers, and the sparse steps that they are made of."""

from embedutils.training.counting import count_cooccurrences
from embedutils.training.ppmi import sparse_ppmi
from embedutils.training.svd import PPMISVD, truncated_svd

__all__ = ["PPMISVD", "count_cooccurrences", "sparse_ppmi", "truncated_svd"]
