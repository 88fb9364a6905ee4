"""Right answers for chapter 4, written another way than the library's."""

import numpy as np
from scipy import linalg
from scipy.sparse.linalg import svds


def svd_embeddings(matrix, k, power=0.5):
    matrix = matrix.astype(np.float32)
    eigenvalues, vectors = linalg.eigh(matrix @ matrix.T)
    columns = [(-1) ** i * vectors[:, -i] * eigenvalues[-i] ** (power / 2) for i in range(1, k + 1)]
    return np.column_stack(columns)


def low_rank_error(matrix, k):
    P, sigma, Qt = svds(matrix, k, v0=np.linspace(1, 2, min(matrix.shape)))
    return np.sqrt(np.sum((matrix - P @ np.diag(sigma) @ Qt) ** 2))


def explained_variance(matrix):
    gram = (matrix.T @ matrix).astype(np.float32)
    eigenvalues = sorted(linalg.eigvalsh(gram), reverse=True)
    return [sum(eigenvalues[: i + 1]) / np.trace(gram) for i in range(min(matrix.shape))]


def randomised_svd(matrix, k, probes, passes):
    matrix = matrix.astype(np.float32)
    basis = linalg.orth(matrix @ probes.astype(np.float32))
    for _ in range(passes):
        basis = linalg.orth(matrix @ linalg.orth(matrix.T @ basis))
    small = basis.T @ matrix
    eigenvalues, vectors = linalg.eigh(small @ small.T)
    return -basis @ vectors[:, ::-1][:, :k], np.sqrt(eigenvalues[::-1][:k])
