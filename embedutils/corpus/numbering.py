"""From a stream of text or tokens to ids in order of frequency, in one pass and little memory."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

from embedutils.corpus.reading import BLOCK
from embedutils.corpus.tokens import ends_sentence, tokenize
from embedutils.corpus.vocabulary import Vocabulary, require_tokens, require_word

_END = 0  # closes a sentence; words are numbered from 1 as they first appear
_MOST_CHUNKS = 1 << 20

Parts = tuple[Vocabulary, NDArray[np.int64], NDArray[np.uint32], NDArray[np.int64]]


class Numbering(dict[str, bytes]):
    """Collects a corpus, and remembers the numbers for each chunk of text between two spaces.

    Most chunks recur, and looking one up is many times faster than tokenising it again.
    """

    def __init__(self) -> None:
        self.numbers: dict[str, int] = defaultdict(count(1).__next__)
        self.stream = array("I")

    def __missing__(self, chunk: str) -> bytes:
        numbers = array("I", map(self.numbers.__getitem__, tokenize(chunk)))
        if ends_sentence(chunk):
            numbers.append(_END)
        encoded = self[chunk] = numbers.tobytes()
        return encoded

    def add_text(self, pieces: Iterable[str]) -> None:
        """Add text that arrives in pieces, which may break anywhere."""
        for block in _whole_chunks(pieces):
            chunks = " . ".join(f"{block} ".splitlines()).split()  # a line break is a full stop
            self.stream.frombytes(b"".join(map(self.__getitem__, chunks)))
            if len(self) > _MOST_CHUNKS:
                self.clear()
        self.stream.append(_END)

    def add_sentence(self, tokens: Iterable[str]) -> None:
        """Add one sentence of tokens, as they are."""
        require_tokens(tokens)
        self.stream.extend(map(self.numbers.__getitem__, tokens))
        self.stream.append(_END)

    def finish(self, min_count: int) -> Parts:
        """Return the vocabulary, counts, ids and sentence starts, without the rare words."""
        self.clear()
        words, stream = list(self.numbers), np.asarray(self.stream)
        for word in words:
            require_word(word)
        blocks = np.array_split(stream, len(stream) // BLOCK + 1)  # keeps temporary arrays small
        counts = np.zeros(len(words), np.int64)
        for block in blocks:
            counts += np.bincount(block, minlength=len(words) + 1)[1:]
        order = _frequent(counts, min_count)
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
        return vocabulary, counts[order], ids, np.unique(np.concatenate(starts))


def _frequent(counts: NDArray[np.int64], min_count: int) -> NDArray[np.intp]:
    """Return the places of the counts that reach `min_count`, the largest first."""
    if len(counts) == 0:
        raise ValueError("The corpus holds no words.")
    if counts.max() < min_count:
        raise ValueError(
            f"min_count={min_count} leaves 0 of the corpus's {len(counts):,} distinct words and 0 "
            f"of its {counts.sum():,} tokens: the commonest word occurs {counts.max():,} times. "
            "Lower min_count, or add text."
        )
    return np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= min_count)]


def _whole_chunks(pieces: Iterable[str]) -> Iterator[str]:
    """Yield the same text in blocks of a bounded size, none of which ends inside a word."""
    rest = ""
    for piece in pieces:
        for start in range(0, len(piece), BLOCK):
            block = rest + piece[start : start + BLOCK]
            rest = "" if block[-1].isspace() else block.rsplit(None, 1)[-1]
            if len(rest) >= BLOCK:
                raise ValueError(f"The text runs for {BLOCK:,} characters without a space.")
            yield block[: len(block) - len(rest)]
    yield rest
