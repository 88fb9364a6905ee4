"""Chapter 1: from words to ids, and from ids to vectors."""

from collections import Counter

import numpy as np

from embedutils.reference.types import Ids, Matrix, Vector


def build_vocabulary(sentences: list[list[str]], min_count: int = 1) -> list[str]:
    """Return the words that occur at least `min_count` times, the most frequent first.

    Words with equal counts may come in any order. A word's id is its place in this list.

    >>> build_vocabulary([["to", "be", "or", "not", "to", "be"], ["to", "do"]], min_count=2)
    ['to', 'be']
    """
    counts = Counter(word for sentence in sentences for word in sentence)
    return [word for word, count in counts.most_common() if count >= min_count]


def one_hot(ids: Ids, vocab_size: int) -> Matrix:
    """Return a `(len(ids), vocab_size)` matrix whose row `t` is the one-hot vector of `ids[t]`.

    >>> one_hot([2, 0], vocab_size=3)
    array([[0., 0., 1.],
           [1., 0., 0.]])
    """
    rows = np.zeros((len(ids), vocab_size))
    rows[np.arange(len(ids)), ids] = 1
    return rows


def cosine_similarity(u: Vector, v: Vector) -> float:
    """Return the cosine of the angle between two vectors, or 0.0 when either is zero.

    >>> cosine_similarity(np.array([3.0, 4.0]), np.array([2.0, 0.0]))
    0.6
    """
    lengths = np.linalg.norm(u) * np.linalg.norm(v)
    if lengths == 0:
        return 0.0
    return float(np.dot(u, v) / lengths)


def look_up(U: Matrix, ids: Ids) -> Matrix:
    """Return a `(len(ids), d)` matrix whose row `t` is the embedding of `ids[t]`.

    `U` is `(vocab_size, d)`, with one row for each word.

    >>> look_up(np.array([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]), [2, 0])
    array([[5., 6.],
           [1., 2.]])
    """
    return U[ids]
