"""From text to token ids."""

from embedutils.corpus.corpus import Corpus
from embedutils.corpus.tokens import split_sentences, tokenize
from embedutils.corpus.vocabulary import UnknownWordError, Vocabulary

__all__ = ["Corpus", "UnknownWordError", "Vocabulary", "split_sentences", "tokenize"]
