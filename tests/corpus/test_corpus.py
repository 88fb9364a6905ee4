import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from embedutils.corpus import Corpus, UnknownWordError, Vocabulary, split_sentences, tokenize
from embedutils.reference import build_vocabulary

sentences = st.lists(st.lists(st.sampled_from("abcdefg"), max_size=8), min_size=1).filter(any)


def decoded(corpus):
    return [[corpus.words[i] for i in sentence] for sentence in corpus]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("It's 1,000.5 km—really!", ["it's", "1,000.5", "km", "really"]),
        ("'quoted' _stressed_ new_york", ["quoted", "stressed", "new_york"]),
        (unicodedata.normalize("NFD", "Été à Besançon"), ["été", "à", "besançon"]),
        ("Москва, Αθήνα; हिन्दी भाषा", ["москва", "αθήνα", "हिन्दी", "भाषा"]),
        ("no\u00a0break", ["no", "break"]),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text) == tokens


def test_sentence_ends():
    text = 'J. Doe left the U.S. today. "Why?" Nobody knows\r\nA new line'
    assert [s[0] for s in split_sentences(text)] == ["j", "why", "nobody", "a"]


@given(st.lists(st.text("abÉ .!'\n", max_size=30), max_size=5))
def test_a_corpus_holds_what_split_sentences_gives(texts):
    texts = [*texts, "word"]
    expected = [sentence for text in texts for sentence in split_sentences(text)]
    assert decoded(Corpus.from_texts(iter(texts), min_count=1)) == expected


@given(sentences, st.integers(1, 3))
def test_the_vocabulary_is_the_reference_one(sentences, min_count):
    sentences = [*sentences, ["a"] * 3]
    corpus = Corpus.from_sentences(iter(sentences), min_count)
    counts = Counter(word for sentence in sentences for word in sentence)
    kept = [[word for word in sentence if counts[word] >= min_count] for sentence in sentences]
    assert corpus.words == build_vocabulary(sentences, min_count)
    assert corpus.counts.tolist() == [counts[word] for word in corpus.words]
    assert decoded(corpus) == [sentence for sentence in kept if sentence]


def test_restricting_keeps_the_commonest_words():
    corpus = Corpus.from_texts("a b a c. c. b a", min_count=1).restrict(2)
    assert decoded(corpus) == [["a", "b", "a"], ["b", "a"]]


@pytest.mark.parametrize("strings", ["the cat sat", ["the cat sat", "the dog sat"]])
def test_strings_never_become_a_vocabulary_of_letters(strings):
    with pytest.raises(TypeError, match="from_texts"):
        Corpus.from_sentences(strings)


def test_token_lists_are_not_texts():
    with pytest.raises(TypeError, match="from_sentences"):
        Corpus.from_texts([["the", "cat"]])


def test_nothing_left_after_min_count():
    with pytest.raises(ValueError, match=r"0 of the corpus's 2 distinct words and 0 of its 3 tok"):
        Corpus.from_texts(["the cat the"], min_count=5)
    with pytest.raises(ValueError, match="no words"):
        Corpus.from_texts(["?!"])


def test_an_unknown_word_gets_near_spellings():
    with pytest.raises(UnknownWordError, match="Near spellings: 'environment'"):
        Vocabulary(["environment", "cat"])["Enviroment"]
