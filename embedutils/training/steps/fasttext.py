"""fastText's step: skip-gram whose targets are gathered from their pieces."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from embedutils.training.kernels import LINE, Floats, Offsets, Tokens, inlined, kernel, padded_zeros
from embedutils.training.prefetching import Queue, expect, fetch_some, plan
from embedutils.training.simd import LANES, load, spread, store
from embedutils.training.steps.block import Block, begin, fetches_in_learn, learn
from embedutils.training.steps.skipgram import pair_up, room
from embedutils.training.windows import Windows

_PIECES = 12  # a low guess at a word's pieces, used only to pace the prefetching


class Pieces(NamedTuple):
    """Word `w` is the sum of `shares[i] * Z[rows[i]]`, over `starts[w] <= i < starts[w + 1]`."""

    rows: Tokens
    shares: Floats
    starts: Offsets


class Ring(NamedTuple):
    """The tokens within reach of the current windows."""

    means: Floats  # for each, its vector as it learns, and then as it was when it came in
    users: NDArray[np.int32]  # for each row of pieces, how many of the tokens hold it


def fasttext(
    Z: Floats, C: Floats, dim: int, rate: float, windows: Windows, pieces: Pieces
) -> float:
    """Skip-gram in which a target is the mean of its pieces in `Z`.

    That mean is formed once, as a token comes within reach of the windows. It learns in a small
    ring of vectors while they pass over it, and then hands its change back to its pieces.
    """
    most = np.max(pieces.starts[windows.words + 1] - pieces.starts[windows.words], initial=0)
    slots = 2 << (windows.block + 2 * windows.reach).bit_length()
    ring = Ring(padded_zeros(slots, dim), np.zeros(len(Z), np.int32))
    return _fasttext(Z, C, dim, rate, windows, *room(windows, dim, most), pieces, ring)


@kernel
def _fasttext(
    Z: Floats,
    C: Floats,
    dim: int,
    rate: float,
    windows: Windows,
    block: Block,
    queue: Queue,
    pieces: Pieces,
    ring: Ring,
) -> float:
    words, spans, noise, reach, _ = windows
    wrap = len(ring.means) - 1  # the length is a power of 2, so `& wrap` is the remainder
    loss, gathered, scattered = 0.0, 0, 0
    for t in range(0, len(words), block.size):
        begin(block, queue, C, dim, words, noise, t)
        in_reach = min(t + block.size + reach, len(words))
        for position in range(in_reach, min(in_reach + block.size, len(words))):
            for i in range(pieces.starts[words[position]], pieces.starts[words[position] + 1]):
                expect(queue, Z, pieces.rows[i], dim)
        first, last = pair_up(block, spans, t)
        for position in range(first, last):
            block.inputs[position - first] = 2 * position & wrap
        plan(queue, fetches_in_learn(block, last - first) + block.size * (dim // LINE + _PIECES))

        while gathered < in_reach:
            _gather(Z, pieces, words[gathered], ring, 2 * gathered & wrap, queue, dim)
            gathered += 1
        loss += learn(block, queue, ring.means, last - first, C, dim, rate)
        while scattered < (t + block.size - reach if t + block.size < len(words) else len(words)):
            _scatter(Z, pieces, words[scattered], ring, 2 * scattered & wrap, queue, dim)
            scattered += 1
    return loss


@inlined
def _gather(
    Z: Floats, pieces: Pieces, word: int, ring: Ring, slot: int, queue: Queue, dim: int
) -> None:
    """Put the mean of a word's pieces in a slot of the ring, and a copy in the next."""
    first, last = np.uint64(pieces.starts[word]), np.uint64(pieces.starts[word + 1])
    for i in range(first, last):
        ring.users[pieces.rows[i]] += 1
    for j in range(0, dim, LINE):
        fetch_some(queue)
        low = high = spread(np.float32(0))
        for i in range(first, last):
            low += spread(pieces.shares[i]) * load(Z, pieces.rows[i], j)
            high += spread(pieces.shares[i]) * load(Z, pieces.rows[i], j + LANES)
        for copy in range(slot, slot + 2):
            store(ring.means, copy, j, low)
            store(ring.means, copy, j + LANES, high)


@inlined
def _scatter(
    Z: Floats, pieces: Pieces, word: int, ring: Ring, slot: int, queue: Queue, dim: int
) -> None:
    """Move each of a word's pieces as far as their mean has moved since `_gather`."""
    for j in range(0, dim, LANES):
        store(ring.means, slot, j, load(ring.means, slot, j) - load(ring.means, slot + 1, j))
    for i in range(np.uint64(pieces.starts[word]), np.uint64(pieces.starts[word + 1])):
        row = pieces.rows[i]
        # Tokens in the ring cannot see each other's changes, so those that hold the same piece
        # would each move it all the way. They share one move instead.
        part = spread(np.float32(1) / np.float32(ring.users[row]))
        ring.users[row] -= 1
        fetch_some(queue)
        for j in range(0, dim, LANES):
            store(Z, row, j, load(Z, row, j) + part * load(ring.means, slot, j))
