"""Cases and known mistakes for chapter 4.

Singular vectors are ill-determined where singular values are close, and a route through the Gram
matrix loses those near 0, so every matrix here has neither. `k` stays below the shorter side, as
SciPy's `svds` requires.
"""

import numpy as np

from embedutils import reference
from embedutils.checks.exercise import Case, Exercise
from embedutils.reference.types import Matrix, Vector

Estimates = tuple[Matrix, Vector]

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


def draw_probed(rng: np.random.Generator) -> Case:
    while True:
        matrix, k = draw_truncation(rng).values()
        width = int(rng.integers(k, min(matrix.shape)))  # too few probes to be exact
        probes = rng.standard_normal((matrix.shape[1], width)).round(2)
        passes = int(rng.integers(3))
        _, sigma = reference.randomised_svd(matrix, width, probes, passes)
        separated = np.all(-np.diff(sigma) > 0.1 * sigma[0])
        if separated and np.linalg.cond(matrix @ probes) < 5:
            return {"matrix": matrix, "k": k, "probes": probes, "passes": passes}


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
randomised_svd = Exercise(
    reference.randomised_svd,
    chapter=4,
    section="The randomised algorithm",
    examples=[
        {"matrix": np.diag([2.0, 1.0]), "k": 1, "probes": np.ones((2, 1)), "passes": 0},
        {"matrix": np.diag([2.0, 1.0]), "k": 1, "probes": np.ones((2, 1)), "passes": 1},
        {"matrix": TALL, "k": 1, "probes": np.array([[1.0, 0], [0, 1], [1, -2]]), "passes": 0},
        {"matrix": TALL, "k": 2, "probes": np.array([[1.0, 0], [0, 1], [1, -2]]), "passes": 1},
        {"matrix": WIDE, "k": 1, "probes": np.tri(5, 2, -1), "passes": 2},
    ],
    draw=draw_probed,
    outputs=("P", "sigma"),
    align=match_signs,
)


def singular_values(matrix: Matrix) -> Vector:
    return np.linalg.svd(matrix, compute_uv=False)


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
    return reference.svd_embeddings(matrix, k, 0)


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


def sketch(matrix: Matrix, probes: Matrix, passes: int) -> Matrix:
    """Return the probes' images after the power iterations, with no orthonormalising."""
    return np.linalg.matrix_power(matrix @ matrix.T, passes) @ matrix @ probes


@randomised_svd.mistake()
def exact_svd(matrix: Matrix, k: int, probes: Matrix, passes: int) -> Estimates:
    """this is the exact SVD, so the probes played no part. Either the whole matrix was factorised,
    or the basis is square: `scipy.linalg.qr` makes it so unless told `mode="economic"`."""
    return reference.svd_embeddings(matrix, k, 0), singular_values(matrix)[:k]


@randomised_svd.mistake()
def passes_ignored(matrix: Matrix, k: int, probes: Matrix, passes: int) -> Estimates:
    """the power iterations have no effect. Each must replace the basis that the next step uses."""
    return reference.randomised_svd(matrix, k, probes, 0)


@randomised_svd.mistake()
def passes_miscounted(matrix: Matrix, k: int, probes: Matrix, passes: int) -> Estimates:
    """the number of power iterations is out by one. The first product with the probes always
    happens, and is not one of the `passes`."""
    return reference.randomised_svd(matrix, k, probes, passes + 1)


@randomised_svd.mistake(like=passes_miscounted)
def one_pass_short(matrix: Matrix, k: int, probes: Matrix, passes: int) -> Estimates:
    return reference.randomised_svd(matrix, k, probes, max(passes - 1, 0))


@randomised_svd.mistake()
def spare_probes_dropped(matrix: Matrix, k: int, probes: Matrix, passes: int) -> Estimates:
    """only the first `k` probes are used. Keep them all, and cut down to `k` at the very end."""
    return reference.randomised_svd(matrix, k, probes[:, :k], passes)


@randomised_svd.mistake()
def spare_directions_returned(matrix: Matrix, k: int, probes: Matrix, passes: int) -> Estimates:
    """there is a direction for every probe. Only the top `k` are returned."""
    return reference.randomised_svd(matrix, probes.shape[1], probes, passes)


@randomised_svd.mistake()
def not_orthonormal(matrix: Matrix, k: int, probes: Matrix, passes: int) -> Estimates:
    """the basis is never made orthonormal, so its own lengths and angles distort the result."""
    basis = sketch(matrix, probes, passes)
    rotation, sigma, _ = np.linalg.svd(basis.T @ matrix, full_matrices=False)
    return basis @ rotation[:, :k], sigma[:k]


@randomised_svd.mistake()
def basis_returned(matrix: Matrix, k: int, probes: Matrix, passes: int) -> Estimates:
    """`P` is just the first columns of the basis. The small SVD says how to combine all of its
    columns into singular vectors."""
    basis, _ = np.linalg.qr(sketch(matrix, probes, passes))
    return basis[:, :k], reference.randomised_svd(matrix, k, probes, passes)[1]


@randomised_svd.mistake(blur=np.abs)  # each column of the basis may face either way
def left_in_the_basis(matrix: Matrix, k: int, probes: Matrix, passes: int) -> Estimates:
    """`P` has a row for each probe: it is still in the coordinates of the basis. It needs a row
    for each row of the matrix."""
    basis, _ = np.linalg.qr(sketch(matrix, probes, passes))
    P, sigma = reference.randomised_svd(matrix, k, probes, passes)
    return basis.T @ P, sigma
