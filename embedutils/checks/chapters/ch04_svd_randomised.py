"""Cases and known mistakes for chapter 4's randomised SVD."""

import numpy as np

from embedutils import reference
from embedutils.checks.chapters.ch04_svd import (
    TALL,
    WIDE,
    draw_truncation,
    left_vectors,
    match_signs,
    singular_values,
)
from embedutils.checks.exercise import Case, Exercise, Function
from embedutils.reference.types import Matrix, Vector

Estimates = tuple[Matrix, Vector]

# The top two singular values differ by a factor of 3. Single precision bears that for one pass,
# but twenty in a row bury the second direction even in double precision.
STEEP = np.array([[41.0, 29, 23, 31], [28, 52, 33, 17], [34, 19, 11, 43]])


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
        {"matrix": STEEP, "k": 2, "probes": np.tri(4, 2), "passes": 20},
    ],
    draw=draw_probed,
    outputs=("P", "sigma"),
    align=match_signs,
)


def orth(vectors: Matrix) -> Matrix:
    return np.linalg.qr(vectors)[0]


def unit_columns(vectors: Matrix) -> Matrix:
    return vectors / np.linalg.norm(vectors, axis=0)


def unchanged(vectors: Matrix) -> Matrix:
    return vectors


def sketch(
    matrix: Matrix, probes: Matrix, passes: int, first: Function = orth, later: Function = orth
) -> Matrix:
    """Return the basis, tidied by `first` after the probing and by `later` after each pass."""
    basis = first(matrix @ probes)
    for _ in range(passes):
        basis = later(matrix @ (matrix.T @ basis))
    return basis


def estimates(matrix: Matrix, k: int, basis: Matrix) -> Estimates:
    rotation, sigma, _ = np.linalg.svd(basis.T @ matrix, full_matrices=False)
    return basis @ rotation[:, :k], sigma[:k]


def without_rounding_noise(result: np.ndarray) -> np.ndarray:
    """Keep only the first direction of a result for `STEEP`, known by its shape or its size."""
    is_steep = result.shape == (len(STEEP), 2) or np.any(result > STEEP.max())
    return np.atleast_1d(result)[..., :1] if is_steep else result


@randomised_svd.mistake()
def exact_svd(matrix: Matrix, k: int, probes: Matrix, passes: int) -> Estimates:
    """this is the exact SVD, so the probes played no part. Either the whole matrix was factorised,
    or the basis is square: `scipy.linalg.qr` makes it so unless told `mode="economic"`."""
    return left_vectors(matrix, k), singular_values(matrix)[:k]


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
    return estimates(matrix, k, sketch(matrix, probes, passes, unchanged, unchanged))


@randomised_svd.mistake()
def first_basis_left_raw(matrix: Matrix, k: int, probes: Matrix, passes: int) -> Estimates:
    """the basis is made orthonormal only inside the loop, so with no passes it never is."""
    return estimates(matrix, k, sketch(matrix, probes, passes, first=unchanged))


@randomised_svd.mistake()
def later_bases_left_raw(matrix: Matrix, k: int, probes: Matrix, passes: int) -> Estimates:
    """the basis is made orthonormal only at the start. Every pass stretches and skews it again."""
    return estimates(matrix, k, sketch(matrix, probes, passes, later=unchanged))


@randomised_svd.mistake()
def only_normalised(matrix: Matrix, k: int, probes: Matrix, passes: int) -> Estimates:
    """the columns of the basis are scaled to length 1, but not made perpendicular to each other.
    Orthonormal means both."""
    return estimates(matrix, k, sketch(matrix, probes, passes, unit_columns, unit_columns))


@randomised_svd.mistake(like=only_normalised)
def only_normalised_later(matrix: Matrix, k: int, probes: Matrix, passes: int) -> Estimates:
    return estimates(matrix, k, sketch(matrix, probes, passes, later=unit_columns))


@randomised_svd.mistake(blur=without_rounding_noise)
def orthonormal_too_late(matrix: Matrix, k: int, probes: Matrix, passes: int) -> Estimates:
    """the basis is made orthonormal only after the last pass. By then all its columns have swung
    to the first singular vector, and rounding has wiped out the other directions."""
    return estimates(matrix, k, orth(sketch(matrix, probes, passes, unchanged, unchanged)))


@randomised_svd.mistake()
def basis_returned(matrix: Matrix, k: int, probes: Matrix, passes: int) -> Estimates:
    """`P` is just the first columns of the basis. The small SVD says how to combine all of its
    columns into singular vectors."""
    basis = sketch(matrix, probes, passes)
    return basis[:, :k], reference.randomised_svd(matrix, k, probes, passes)[1]


@randomised_svd.mistake(blur=np.abs)  # each column of the basis may face either way
def left_in_the_basis(matrix: Matrix, k: int, probes: Matrix, passes: int) -> Estimates:
    """`P` has a row for each probe: it is still in the coordinates of the basis. It needs a row
    for each row of the matrix."""
    basis = sketch(matrix, probes, passes)
    P, sigma = reference.randomised_svd(matrix, k, probes, passes)
    return basis.T @ P, sigma


@randomised_svd.mistake(like=orthonormal_too_late)
def lost_directions_dropped(matrix: Matrix, k: int, probes: Matrix, passes: int) -> Estimates:
    # `scipy.linalg.orth` leaves out the directions that are only rounding noise.
    raw = sketch(matrix, probes, passes, unchanged, unchanged)
    return estimates(matrix, k, left_vectors(raw, int(np.linalg.matrix_rank(raw))))
