"""Cases and known mistakes for chapter 4's exact SVD.

Singular vectors are ill-determined where singular values are close, and a route through the Gram
matrix loses those near 0, so every matrix here has neither. `k` stays below the shorter side, as
SciPy's `svds` requires.
"""

import numpy as np

from embedutils import reference
from embedutils.checks.exercise import Case, Exercise
from embedutils.reference.types import Matrix, Vector

DIAGONAL = np.diag([4.0, 9.0, 3.0])
TALL = np.array([[1.0, 0, 0], [2, 2, 0], [0, 1, 0], [0, 0, 2]])  # singular values 3, 2 and 1
WIDE = np.array([[4.0, 1, 0, 2, 0], [0, 3, -1, 0, 1], [1, 0, 2, -1, 0]])
SQUARE = np.array([[1.0, 5, 0, 1], [0, 1, 4, 0], [2, 0, 0, -1], [1, 0, 1, 3]])


def match_signs(got: np.ndarray, expected: np.ndarray, case: Case) -> np.ndarray:
    """Turn each column to face as the expected one does. Singular values have no free sign."""
    if got.ndim != 2:
        return got
    return got * np.where((got * expected).sum(axis=0) < 0, -1, 1)


def draw_matrix(rng: np.random.Generator) -> Case:
    shape = rng.integers(4, 8, size=2)
    rank = shape.min()
    P, Q = (np.linalg.qr(rng.standard_normal((side, rank)))[0] for side in shape)
    sigma = np.arange(rank, 0, -1) + rng.uniform(1.8, 2.2, rank)  # gaps of 0.6 or more
    return {"matrix": (P * sigma @ Q.T * rng.uniform(1, 2)).round(2)}


def draw_truncation(rng: np.random.Generator) -> Case:
    matrix = draw_matrix(rng)["matrix"]
    return {"matrix": matrix, "k": int(rng.integers(1, min(matrix.shape)))}


def draw_embedding(rng: np.random.Generator) -> Case:
    return draw_truncation(rng) | {"power": round(rng.uniform(0.1, 1), 2)}


svd_embeddings = Exercise(
    reference.svd_embeddings,
    chapter=4,
    section="From factors to word vectors",
    examples=[
        {"matrix": DIAGONAL, "k": 2},
        {"matrix": TALL, "k": 1},
        {"matrix": TALL, "k": 2, "power": 1.0},
        {"matrix": WIDE, "k": 2, "power": 0.0},
        {"matrix": SQUARE, "k": 3, "power": 0.25},
    ],
    draw=draw_embedding,
    align=match_signs,
)
low_rank_error = Exercise(
    reference.low_rank_error,
    chapter=4,
    section="The best approximation of low rank",
    examples=[
        {"matrix": DIAGONAL, "k": 1},
        {"matrix": DIAGONAL, "k": 2},
        {"matrix": TALL, "k": 1},
        {"matrix": WIDE, "k": 2},
        {"matrix": SQUARE, "k": 2},
    ],
    draw=draw_truncation,
)
explained_variance = Exercise(
    reference.explained_variance,
    chapter=4,
    section="How much is kept",
    examples=[{"matrix": matrix} for matrix in [np.diag([3.0, 4.0]), TALL, WIDE, SQUARE]],
    draw=draw_matrix,
)


def singular_values(matrix: Matrix) -> Vector:
    return np.linalg.svd(matrix, compute_uv=False)


def left_vectors(matrix: Matrix, k: int) -> Matrix:
    return reference.svd_embeddings(matrix, k, 0)


@svd_embeddings.mistake()
def smallest_kept(matrix: Matrix, k: int, power: float = 0.5) -> Matrix:
    """these are the directions with the smallest singular values. `np.linalg.svd` puts the
    largest first, but `eigh` puts them last."""
    return reference.svd_embeddings(matrix, min(matrix.shape), power)[:, ::-1][:, :k]


