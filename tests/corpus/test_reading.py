import gzip
import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from embedutils import Corpus
from embedutils.corpus import numbering, split_sentences
from embedutils.files import FileError

FIRST, SECOND = 'Él said, "Привет".', "Tom & Jerry ran"
EXPECTED = [["él", "said", "привет"], ["tom", "jerry", "ran"]]
QUOTED = '"Él said, ""Привет""."'


def decoded(corpus):
    return [[corpus.words[i] for i in sentence] for sentence in corpus]


def read(path, content, **options):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return decoded(Corpus.from_files(path, min_count=1, **options))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", f"{FIRST} {SECOND}"),
        ("a.txt", f"\ufeff{FIRST}\r\n\r\n{SECOND}\r\n"),
        ("a.txt.gz", gzip.compress(f"{FIRST}\r{SECOND}".encode())),
        (
            "wiki_00",
            '<doc id="1" url="https://example.org?curid=1" title="A "B" > C">\n'
            f"{FIRST} formula_12<br><b>Tom</b> &amp; Jerry codice_1 ran\n</doc>\n",
        ),
        ("wiki_00", "".join(json.dumps({"id": "1", "text": t}) + "\n\n" for t in (FIRST, SECOND))),
        ("a.csv", f"id,text\n1,{QUOTED}\n2,\n3,{SECOND}\n"),
        ("a.csv", f"\ufeffMy reviews;\r\n\r\n Text ;id\r\n{QUOTED};1\r\n{SECOND};2\r\n;\r\n"),
        ("a.csv", f'text\n"Él said, Привет\n{SECOND}"'),
        ("a.tsv", f'id\ttext\n1\t"Él" said Привет\n2\t{SECOND}\n'),
    ],
)
def test_each_kind_of_file_gives_its_text_alone(tmp_path, name, content):
    assert read(tmp_path / name, content) == EXPECTED


def test_a_folder_is_read_in_order_without_hidden_files(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "b/second.txt").write_text(SECOND)
    (tmp_path / "a.txt").write_text(FIRST.rstrip("."), encoding="utf-8")
    (tmp_path / ".DS_Store").write_bytes(b"\0\xff")
    assert decoded(Corpus.from_files(tmp_path, min_count=1)) == EXPECTED


def test_another_column_can_be_chosen(tmp_path):
    assert read(tmp_path / "a.csv", "text,review\nno,yes sir\n", column="Review") == [
        ["yes", "sir"]
    ]
    assert read(tmp_path / "a.jsonl", '{"body": "yes sir"}', column="body") == [["yes", "sir"]]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "café au lait".encode("cp1252"), "not UTF-8"),
        ("a.txt", "words".encode("utf-16-le"), "not UTF-8"),
        ("a.csv", "id,review\n1,good\n", "no column is called 'text'.*id,review"),
        ("a.csv", 'id,text\n1,"never closed\n2,b\n', "line 3.*quotation marks"),
        ("a.csv", "id,text\n1,good, very\n", "line 2: 3 fields under 2 headings"),
        ("a.jsonl", '{"text": "a"}\n{"body": "b"}', "line 2 has no string called 'text'.*body"),
        ("a.jsonl", '{"text": "a"}\n{"text": "b', "line 2 is not one whole JSON record"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.txt", "x" * 3_000_000, "without a space"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name, content, cause):
    with pytest.raises(FileError, match=f"{name}.*{cause}"):
        read(tmp_path / name, content)


@given(st.text("ab .\n", max_size=60), st.integers(1, 9))
def test_text_may_arrive_cut_anywhere(text, size):
    text += " end"
    reader = numbering.Numbering()
    reader.add_text(text[start : start + size] for start in range(0, len(text), size))
    assert decoded(Corpus(*reader.finish(1))) == split_sentences(text)


@pytest.mark.slow
def test_one_line_of_100_megabytes_is_read_whole_in_little_memory(tmp_path):
    (tmp_path / "text8").write_text(
        " antidisestablishmentarianism incomprehensibilities" * 2_000_000
    )
    tracemalloc.start()
    corpus = Corpus.from_files(tmp_path / "text8")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert corpus.counts.tolist() == [2_000_000] * 2 and len(corpus) == 1
    assert peak < 80e6
