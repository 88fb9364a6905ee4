"""A whole corpus as one compact array of ids."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, pairwise

import numpy as np
from numpy.typing import NDArray

from embedutils.corpus.tokens import ends_sentence, tokenize
from embedutils.corpus.vocabulary import Vocabulary, require_tokens, require_word
from embedutils.progress import progress

# While a corpus is read, words are numbered from 1 as they first appear, and 0 ends a sentence.
_END = 0
_BLOCK = 1 << 20  # tokens renumbered at a time, so that temporary arrays stay small


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Sentences of word ids, stored end to end.

    Id 0 is the most frequent word. Words rarer than `min_count` are removed, and their
    neighbours close up. Iterating gives each sentence as a list of ids.

    >>> corpus = Corpus.from_texts(["The cat sat. The dog sat on the cat."], min_count=2)
    >>> corpus.words, list(corpus)
    (['the', 'cat', 'sat'], [[0, 1, 2], [0, 2, 0, 1]])
    """

    vocabulary: Vocabulary
    counts: NDArray[np.int64]  #: how often each word occurs
    ids: NDArray[np.uint32]  #: every token
    starts: NDArray[np.int64]  #: sentence `s` is `ids[starts[s]:starts[s + 1]]`

    @classmethod
    def from_texts(cls, texts: Iterable[str], min_count: int = 5) -> "Corpus":
        """Tokenise texts, as `split_sentences` would, in a single pass."""
        numbers: dict[str, int] = defaultdict(count(1).__next__)

        @lru_cache(maxsize=1 << 19)  # most chunks recur, and a look-up beats a regular expression
        def encode(chunk: str) -> bytes:
            end = [_END] if ends_sentence(chunk) else []
            return array("I", [numbers[token] for token in tokenize(chunk)] + end).tobytes()

        stream = array("I")
        for text in progress("Reading", [texts] if isinstance(texts, str) else texts):
            if not isinstance(text, str):
                raise TypeError(
                    f"Each text must be a string, but got {type(text).__name__}. "
                    "For lists of tokens, use Corpus.from_sentences(sentences)."
                )
            for line in text.splitlines():
                stream.frombytes(b"".join(map(encode, line.split())))
                stream.append(_END)
        return _renumber(np.asarray(stream), list(numbers), min_count)

    @classmethod
    def from_sentences(cls, sentences: Iterable[Iterable[str]], min_count: int = 5) -> "Corpus":
        """Encode sentences that are already lists of tokens, in a single pass."""
        numbers: dict[str, int] = defaultdict(count(1).__next__)
        stream = array("I")
        require_tokens(sentences)
        for sentence in progress("Reading", sentences):
            require_tokens(sentence)
            stream.extend(map(numbers.__getitem__, sentence))
            stream.append(_END)
        for word in numbers:
            require_word(word)
        return _renumber(np.asarray(stream), list(numbers), min_count)

    @property
    def words(self) -> list[str]:
        """The vocabulary's words, in order of id."""
        return self.vocabulary.words

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __iter__(self) -> Iterator[list[int]]:
        return (self.ids[start:end].tolist() for start, end in pairwise(self.starts))

    def __repr__(self) -> str:
        sizes = f"{len(self.ids):,} tokens, {len(self):,} sentences, {len(self.words):,} words"
        return f"<Corpus of {sizes}>"

    def restrict(self, vocab_size: int) -> "Corpus":
        """Return this corpus with only its `vocab_size` most frequent words."""
        if vocab_size < 1:
            raise ValueError(f"vocab_size must be at least 1, but got {vocab_size}.")
        kept = self.ids < vocab_size
        starts = np.unique(np.append(0, np.cumsum(kept))[self.starts])
        vocabulary = Vocabulary(self.words[:vocab_size])
        return Corpus(vocabulary, self.counts[:vocab_size], self.ids[kept], starts)


def _renumber(stream: NDArray[np.uint32], words: list[str], min_count: int) -> Corpus:
    """Turn numbers in order of appearance into ids in order of frequency, dropping rare words."""
    blocks = [stream[start : start + _BLOCK] for start in range(0, len(stream), _BLOCK)]
    counts = np.zeros(len(words), np.int64)
    for block in blocks:
        counts += np.bincount(block, minlength=len(words) + 1)[1:]
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= min_count)]
    if not words:
        raise ValueError("The corpus holds no words.")
    if len(order) == 0:
        raise ValueError(
            f"min_count={min_count} leaves 0 of the corpus's {len(words):,} distinct words and 0 "
            f"of its {counts.sum():,} tokens: the commonest word occurs {counts.max():,} times. "
            "Lower min_count, or add text."
        )
    new_id = np.full(len(words) + 1, -1, np.int32)
    new_id[order + 1] = np.arange(len(order))

    ids = np.empty(counts[order].sum(), np.uint32)
    starts, filled = [np.zeros(1, np.int64)], 0
    for block in blocks:
        renumbered = new_id[block]
        kept = renumbered >= 0
        ends = filled + np.cumsum(kept)
        starts.append(ends[block == _END])
        ids[filled : ends[-1]] = renumbered[kept]
        filled = ends[-1]
    vocabulary = Vocabulary(words[i] for i in order)
    return Corpus(vocabulary, counts[order], ids, np.unique(np.concatenate(starts)))
