import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.utils.extmath import randomized_svd

from embedutils.reference import explained_variance, low_rank_error, randomised_svd, svd_embeddings

TABLE = np.array([[1.0, 0, 0], [2, 2, 0], [0, 1, 0], [0, 0, 2]])
NOISE = np.random.default_rng(0).standard_normal((30, 12))
matrices = arrays(
    float, array_shapes(min_dims=2, max_dims=2), elements=st.integers(-9, 9).map(float)
).filter(np.any)


def assert_same_up_to_signs(got, expected):
    np.testing.assert_allclose(got * np.sign((got * expected).sum(axis=0)), expected, atol=1e-9)


@pytest.mark.parametrize("power", [0, 0.5, 1])
def test_embeddings_worked_by_hand(power):
    first, second = np.array([1, 4, 1, 0]) / np.sqrt(18), np.array([0, 0, 0, 1])
    expected = np.column_stack([3**power * first, 2**power * second])
    assert_same_up_to_signs(svd_embeddings(TABLE, 2, power), expected)


def test_errors_and_shares_worked_by_hand():
    errors = [low_rank_error(TABLE, k) for k in range(4)]
    np.testing.assert_allclose(errors, np.sqrt([14, 5, 1, 0]))
    np.testing.assert_allclose(explained_variance(TABLE), [9 / 14, 13 / 14, 1])


def test_embeddings_and_error_are_scikit_learns():
    model = TruncatedSVD(4, algorithm="arpack", random_state=0)
    reduced = model.fit_transform(NOISE)
    assert_same_up_to_signs(svd_embeddings(NOISE, 4, power=1), reduced)
    residual = NOISE - model.inverse_transform(reduced)
    assert np.isclose(low_rank_error(NOISE, 4), np.linalg.norm(residual))


def test_shares_of_a_centred_matrix_are_those_of_pca():
    shares = PCA().fit(NOISE).explained_variance_ratio_
    np.testing.assert_allclose(explained_variance(NOISE - NOISE.mean(axis=0)), np.cumsum(shares))


@given(matrices)
def test_all_directions_at_power_one_keep_every_dot_product(matrix):
    U = svd_embeddings(matrix, min(matrix.shape), power=1)
    np.testing.assert_allclose(U @ U.T, matrix @ matrix.T, atol=1e-9)


@given(matrices, st.integers(1, 3))
def test_keeping_some_rows_never_beats_the_best_approximation(matrix, k):
    assert low_rank_error(matrix, k) <= np.linalg.norm(matrix[k:]) + 1e-9


def test_randomised_svd_worked_by_hand():
    P, sigma = randomised_svd(np.diag([2.0, 1.0]), 1, np.ones((2, 1)), passes=1)
    assert_same_up_to_signs(P, np.array([[8], [1]]) / np.sqrt(65))
    np.testing.assert_allclose(sigma, [np.sqrt(257 / 65)])


@pytest.mark.parametrize("passes", [0, 1, 3])
def test_randomised_svd_is_scikit_learns_given_the_same_probes(passes):
    probes = np.random.RandomState(0).normal(size=(12, 5))
    expected_P, expected_sigma, _ = randomized_svd(
        NOISE, 3, n_oversamples=2, n_iter=passes, random_state=0
    )
    P, sigma = randomised_svd(NOISE, 3, probes, passes)
    assert_same_up_to_signs(P, expected_P)
    np.testing.assert_allclose(sigma, expected_sigma)


def test_many_passes_reach_the_exact_answer_without_overflow():
    probes = np.random.default_rng(1).standard_normal((12, 5))
    P, sigma = randomised_svd(100 * NOISE, 3, probes, passes=300)
    assert_same_up_to_signs(P * sigma / 100, svd_embeddings(NOISE, 3, power=1))
