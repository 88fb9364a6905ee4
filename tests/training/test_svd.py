import numpy as np
import pytest
from scipy import sparse

from embedutils import Corpus, datasets, reference
from embedutils.evaluation import similarity_score
from embedutils.training import PPMISVD, truncated_svd


def test_finds_planted_singular_triples():
    rng = np.random.default_rng(0)
    left, right = (np.linalg.qr(rng.standard_normal((n, 60)))[0] for n in (200, 90))
    planted = 0.85 ** np.arange(60)
    P, sigma, Qt = truncated_svd(sparse.csr_array(left * planted @ right.T), k=8)
    np.testing.assert_allclose(sigma, planted[:8], rtol=1e-4)
    best = (left * planted)[:, :8] @ right.T[:8]
    np.testing.assert_allclose(P * sigma @ Qt, best, atol=1e-4)


def test_a_matrix_of_low_rank_gives_zeros_not_nan():
    matrix = np.outer(np.arange(30.0), np.ones(20))
    P, sigma, Qt = truncated_svd(sparse.csr_array(matrix), k=5)
    np.testing.assert_allclose(P * sigma @ Qt, matrix, atol=1e-3)


def test_the_trainer_is_the_chain_of_reference_functions():
    rng = np.random.default_rng(0)
    corpus = Corpus.from_sentences(rng.choice(list("abcdefghijkl"), (40, 6)).tolist(), 1)
    X = reference.cooccurrence_matrix(list(corpus), len(corpus.words), window=2)
    expected = reference.svd_embeddings(reference.ppmi(X, alpha=0.75), k=4)
    matrix = PPMISVD(dim=4, window=2).fit(corpus).vectors_.matrix
    np.testing.assert_allclose(matrix @ matrix.T, expected @ expected.T, atol=1e-4)


@pytest.mark.parametrize("setting", [{"dim": 0}, {"dim": 9}, {"window": 1.5}, {"alpha": np.nan}])
def test_bad_settings_are_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        PPMISVD(**setting).fit([["a", "b", "c"]] * 5)


@pytest.mark.slow
def test_vectors_from_the_course_corpus_make_sense():
    vectors = PPMISVD().fit(datasets.course_corpus()).vectors_
    score = similarity_score(vectors)
    assert score.value > 0.5 and score.coverage > 0.9
    assert "guitar" in dict(vectors.neighbours("piano"))