@svd_embeddings.mistake()
def ascending_order(matrix: Matrix, k: int, power: float = 0.5) -> Matrix:
    """the columns are right but in ascending order, as `eigh` and SciPy's `svds` leave them. The
    largest singular value comes first."""
    return reference.svd_embeddings(matrix, k, power)[:, ::-1]


@svd_embeddings.mistake()
def context_vectors(matrix: Matrix, k: int, power: float = 0.5) -> Matrix:
    """these are the right singular vectors, which describe the columns. Words are the rows."""
    return reference.svd_embeddings(matrix.T, k, power)


@svd_embeddings.mistake()
def sigma_dropped(matrix: Matrix, k: int, power: float = 0.5) -> Matrix:
    """every column has length 1, so the singular values never reach the result."""
    return left_vectors(matrix, k)


@svd_embeddings.mistake()
def power_ignored(matrix: Matrix, k: int, power: float = 0.5) -> Matrix:
    """the singular values are used at full strength, whatever `power` is."""
    return reference.svd_embeddings(matrix, k, 1)


@svd_embeddings.mistake()
def always_square_root(matrix: Matrix, k: int, power: float = 0.5) -> Matrix:
    """you always take the square root of the singular values. 0.5 is only the default `power`."""
    return reference.svd_embeddings(matrix, k, 0.5)


@svd_embeddings.mistake(section="Building the decomposition")
def eigenvalues_used(matrix: Matrix, k: int, power: float = 0.5) -> Matrix:
    """the weights are the squares of what they should be. An eigenvalue of a Gram matrix is the
    square of a singular value."""
    return reference.svd_embeddings(matrix, k, 2 * power)


@svd_embeddings.mistake()
def not_truncated(matrix: Matrix, k: int, power: float = 0.5) -> Matrix:
    """every direction is kept. The result has only `k` columns."""
    return reference.svd_embeddings(matrix, min(matrix.shape), power)


@svd_embeddings.mistake()
def zeros_raised_too(matrix: Matrix, k: int, power: float = 0.5) -> Matrix:
    """the whole diagonal matrix is raised to `power`, entry by entry. As `0 ** 0` is 1, a power
    of 0 fills it with ones. Only the singular values take the power."""
    return left_vectors(matrix, k) @ np.diag(singular_values(matrix)[:k]) ** power


@svd_embeddings.mistake(blur=np.nan_to_num)  # a rounded 0 may fall on either side
def vectors_raised_too(matrix: Matrix, k: int, power: float = 0.5) -> Matrix:
    """the singular vectors are raised to `power` as well, which can turn a negative entry into
    NaN. Only the singular values take the power."""
    return reference.svd_embeddings(matrix, k, 1) ** power


@svd_embeddings.mistake()
def columns_added_up(matrix: Matrix, k: int, power: float = 0.5) -> Vector:
    """the weighted columns are added into one, which is what `@` does with a flat vector on its
    right. They must stay apart, each with its own weight."""
    return reference.svd_embeddings(matrix, k, power).sum(axis=1)


@svd_embeddings.mistake()
def matrix_rebuilt(matrix: Matrix, k: int, power: float = 0.5) -> Matrix:
    """the factors are multiplied back together, so there is still a column for every context.
    The word vectors have `k` columns, and need no right singular vectors."""
    P, sigma, Qt = np.linalg.svd(matrix, full_matrices=False)
    return P[:, :k] * sigma[:k] ** power @ Qt[:k]


@svd_embeddings.mistake(like=matrix_rebuilt)
def approximation_returned(matrix: Matrix, k: int, power: float = 0.5) -> Matrix:
    return matrix_rebuilt(matrix, k, 1)


@low_rank_error.mistake()
def root_missing(matrix: Matrix, k: int) -> float:
    """this is the square of the distance. The Frobenius norm ends with a square root."""
    return reference.low_rank_error(matrix, k) ** 2


@low_rank_error.mistake()
def values_added(matrix: Matrix, k: int) -> float:
    """the dropped singular values are added as they are. Their layers are perpendicular, so they
    combine like the sides of a right-angled triangle."""
    return float(singular_values(matrix)[k:].sum())


