import bz2
import gzip
import io
import lzma
import zipfile
from codecs import BOM_UTF8
from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors
from gensim.test.utils import datapath
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from embedutils import Vectors
from embedutils.files import FileError
from embedutils.training import FastText
from embedutils.vectors.formats import text

ROWS = b"cat 0.5 -1.25\ndog 2.0 0.125\n"
MATRIX = [[0.5, -1.25], [2.0, 0.125]]
CAT, DOG = (np.array(row, "<f4").tobytes() for row in MATRIX)
BINARY = b"2 2\ncat " + CAT + b"\ndog " + DOG + b"\n"


def zipped(*contents):
    memory = io.BytesIO()
    with zipfile.ZipFile(memory, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("__MACOSX/._0.txt", b"notes")
        for i, content in enumerate(contents):
            archive.writestr(f"{i}.txt", content)
    return memory.getvalue()


@pytest.fixture
def load(tmp_path):
    def load(content):
        (tmp_path / "vectors").write_bytes(content)
        return Vectors.load(tmp_path / "vectors")

    return load


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress, zipped])
@pytest.mark.parametrize(
    "content",
    [
        ROWS,
        b"2 2\n" + ROWS.replace(b"\n", b" \n"),
        BOM_UTF8 + (b"2 2\n" + ROWS).replace(b"\n", b"\r\n"),
        BOM_UTF8 + ROWS.replace(b"\n", b"\r\n\r\n"),
        ROWS.replace(b" ", b"\t").rstrip(),
        ROWS.replace(b" ", b"  "),
        (b"2 2\n" + ROWS).replace(b"\n", b"\r"),
        BINARY,
        b"2 2\ncat " + CAT + b"dog " + DOG,
    ],
)
def test_the_content_decides_the_format(load, content, pack):
    vectors = load(pack(content))
    assert vectors.words == ["cat", "dog"] and vectors.matrix.tolist() == MATRIX


@pytest.mark.parametrize("header", [b"", b"3 2\n"])
@pytest.mark.parametrize("word", ["a\u00a0b", "\u00a0", ". . .", "\u0085", "route 66", "7", "#"])
def test_odd_words_keep_their_own_vectors(load, header, word):
    vectors = load(header + word.encode() + b" 7.0 8.0\n" + ROWS)
    assert vectors.words == [word, "cat", "dog"] and vectors.matrix.tolist() == [[7, 8], *MATRIX]


def test_a_repeated_word_keeps_its_first_vector(load):
    with pytest.warns(UserWarning, match="row 2 repeats the word 'cat'"):
        vectors = load(b"3 2\n" + ROWS.replace(b"dog", b"cat 9.0 9.0\ndog"))
    assert vectors.words == ["cat", "dog"] and vectors.matrix.tolist() == MATRIX


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"3 2\n" + ROWS, "promises 3 rows, but the file ends after row 2"),
        (b"1 2\n" + ROWS, "row 2 follows"),
        (b"999999999999 2\n" + BINARY[4:], "ends after row 2"),
        (BINARY[:-3], "ends after row 1"),
        (BINARY.replace(b"dog", "dé".encode()[:-1]), "row 2.*cut inside a UTF-8 character"),
        (ROWS.replace(b"dog", "dé".encode()[:-1]), "row 2.*cut inside a UTF-8 character"),
        (b"2 2\n" + ROWS.replace(b" -1.25", b""), "row 1.*has 1 numbers, not 2"),
        (ROWS + b"fox 1.0 2.0 3.0\n", "row 3.*has 3 numbers, not 2"),
        (ROWS + b"fox 1,0 2,0\n", "row 3 has b'1,0' in place of a number"),
        (ROWS + b"fox nan 1.0\n", "row 3.*'fox' holds NaN"),
        (b"<!DOCTYPE html>\n<html>Not found</html>", "row 1.*HTML page"),
        (ROWS.decode().encode("utf-16"), "UTF-16"),
        (b"", "empty"),
        (b"Some prose, and no vectors.", "row 1 is not a word and numbers"),
        (gzip.compress(ROWS)[:-9], "cut short"),
        (zipped(ROWS, ROWS), "holds 2 files"),
        (Path(datapath("toy-model.bin")).read_bytes()[:500], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_row_and_cause(load, content, cause):
    with pytest.raises(FileError, match=f"vectors.*{cause}"):
        load(content)


def test_rows_are_counted_across_blocks(load, monkeypatch):
    monkeypatch.setattr(text, "_BLOCK", 100)
    rows = b"".join(b"w%d %d.0 1.0\n" % (i, i) for i in range(9000))
    assert load(rows).matrix[:, 0].tolist() == list(range(9000))
    with pytest.raises(FileError, match="row 9,001"):
        load(rows + b"fox 1.0 x\n")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("test_glove.txt", {"no_header": True}),
        ("lee_fasttext.vec", {}),
        ("crime-and-punishment.vec", {}),
        ("high_precision.kv.txt", {}),
        ("euclidean_vectors.bin", {"binary": True}),
        ("EN.1-10.cbow1_wind5_hs0_neg10_size300_smpl1e-05.txt", {}),
    ],
)
def test_gensims_samples_give_gensims_numbers(name, options):
    ours = Vectors.load(datapath(name))
    theirs = KeyedVectors.load_word2vec_format(datapath(name), **options)
    assert ours.words == theirs.index_to_key
    np.testing.assert_array_equal(ours.matrix, theirs.vectors)


