import numpy as np
import pytest
from gensim.models import KeyedVectors

from embedutils import Vectors, reference
from embedutils.corpus import UnknownWordError
from embedutils.vectors import search

WORDS = [f"w{i}" for i in range(200)]
MATRIX = np.random.default_rng(0).standard_normal((200, 12)).astype(np.float32)
QUESTIONS = np.random.default_rng(1).permutation(200)[:198].reshape(-1, 3).tolist()
VECTORS = Vectors(WORDS, MATRIX)


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(search, "_TABLE_SIZE", 1)


def test_neighbours_are_the_reference_ones_with_gensims_cosines():
    peer = KeyedVectors(12)
    peer.add_vectors(WORDS, MATRIX)
    for i, ranking in enumerate(VECTORS.neighbours_of(WORDS, top=5)):
        assert list(dict(ranking)) == [WORDS[j] for j in reference.nearest_neighbours(MATRIX, i, 5)]
        assert dict(ranking) == pytest.approx(dict(peer.most_similar(WORDS[i], topn=5)), abs=1e-5)


@pytest.mark.parametrize(
    ("method", "solve"),
    [("add", reference.solve_analogy), ("mul", reference.solve_analogy_by_product)],
)
def test_analogies_are_the_reference_ones(method, solve):
    answers = VECTORS.analogies([[WORDS[i] for i in ids] for ids in QUESTIONS], 1, method)
    assert [best for ((best, _),) in answers] == [WORDS[solve(MATRIX, *ids)] for ids in QUESTIONS]


def test_zero_vectors_ties_and_a_large_top():
    vectors = Vectors("abcd", [[1, 0], [0, 0], [1, 0], [-1, 0]])
    assert vectors.neighbours("c", top=99) == [("a", 1), ("b", 0), ("d", -1)]
    assert vectors.analogy("a", "b", "c", top=99) == [("d", 0)]


def test_a_query_falls_back_to_lower_case_and_then_suggests_spellings():
    vectors = Vectors(["paris", "Bath", "bath"], np.eye(3))
    assert "paris" not in dict(vectors.neighbours("Paris"))
    assert vectors["Bath"].tolist() == [0, 1, 0]
    with pytest.raises(UnknownWordError, match="Near spellings: 'paris'"):
        vectors.analogy("bath", "Bath", "pariss")


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: Vectors(["a", "a"], np.eye(2)), "listed 2 times"),
        (lambda: Vectors(["a"], np.eye(2)), "a row for each"),
        (lambda: Vectors(["a"], [[np.nan]]), "'a' holds NaN"),
        (lambda: VECTORS.neighbours("w1", top=0), "top must be"),
        (lambda: VECTORS.analogy("w1", "w2", "w3", method="sum"), "method must be"),
        (lambda: VECTORS.matrix.fill(0), "read-only"),
    ],
)
def test_misuse_is_named(action, message):
    with pytest.raises(ValueError, match=message):
        action()
