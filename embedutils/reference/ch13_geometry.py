"""Chapter 13: directions in the space of words."""

import numpy as np

from embedutils.reference.types import Matrix


def solve_analogy(vectors: Matrix, a: int, b: int, c: int) -> int:
    """Return the id that is to `c` as `b` is to `a`, by 3CosAdd.

    Rows are taken at unit length, and none is zero. The three given words are never the answer.

    >>> solve_analogy(np.array([[1, 0], [1, 1], [-1, 0], [-1, 1], [0, -1]]), a=0, b=1, c=2)
    3
    """
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    scores = unit @ (unit[b] - unit[a] + unit[c])
    scores[[a, b, c]] = -np.inf
    return int(np.argmax(scores))


def solve_analogy_by_product(vectors: Matrix, a: int, b: int, c: int, epsilon: float = 1e-6) -> int:
    """Return the id that is to `c` as `b` is to `a`, by 3CosMul, never one of those three.

    Each cosine is first moved into the range 0 to 1, as `(1 + cosine) / 2`.

    >>> solve_analogy_by_product(np.array([[1, 0], [1, 1], [-1, 0], [-1, 1], [0, -1]]), 0, 1, 2)
    3
    """
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    like_a, like_b, like_c = (1 + unit[[a, b, c]] @ unit.T) / 2
    scores = like_b * like_c / (like_a + epsilon)
    scores[[a, b, c]] = -np.inf
    return int(np.argmax(scores))
