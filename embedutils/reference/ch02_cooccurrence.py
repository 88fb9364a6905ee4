"""Chapter 2: describing a word by the words around it."""

import numpy as np

from embedutils.reference.types import Ids, Matrix


def context_window(sentence: Ids, position: int, window: int) -> Ids:
    """Return the ids up to `window` places either side of `position`, from left to right.

    The token at `position` is left out, and the window stops at the sentence's ends.

    >>> context_window([5, 6, 7, 8, 9], position=1, window=2)
    [5, 7, 8]
    """
    start = max(0, position - window)
    return [*sentence[start:position], *sentence[position + 1 : position + 1 + window]]


def cooccurrence_matrix(sentences: list[Ids], vocab_size: int, window: int) -> Matrix:
    """Return `X`, where `X[w, c]` counts the times that `c` falls in a window around `w`.

    `X` is dense, `(vocab_size, vocab_size)`. No window crosses from one sentence to the next.

    >>> cooccurrence_matrix([[0, 1, 0], [2, 1]], vocab_size=3, window=1)
    array([[0., 2., 0.],
           [2., 0., 1.],
           [0., 1., 0.]])
    """
    X = np.zeros((vocab_size, vocab_size))
    for sentence in sentences:
        for position, word in enumerate(sentence):
            for context in context_window(sentence, position, window):
                X[word, context] += 1
    return X


def weighted_cooccurrence_matrix(sentences: list[Ids], vocab_size: int, window: int) -> Matrix:
    """Return co-occurrence counts in which two tokens `i` places apart count `1 / i`.

    >>> weighted_cooccurrence_matrix([[0, 1, 2]], vocab_size=3, window=2)
    array([[0. , 1. , 0.5],
           [1. , 0. , 1. ],
           [0.5, 1. , 0. ]])
    """
    X = np.zeros((vocab_size, vocab_size))
    for sentence in sentences:
        for distance in range(1, window + 1):
            for left, right in zip(sentence, sentence[distance:], strict=False):
                X[left, right] += 1 / distance
                X[right, left] += 1 / distance
    return X


def nearest_neighbours(vectors: Matrix, word: int, top: int) -> Ids:
    """Return the ids of the `top` other rows most like row `word` by cosine, the nearest first.

    A zero row has cosine 0 with every row. Ties may come in any order.

    >>> nearest_neighbours(np.array([[1.0, 0.0], [9.0, 9.0], [2.0, 1.0]]), word=0, top=2)
    [2, 1]
    """
    lengths = np.linalg.norm(vectors, axis=1)
    lengths[lengths == 0] = 1  # a zero row stays zero, whatever divides it
    cosines = vectors @ vectors[word] / (lengths * lengths[word])
    ranking = np.argsort(-cosines, kind="stable")
    return ranking[ranking != word][:top].tolist()
