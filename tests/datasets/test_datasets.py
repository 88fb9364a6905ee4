import pytest

from embedutils import datasets, evaluation
from embedutils.datasets.pretrained import REFERENCE_VECTORS
from embedutils.datasets.sources import SOURCES


@pytest.mark.parametrize("name", SOURCES)
def test_every_file_is_installed_and_unchanged(name):
    assert datasets.locate(name).stat().st_size > 1000


@pytest.mark.parametrize(
    ("change", "message"),
    [({"sha256": "0"}, "is not the file"), ({"package": "absent"}, "is not installed")],
)
def test_a_changed_or_missing_file_is_an_error(monkeypatch, change, message):
    monkeypatch.setitem(SOURCES, "wordsim353", SOURCES["wordsim353"]._replace(**change))
    with pytest.raises(datasets.DataError, match=f"{message}.*pip install"):
        datasets.locate("wordsim353")


def test_wikipedia():
    articles = datasets.wikipedia()
    assert len(articles) == 10_033
    assert (articles["topic"] == "Uncategorized").sum() == 1000
    with pytest.raises(ValueError, match="language must be one of"):
        datasets.wikipedia("de")


def test_held_out_reviews_are_a_balanced_fifth_that_the_corpus_never_sees():
    train, test = datasets.reviews("train"), datasets.reviews("test")
    assert len(train) + len(test) == 33_530 - 96
    assert len(test) / (len(train) + len(test)) == pytest.approx(0.2, abs=0.001)
    assert test["label"].mean() == pytest.approx(0.5, abs=0.01)
    assert not train["text"].str.contains("<br />").any()
    assert not set(test["text"]) & set(datasets.course_texts())


def test_the_reference_vectors_are_small_and_good():
    vectors = datasets.reference_vectors()
    assert REFERENCE_VECTORS.stat().st_size <= 12_000_000
    assert evaluation.similarity_score(vectors).value >= 0.70
    assert evaluation.analogy_scores(vectors)["all"].value >= 0.60
    assert "queen" in dict(vectors.analogy("man", "king", "woman", top=3))