@pytest.mark.parametrize(
    "name", ["lee_fasttext.bin", "lee_fasttext_new.bin", "non_ascii_fasttext.bin"]
)
def test_a_fasttext_model_gives_unseen_words_gensims_vectors(name, tmp_path):
    theirs, ours = load_facebook_vectors(datapath(name)), Vectors.load(datapath(name))
    ours.save(tmp_path / "model.npz")
    for vectors in (ours, Vectors.load(tmp_path / "model.npz")):
        for word in ["enviroment", "žluťoučký", "Government", theirs.index_to_key[5]]:
            np.testing.assert_allclose(vectors[word], theirs[word], atol=1e-6)


@given(
    words=st.lists(
        st.text('aé語\u00a0\u0085#1."', min_size=1), min_size=3, max_size=3, unique=True
    ),
    matrix=arrays("float32", (3, 2), elements=st.floats(-(2.0**100), 2.0**100, width=32)),
    ending=st.sampled_from([".vec", ".txt.gz", ".bin", ".bin.bz2", ".glove", ".npz"]),
)
def test_what_we_write_comes_back_exactly_and_gensim_reads_it(
    tmp_path_factory, words, matrix, ending
):
    path = tmp_path_factory.getbasetemp() / f"vectors{ending}"
    Vectors(words, matrix).save(path)
    ours = Vectors.load(path)
    assert ours.words == words and ours.matrix.tolist() == matrix.tolist()
    if ending != ".npz":
        options = {"binary": ".bin" in ending, "no_header": ending == ".glove"}
        theirs = KeyedVectors.load_word2vec_format(path, **options)
        assert theirs.index_to_key == words and theirs.vectors.tolist() == matrix.tolist()


def test_the_native_format_holds_any_word_and_trained_ngrams(tmp_path):
    words = ["two words", "line\nbreak", "nul\0", "playing"]
    vectors = FastText(dim=40, subsample=0).fit([words] * 20).vectors_
    for precision, tolerance in [("float32", 0), ("int8", 0.005)]:
        vectors.save(tmp_path / "v.npz", precision)
        loaded = Vectors.load(tmp_path / "v.npz")
        assert loaded.words == words
        for word in [*words, "played"]:
            np.testing.assert_allclose(loaded[word], vectors[word], atol=tolerance, rtol=0)


def test_version_1_of_the_native_format_opens_and_a_later_one_is_refused(tmp_path):
    arrays = {"words": np.frombuffer(b'["cat"]', np.uint8), "matrix": np.int8([[2, -4]])}
    np.savez(tmp_path / "v.npz", embedutils_format=1, matrix_scales=np.float32([[0.5]]), **arrays)
    assert Vectors.load(tmp_path / "v.npz")["cat"].tolist() == [1, -2]
    np.savez(tmp_path / "v.npz", embedutils_format=2, **arrays)
    with pytest.raises(FileError, match="Upgrade"):
        Vectors.load(tmp_path / "v.npz")


def test_the_projector_gets_two_files(tmp_path):
    Vectors(["a cat", "dog"], MATRIX).save(tmp_path / "v.tsv")
    assert (tmp_path / "v.tsv").read_text() == "0.5\t-1.25\n2\t0.125\n"
    assert (tmp_path / "v.metadata.tsv").read_text() == "a cat\ndog\n"


@pytest.mark.parametrize("ending", [".vec", ".bin", ".glove"])
@pytest.mark.parametrize("word", ["new york", "a\nb", ""])
def test_an_unstorable_word_is_refused_and_the_old_file_stays(tmp_path, ending, word):
    path = tmp_path / f"v{ending}"
    path.write_text("old")
    with pytest.raises(FileError, match="cannot hold the word") as refusal:
        Vectors(["cat", word], MATRIX).save(path)
    assert repr(word) in str(refusal.value) and path.read_text() == "old"


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def interrupted(*_):
        yield b"1 2\n"
        raise KeyboardInterrupt

    monkeypatch.setattr(text, "_formatted", interrupted)
    (tmp_path / "v.vec").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        Vectors(["cat", "dog"], MATRIX).save(tmp_path / "v.vec")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