@low_rank_error.mistake()
def spectral_norm(matrix: Matrix, k: int) -> float:
    """only the largest dropped singular value counts. That is the spectral norm, which
    `np.linalg.norm(A, 2)` gives for a matrix, and not the Frobenius norm."""
    return float(singular_values(matrix)[k])


@low_rank_error.mistake()
def kept_part_measured(matrix: Matrix, k: int) -> float:
    """this is the size of the approximation. The error is the size of what it leaves out."""
    return float(np.linalg.norm(singular_values(matrix)[:k]))


@low_rank_error.mistake()
def norms_subtracted(matrix: Matrix, k: int) -> float:
    """this is the difference of two norms. A distance is the norm of a difference."""
    return float(np.linalg.norm(matrix)) - kept_part_measured(matrix, k)


@low_rank_error.mistake()
def rank_off_by_one(matrix: Matrix, k: int) -> float:
    """the rank is out by one. The formulas number the singular values from 1, and Python numbers
    them from 0."""
    return reference.low_rank_error(matrix, k + 1)


@low_rank_error.mistake(like=rank_off_by_one)
def rank_too_low(matrix: Matrix, k: int) -> float:
    return reference.low_rank_error(matrix, k - 1)


@low_rank_error.mistake()
def relative_error(matrix: Matrix, k: int) -> float:
    """the distance is divided by the norm of the matrix. Return the distance itself."""
    return reference.low_rank_error(matrix, k) / float(np.linalg.norm(matrix))


@explained_variance.mistake()
def not_squared(matrix: Matrix) -> Vector:
    """these are shares of the sum of the singular values. It is their squares that add up to the
    squared norm."""
    sigma = singular_values(matrix)
    return np.cumsum(sigma) / sigma.sum()


@explained_variance.mistake()
def norms_not_squared(matrix: Matrix) -> Vector:
    """these are ratios of the norms themselves. The shares compare squared norms."""
    return np.sqrt(reference.explained_variance(matrix))


@explained_variance.mistake()
def ranks_off_by_one(matrix: Matrix) -> Vector:
    """the ranks are out by one. The first entry is for rank 1, and the last is for a rank equal
    to the shorter side. Python's `range` starts at 0 and stops before its end."""
    return from_rank_zero(matrix)[:-1]


@explained_variance.mistake(like=ranks_off_by_one)
def from_rank_zero(matrix: Matrix) -> Vector:
    return np.append(0, reference.explained_variance(matrix))


@explained_variance.mistake(like=ranks_off_by_one)
def last_rank_missing(matrix: Matrix) -> Vector:
    return reference.explained_variance(matrix)[:-1]


@explained_variance.mistake(like=ranks_off_by_one)
def from_rank_two(matrix: Matrix) -> Vector:
    return np.append(reference.explained_variance(matrix)[1:], 1)


@explained_variance.mistake()
def not_cumulative(matrix: Matrix) -> Vector:
    """each entry is the share of one direction alone. A rank keeps all the earlier ones too."""
    return np.diff(reference.explained_variance(matrix), prepend=0)


@explained_variance.mistake()
def not_a_share(matrix: Matrix) -> Vector:
    """these are amounts and not shares. The last entry must be 1."""
    return np.cumsum(singular_values(matrix) ** 2)


@explained_variance.mistake(like=not_a_share)
def percentages(matrix: Matrix) -> Vector:
    return 100 * reference.explained_variance(matrix)


@explained_variance.mistake()
def smallest_first(matrix: Matrix) -> Vector:
    """the shares build up from the smallest singular value, which is the order of `eigh`. Rank 1
    keeps the largest."""
    return np.cumsum(not_cumulative(matrix)[::-1])


@explained_variance.mistake()
def centred(matrix: Matrix) -> Vector:
    """the mean of each column is subtracted first, as scikit-learn's `PCA` does. Here the matrix
    is factorised as it stands."""
    return reference.explained_variance(matrix - matrix.mean(axis=0))
