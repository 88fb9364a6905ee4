import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import NearestNeighbors

from embedutils.checks import exercises
from embedutils.checks.comparing import aligned, same
from embedutils.reference import (
    context_window,
    cooccurrence_matrix,
    nearest_neighbours,
    weighted_cooccurrence_matrix,
)

corpora = st.lists(st.lists(st.integers(0, 4), max_size=9), max_size=4)
windows = st.integers(1, 10)


def test_windows_worked_by_hand():
    found = [context_window([7, 5, 7, 8], position, 2) for position in range(4)]
    assert found == [[5, 7], [7, 7, 8], [7, 5, 8], [5, 7]]
    assert context_window([7], 0, 3) == []


def test_counts_worked_by_hand():
    sentences = [[0, 1, 0, 2], [2, 1]]
    assert cooccurrence_matrix(sentences, 3, 2).tolist() == [[2, 2, 1], [2, 0, 2], [1, 2, 0]]
    weighted = weighted_cooccurrence_matrix(sentences, 3, 2)
    assert weighted.tolist() == [[1, 2, 1], [2, 0, 1.5], [1, 1.5, 0]]


@given(corpora, windows)
def test_counts_are_products_of_one_hot_rows_and_a_band_matrix(sentences, window):
    plain, weighted = np.zeros((2, 5, 5))
    for sentence in sentences:
        rows = np.eye(5)[sentence]
        gaps = np.abs(np.arange(len(rows))[:, None] - np.arange(len(rows)))
        band = (gaps > 0) & (gaps <= window)
        plain += rows.T @ band @ rows
        weighted += rows.T @ (band / np.maximum(gaps, 1)) @ rows
    np.testing.assert_array_equal(cooccurrence_matrix(sentences, 5, window), plain)
    np.testing.assert_allclose(weighted_cooccurrence_matrix(sentences, 5, window), weighted)


def test_neighbours_are_scikit_learns():
    vectors = np.random.default_rng(0).normal(size=(40, 6))
    _, expected = NearestNeighbors(n_neighbors=7, metric="cosine").fit(vectors).kneighbors()
    assert [nearest_neighbours(vectors, word, 7) for word in range(40)] == expected.tolist()


def test_a_zero_row_lies_between_the_positive_and_negative_cosines():
    vectors = np.array([[1.0, 0.0], [-1.0, 1.0], [0.0, 0.0], [1.0, 5.0]])
    assert nearest_neighbours(vectors, 0, 3) == [3, 2, 1]
    assert sorted(nearest_neighbours(vectors, 2, 3)) == [0, 1, 3]


@pytest.mark.parametrize(
    ("ids", "accepted"),
    [
        ([1, 2], True),
        ([2, 1], True),
        ([3, 1], True),  # the tie runs past the end of the list
        ([1, 1], False),
        ([0, 1], False),  # the word ties with its neighbours, but is not one of them
        ([1, 4], False),
        ([1, -2], False),
        ([1, 9], False),
        ([1, 2.5], False),
        ([1, np.nan], False),
    ],
)
def test_the_check_accepts_any_order_of_ties_and_nothing_else(ids, accepted):
    case = {"vectors": np.array([[1.0, 2], [2, 4], [3, 6], [7, 14], [2, 1]]), "word": 0, "top": 2}
    expected = np.array(nearest_neighbours(**case))
    got = aligned(exercises()["nearest_neighbours"], np.array(ids), expected, case)
    assert same(got, expected) == accepted
