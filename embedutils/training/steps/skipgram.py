"""Skip-gram's step, and the pairing of words with windows that the other two borrow."""

import numpy as np

from embedutils.training.kernels import Floats, Offsets, Tokens, inlined, kernel
from embedutils.training.prefetching import Queue, expect, new_queue, plan
from embedutils.training.simd import LANES, load, spread, store
from embedutils.training.steps.block import Block, begin, fetches_in_learn, learn, new_block
from embedutils.training.windows import Windows


def skipgram(U: Floats, C: Floats, dim: int, rate: float, windows: Windows) -> float:
    """Each word of a window, as a target in `U`, predicts the middle word as its context in `C`."""
    return _skipgram(U, C, dim, rate, windows, *room(windows, dim, rows_a_word=1))


def room(windows: Windows, dim: int, rows_a_word: int) -> tuple[Block, Queue]:
    """Return the working space for some windows, where an input is made of so many rows."""
    negatives = windows.noise.shape[1]
    block = new_block(windows.block, windows.block + 2 * windows.reach, negatives)
    return block, new_queue(windows.block * (1 + rows_a_word) + negatives, dim)


@kernel
def _skipgram(
    U: Floats, C: Floats, dim: int, rate: float, windows: Windows, block: Block, queue: Queue
) -> float:
    words, spans, noise, reach, _ = windows
    loss = 0.0
    for t in range(0, len(words), block.size):
        begin(block, queue, C, dim, words, noise, t)
        count = list_words(block, queue, U, dim, words, spans, reach, t)
        plan(queue, fetches_in_learn(block, count))
        loss += learn(block, queue, U, count, C, dim, rate)
    return loss


@inlined
def list_words(
    block: Block,
    queue: Queue,
    X: Floats,
    dim: int,
    words: Tokens,
    spans: Offsets,
    reach: int,
    t: int,
) -> int:
    """Make the words in reach of the block at `t` its inputs, and return how many there are."""
    for position in range(t + block.size + reach, min(t + 2 * block.size + reach, len(words))):
        expect(queue, X, words[position], dim)
    first, last = pair_up(block, spans, t)
    for position in range(first, last):
        block.inputs[position - first] = words[position]
    return last - first


@inlined
def pair_up(block: Block, spans: Offsets, t: int) -> tuple[int, int]:
    """Weigh the pairs of the block at `t`, and return the range of positions that they cover.

    A token in several of its windows meets the shared negatives once, with that many times the
    weight.
    """
    count, first, last = min(block.size, len(spans) - t), t, t
    for b in range(count):
        first, last = min(first, spans[t + b, 0]), max(last, spans[t + b, 1])
    weights = block.weights
    for i in range(0, last - first, LANES):
        for b in range(block.size + 1):
            store(weights, b, i, spread(np.float32(0)))
    for b in range(count):
        for i in range(np.uint64(spans[t + b, 0] - first), np.uint64(spans[t + b, 1] - first)):
            weights[b, i] = 1
        weights[b, t + b - first] = 0
    for i in range(0, last - first, LANES):
        windows = spread(np.float32(0))
        for b in range(block.size):
            windows += load(weights, b, i)
        store(weights, block.size, i, windows)
    return first, last
