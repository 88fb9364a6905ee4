import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.metrics import pairwise
from sklearn.preprocessing import label_binarize

from embedutils.checks import exercises
from embedutils.checks.comparing import aligned, same
from embedutils.corpus import Corpus
from embedutils.reference import build_vocabulary, cosine_similarity, look_up, one_hot

SENTENCES = [["i", "want", "juice"], [], ["orange", "juice"], ["i", "like", "apple", "juice"]]
texts = st.lists(st.lists(st.sampled_from("abcdef")), min_size=1).filter(any)
id_lists = st.lists(st.integers(0, 4), min_size=1)
vectors = arrays(float, 4, elements=st.integers(-9, 9))


def test_vocabulary_worked_by_hand():
    assert build_vocabulary(SENTENCES, min_count=2) == ["juice", "i"]
    assert build_vocabulary(SENTENCES, min_count=3) == ["juice"]
    assert build_vocabulary(SENTENCES, min_count=4) == []


@given(texts)
def test_vocabulary_is_the_one_that_corpus_builds(sentences):
    assert build_vocabulary(sentences) == Corpus.from_sentences(sentences, min_count=1).words


@pytest.mark.parametrize(
    ("answer", "accepted"),
    [
        ("juice i like apple orange want", True),
        ("i juice want orange like apple", False),
        ("juice i want want like apple", False),
        ("juice i want orange like pear", False),
    ],
)
def test_only_tied_words_may_change_places(answer, accepted):
    expected, case = np.array(build_vocabulary(SENTENCES)), {"sentences": SENTENCES}
    got = aligned(exercises()["build_vocabulary"], np.array(answer.split()), expected, case)
    assert same(got, expected) == accepted


@given(id_lists)
def test_one_hot_agrees_with_scikit_learn(ids):
    np.testing.assert_array_equal(one_hot(ids, 5), label_binarize(ids, classes=range(5)))


def test_cosine_worked_by_hand():
    u = np.array([3.0, 4.0])
    assert cosine_similarity(u, np.array([4.0, 3.0])) == pytest.approx(24 / 25)
    assert cosine_similarity(u, -2 * u) == pytest.approx(-1)
    assert cosine_similarity(u, 0 * u) == cosine_similarity(0 * u, u) == 0


@given(vectors, vectors)
def test_cosine_agrees_with_scikit_learn(u, v):
    assert cosine_similarity(u, v) == pytest.approx(pairwise.cosine_similarity([u], [v]).item())


@given(id_lists)
def test_look_up_equals_the_product_with_one_hot_rows(ids):
    U = np.random.default_rng(0).normal(size=(5, 3))
    np.testing.assert_allclose(look_up(U, ids), one_hot(ids, 5) @ U)


def test_no_tokens_give_no_rows():
    assert one_hot([], 5).shape == (0, 5)
    assert look_up(np.ones((5, 3)), []).shape == (0, 3)
