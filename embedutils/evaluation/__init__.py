"""How good a set of vectors is, always with the share of the test that it could answer."""

from embedutils.evaluation.score import Score
from embedutils.evaluation.similarity import score_pairs, similarity_score, word_pairs

__all__ = ["Score", "score_pairs", "similarity_score", "word_pairs"]
