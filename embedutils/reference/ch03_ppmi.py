"""Chapter 3: comparing each count with what chance would give."""

import numpy as np

from embedutils.reference.types import Counts, Matrix, Vector


def probabilities(counts: Counts, alpha: float = 1.0) -> tuple[Matrix, Vector, Vector]:
    """Return `(p_joint, p_word, p_context)` for a words-by-contexts table of counts.

    Their shapes are `(rows, columns)`, `(rows,)` and `(columns,)`, and each sums to 1.
    `alpha` smooths `p_context` alone. At least one count is positive.

    >>> p_joint, p_word, p_context = probabilities(np.array([[3, 1], [0, 4]]))
    >>> p_word, p_context
    (array([0.5, 0.5]), array([0.375, 0.625]))
    """
    p_joint = counts / counts.sum()
    context_weights = counts.sum(axis=0) ** alpha
    return p_joint, p_joint.sum(axis=1), context_weights / context_weights.sum()


def pmi(counts: Counts, alpha: float = 1.0) -> Matrix:
    """Return the pointwise mutual information of every word and context, in bits.

    A pair that was never seen gets `-inf`, even where its whole row or column is empty.

    >>> pmi(np.array([[3, 1], [0, 4]])).round(2)
    array([[ 1.  , -1.32],
           [ -inf,  0.68]])
    """
    scores = np.full(counts.shape, -np.inf)
    seen = counts > 0
    if seen.any():
        p_joint, p_word, p_context = probabilities(counts, alpha)
        by_chance = np.outer(p_word, p_context)
        scores[seen] = np.log2(p_joint[seen] / by_chance[seen])
    return scores


def ppmi(counts: Counts, alpha: float = 1.0) -> Matrix:
    """Return positive PMI in bits: PMI where that is above 0, and 0 everywhere else.

    `counts` may be rectangular. Empty rows and columns give zeros.

    >>> ppmi(np.array([[3, 1], [0, 4]])).round(2)
    array([[1.  , 0.  ],
           [0.  , 0.68]])
    """
    return np.maximum(pmi(counts, alpha), 0)


def shifted_ppmi(counts: Counts, shift: float, alpha: float = 1.0) -> Matrix:
    """Return PPMI that keeps only the pairs seen over `shift` times as often as chance predicts.

    Each score is lowered by `log2(shift)` before the negative ones are set to 0.

    >>> shifted_ppmi(np.array([[3, 1], [0, 4]]), shift=1.8).round(2)
    array([[0.15, 0.  ],
           [0.  , 0.  ]])
    """
    return np.maximum(pmi(counts, alpha) - np.log2(shift), 0)
