import numpy as np
import pytest
from gensim.models import KeyedVectors
from scipy import stats

from embedutils import Vectors, datasets
from embedutils.evaluation import analogy_questions, analogy_scores, similarity_score, word_pairs
from embedutils.files import FileError

PAIRS = [("cat", "dog", 7.5), ("cat", "tax", 0.25), ("sun", "moon", 6.0)]
CLEAN = "cat\tdog\t7.5\ncat\ttax\t0.25\nsun\tmoon\t6\n"


@pytest.fixture(scope="module")
def both():
    """Real vectors, some of them in two cases, as ours and as gensim's."""
    real = datasets.reference_vectors().restrict(4000)
    rng = np.random.default_rng(0)
    rows = {word.title(): real[word] * rng.uniform(0.5, 1.5, 192) for word in real.words[300:900]}
    rows |= {word: real[word] for word in real}
    ours = Vectors(rows, list(rows.values()))
    theirs = KeyedVectors(real.matrix.shape[1])
    theirs.add_vectors(ours.words, ours.matrix)
    return ours, theirs


@pytest.mark.parametrize("benchmark", ["wordsim353", "simlex999"])
def test_similarity_agrees_with_gensim(both, benchmark):
    score = similarity_score(both[0], benchmark)
    _, spearman, missing = both[1].evaluate_word_pairs(str(datasets.locate(benchmark)))
    assert score.value == pytest.approx(spearman.statistic, abs=1e-4)
    assert score.coverage == pytest.approx(1 - missing / 100) and score.coverage < 0.9


def test_analogies_agree_with_gensim_in_every_section(both):
    scores = analogy_scores(both[0], vocab_size=4200)
    _, sections = both[1].evaluate_word_analogies(str(datasets.locate("google-analogies")), 4200)
    assert scores["all"].total == 19_544 and len(scores) == 15
    for score, section in zip(scores.values(), sections, strict=True):
        right, wrong = len(section["correct"]), len(section["incorrect"])
        assert score.covered == right + wrong
        assert score.value == pytest.approx(
            right / (right + wrong) if score.covered else np.nan, nan_ok=True
        )


def test_the_intervals_agree_with_scipy(both):
    vectors = datasets.reference_vectors()
    rows = [
        (vectors.similarity(a, b), r) for a, b, r in word_pairs() if a in vectors and b in vectors
    ]
    options = {"paired": True, "method": "percentile", "n_resamples": 1000, "random_state": 1}
    peer = stats.bootstrap(np.transpose(rows), lambda x, y: stats.spearmanr(x, y)[0], **options)
    score = similarity_score(vectors)
    assert (score.low, score.high) == pytest.approx(peer.confidence_interval, abs=0.015)

    score = analogy_scores(both[0])["all"]
    exact = stats.binomtest(round(score.value * score.covered), score.covered).proportion_ci()
    assert (score.low, score.high) == pytest.approx(exact, abs=0.005)


def test_no_coverage_gives_no_score():
    vectors = Vectors(["xyzzy"], [[1]])
    assert repr(similarity_score(vectors)) == "undefined, covering 0 of 353"
    assert repr(analogy_scores(vectors)["all"]) == "undefined, covering 0 of 19,544"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\t", "   ").upper(),
        "\ufeffWord 1,Word 2,Human (mean)\r\n" + CLEAN.replace("\t", ",").replace("\n", "\r\n"),
        "# a comment, 1, 2\nMy pairs;;\n\n" + CLEAN.replace("\t", ";").replace(".", ",") + ";;\n",
        ',a,b,score\n0,"cat","dog",7.5\n1,cat, tax ,0.25\n2,sun,moon,6\n',
        "w1\tw2\tPOS\tscore\tsd\ncat\tdog\tN\t7.5\t1\ncat\ttax\tN\t0.25\t2\nsun\tmoon\tN\t6\t3\n",
        "a,b,mean,1,2\ncat,dog,7.5,7,8\ncat,tax,0.25,0,0.5\nsun,moon,6,6,6\n",
    ],
)
def test_word_pairs_as_people_save_them(tmp_path, content):
    (tmp_path / "pairs").write_bytes(content.encode())
    assert word_pairs(tmp_path / "pairs") == PAIRS


def test_ones_own_analogies(tmp_path):
    (tmp_path / "q").write_text("a b c d\n# note\n: Royal\nMan,King,Woman,Queen\n")
    expected = {"questions": [tuple("abcd")], "Royal": [("man", "king", "woman", "queen")]}
    assert analogy_questions(tmp_path / "q") == expected


@pytest.mark.parametrize(
    ("reader", "content", "cause"),
    [
        (word_pairs, CLEAN + "cat\tcow\n", "line 4 should be two words and a rating"),
        (word_pairs, CLEAN + "cat\tcow\thigh\n", "line 4"),
        (word_pairs, "cat,dog,7,5\nsun,moon,6\ncat,tax,1,25\n", "decimal commas"),
        (word_pairs, "a\tb\tscore\ncat\tcow\tn/a\n" + CLEAN, "line 2"),
        (word_pairs, "a\tb\tscore\ncat\tcow\t\n" + CLEAN, "line 2"),
        (word_pairs, "", "no line holds two words"),
        (analogy_questions, ": one\na b c\n", "line 2 should have four words"),
    ],
)
def test_a_bad_file_is_named_with_its_line(tmp_path, reader, content, cause):
    (tmp_path / "mine.txt").write_text(content)
    with pytest.raises(FileError, match=f"mine.txt.*{cause}"):
        reader(tmp_path / "mine.txt")
