"""Right answers for chapter 3, written another way than the library's."""

import math

import numpy as np


def probabilities(table, alpha=1.0):
    rows = table.tolist()
    total = sum(map(sum, rows))
    weights = [sum(column) ** alpha for column in zip(*rows, strict=True)]
    joint = [[count / total for count in row] for row in rows]
    return [joint, [sum(row) for row in joint], [weight / sum(weights) for weight in weights]]


def pmi(counts, alpha=1.0):
    counts = counts.astype(np.float32)
    weights = counts.sum(0) ** np.float32(alpha)
    nats = np.log(counts) - np.log(counts.sum(1))[:, None] - np.log(weights / weights.sum())
    nats[np.isnan(nats)] = -np.inf
    return nats / math.log(2)


def ppmi(counts, alpha=1.0):
    joint, words, contexts = probabilities(counts, alpha)
    result = np.zeros(counts.shape)
    for w, c in zip(*np.nonzero(counts), strict=True):
        result[w, c] = max(0, math.log2(joint[w][c] / (words[w] * contexts[c])))
    return result


def shifted_ppmi(counts, shift, alpha=1.0):
    return (ppmi(counts, alpha) - math.log2(shift)).clip(min=0)
