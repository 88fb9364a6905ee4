import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from sklearn.metrics import mutual_info_score

from embedutils.reference import pmi, ppmi, probabilities, shifted_ppmi

TABLE = np.array([[12, 8, 0], [18, 11, 1], [30, 1, 19]])
tables = arrays(int, array_shapes(min_dims=2, max_dims=2), elements=st.integers(0, 30)).filter(
    np.any
)


def test_values_worked_by_hand():
    ratios = [[1, 2, 0], [1, 11 / 6, 1 / 6], [1, 1 / 10, 19 / 10]]
    np.testing.assert_allclose(2 ** pmi(TABLE), ratios)
    np.testing.assert_allclose(2 ** ppmi(TABLE), np.maximum(ratios, 1))
    np.testing.assert_allclose(2 ** shifted_ppmi(TABLE, 1.6)[0], [1, 1.25, 1])


def test_smoothing_worked_by_hand():
    _, p_word, p_context = probabilities(np.array([[80, 0], [1, 1]]), alpha=0.75)
    np.testing.assert_allclose(p_context, [27 / 28, 1 / 28])
    np.testing.assert_allclose(p_word, [80 / 82, 2 / 82])


def test_a_table_of_zeros_gives_zeros():
    assert ppmi(np.zeros((2, 3))).tolist() == [[0, 0, 0], [0, 0, 0]]


@given(tables)
def test_mean_pmi_is_scikit_learns_mutual_information(counts):
    seen = counts > 0
    bits = np.average(pmi(counts)[seen], weights=counts[seen])
    assert np.isclose(bits * np.log(2), mutual_info_score(None, None, contingency=counts))


@given(tables, st.floats(0.1, 1))
def test_ppmi_is_finite_and_ignores_the_scale_of_the_counts(counts, alpha):
    scores = ppmi(counts, alpha)
    assert np.isfinite(scores).all()
    np.testing.assert_allclose(ppmi(7 * counts, alpha), scores, atol=1e-12)
