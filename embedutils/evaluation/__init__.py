"""How good a set of vectors is, always with the share of the test that it could answer."""

from embedutils.evaluation.analogies import analogy_scores
from embedutils.evaluation.benchmarks import analogy_questions, word_pairs
from embedutils.evaluation.score import Score
from embedutils.evaluation.similarity import score_pairs, similarity_score

__all__ = [
    "Score",
    "analogy_questions",
    "analogy_scores",
    "score_pairs",
    "similarity_score",
    "word_pairs",
]
