"""CBOW's step: the fast twin of `reference.cbow_negative_sampling_step`."""

import numpy as np

from embedutils.training.kernels import Floats, inlined, kernel, padded_zeros
from embedutils.training.prefetching import Queue, fetch_some, plan
from embedutils.training.simd import LANES, load, spread, store
from embedutils.training.steps.block import Block, begin, fetches_in_learn, learn, new_block
from embedutils.training.steps.skipgram import list_words, room
from embedutils.training.windows import BLOCK, Windows


def cbow(C: Floats, U: Floats, dim: int, rate: float, windows: Windows) -> float:
    """The mean of a window's words in `C` predicts the middle word in `U`."""
    block, means = new_block(BLOCK, BLOCK, windows.noise.shape[1]), padded_zeros(2 * BLOCK, dim)
    shares = np.zeros(BLOCK, np.float32)
    return _cbow(C, U, dim, rate, windows, *room(windows, dim, 1), block, means, shares)


@kernel
def _cbow(
    C: Floats,
    U: Floats,
    dim: int,
    rate: float,
    windows: Windows,
    around: Block,
    queue: Queue,
    block: Block,
    means: Floats,
    shares: Floats,
) -> float:
    words, spans, noise, reach, _ = windows
    loss = 0.0
    for t in range(0, len(words), BLOCK):
        begin(block, queue, U, dim, words, noise, t)
        count = list_words(around, queue, C, dim, words, spans, reach, t)
        for b in range(BLOCK):
            real = t + b < len(words)  # the last block may be short
            block.inputs[b], block.weights[b, b], block.weights[BLOCK, b] = b, real, real
            shares[b] = 1 / (spans[t + b, 1] - spans[t + b, 0] - 1) if real else 0
        plan(queue, fetches_in_learn(block, BLOCK) + 2 * dim // LANES)
        _average_windows(C, around, queue, count, shares, means, dim)
        loss += learn(block, queue, means, BLOCK, U, dim, rate)
        _move_windows(C, around, queue, count, means, dim)
    return loss


@inlined
def _average_windows(
    C: Floats, around: Block, queue: Queue, count: int, shares: Floats, means: Floats, dim: int
) -> None:
    """Put the mean of each of the four windows in `means[:4]`, and a copy in `means[4:]`."""
    inside = around.weights
    for j in range(0, dim, LANES):
        fetch_some(queue)
        sum_0 = sum_1 = sum_2 = sum_3 = spread(np.float32(0))
        for i in range(count):
            x = load(C, around.inputs[i], j)
            sum_0 += spread(inside[0, i]) * x
            sum_1 += spread(inside[1, i]) * x
            sum_2 += spread(inside[2, i]) * x
            sum_3 += spread(inside[3, i]) * x
        for copy in (0, BLOCK):
            store(means, copy, j, sum_0 * spread(shares[0]))
            store(means, copy + 1, j, sum_1 * spread(shares[1]))
            store(means, copy + 2, j, sum_2 * spread(shares[2]))
            store(means, copy + 3, j, sum_3 * spread(shares[3]))


@inlined
def _move_windows(
    C: Floats, around: Block, queue: Queue, count: int, means: Floats, dim: int
) -> None:
    """Move the words of each window as far as their mean has moved since `_average_windows`."""
    inside = around.weights
    for j in range(0, dim, LANES):
        fetch_some(queue)
        move_0 = load(means, 0, j) - load(means, BLOCK, j)
        move_1 = load(means, 1, j) - load(means, BLOCK + 1, j)
        move_2 = load(means, 2, j) - load(means, BLOCK + 2, j)
        move_3 = load(means, 3, j) - load(means, BLOCK + 3, j)
        for i in range(count):
            x = load(C, around.inputs[i], j)
            x = x + spread(inside[0, i]) * move_0 + spread(inside[1, i]) * move_1
            x = x + spread(inside[2, i]) * move_2 + spread(inside[3, i]) * move_3
            store(C, around.inputs[i], j, x)
