"""Chapter 4: compressing a wide matrix to a few dense dimensions."""

import numpy as np

from embedutils.reference.types import Matrix, Vector


def svd_embeddings(matrix: Matrix, k: int, power: float = 0.5) -> Matrix:
    """Return the top `k` left singular vectors, each times its singular value to `power`.

    The result is `(rows, k)`, the largest singular value first. Each column's sign is free.

    >>> abs(svd_embeddings(np.array([[4.0, 0.0], [0.0, 9.0], [0.0, 0.0]]), k=2))
    array([[0., 2.],
           [3., 0.],
           [0., 0.]])
    """
    P, sigma, _ = np.linalg.svd(matrix, full_matrices=False)
    return P[:, :k] * sigma[:k] ** power


def low_rank_error(matrix: Matrix, k: int) -> float:
    """Return the Frobenius distance from `matrix` to its best approximation of rank `k`.

    >>> low_rank_error(np.diag([3.0, 12.0, 4.0]), k=1)
    5.0
    """
    sigma = np.linalg.svd(matrix, compute_uv=False)
    return float(np.linalg.norm(sigma[k:]))


def explained_variance(matrix: Matrix) -> Vector:
    """Return the share of the squared Frobenius norm that ranks 1, 2, 3, ... keep.

    There are `min(matrix.shape)` shares, rising to 1. The matrix is not centred, and not zero.

    >>> explained_variance(np.diag([3.0, 4.0]))
    array([0.64, 1.  ])
    """
    squares = np.linalg.svd(matrix, compute_uv=False) ** 2
    return np.cumsum(squares) / squares.sum()


def randomised_svd(matrix: Matrix, k: int, probes: Matrix, passes: int) -> tuple[Matrix, Vector]:
    """Return `(P, sigma)`: estimates of the top `k` left singular vectors and singular values.

    `probes` is a `(columns, r)` matrix of random numbers, with `r >= k`. `passes` counts the
    power iterations, and may be 0. `P` is `(rows, k)`, and the sign of each column is free.

    >>> P, sigma = randomised_svd(np.diag([2.0, 1.0]), 1, np.ones((2, 1)), passes=1)
    >>> abs(P).round(3), sigma.round(3)
    (array([[0.992],
           [0.124]]), array([1.988]))
    """
    basis, _ = np.linalg.qr(matrix @ probes)
    for _ in range(passes):
        basis, _ = np.linalg.qr(matrix @ (matrix.T @ basis))
    rotation, sigma, _ = np.linalg.svd((matrix.T @ basis).T, full_matrices=False)
    return basis @ rotation[:, :k], sigma[:k]
