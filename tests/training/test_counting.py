import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from embedutils import Corpus, reference
from embedutils.training import count_cooccurrences, sparse_ppmi

corpora = (
    st.lists(st.lists(st.sampled_from("abcdefg"), max_size=12), min_size=1)
    .filter(any)
    .map(lambda sentences: Corpus.from_sentences(sentences, min_count=1))
)


@given(corpora, st.integers(1, 15), st.booleans())
def test_counts_are_the_reference_ones(corpus, window, weighted):
    slow = reference.weighted_cooccurrence_matrix if weighted else reference.cooccurrence_matrix
    expected = slow(list(corpus), len(corpus.words), window)
    X = count_cooccurrences(corpus, window, weighted)
    np.testing.assert_allclose(X.toarray(), expected, rtol=1e-6)
    assert X.nnz == np.count_nonzero(expected)


@given(corpora, st.floats(0.3, 1), st.floats(0.5, 3))
def test_sparse_ppmi_is_the_reference_one(corpus, alpha, shift):
    X = count_cooccurrences(corpus, 2)[:, :5]
    before = X.toarray()
    expected = reference.shifted_ppmi(before.astype(float), shift, alpha)
    np.testing.assert_allclose(sparse_ppmi(X, alpha, shift).toarray(), expected, atol=1e-5)
    np.testing.assert_array_equal(X.toarray(), before)


def test_negative_counts_are_refused():
    with pytest.raises(ValueError, match="never negative"):
        sparse_ppmi(sparse.csr_array([[1, -1]]))
