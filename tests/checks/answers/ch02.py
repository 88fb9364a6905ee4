"""Right answers for chapter 2, written another way than the library's."""

import math

import numpy as np


def context_window(tokens, centre, radius):
    return np.array([token for j, token in enumerate(tokens) if 0 < abs(j - centre) <= radius])


def cooccurrence_matrix(sentences, vocab_size, window):
    counts = [[0] * vocab_size for _ in range(vocab_size)]
    for sentence in sentences:
        for right in range(len(sentence)):
            for left in range(max(0, right - window), right):
                counts[sentence[left]][sentence[right]] += 1
                counts[sentence[right]][sentence[left]] += 1
    return counts


def weighted_cooccurrence_matrix(sentences, vocab_size, window):
    X = np.zeros((vocab_size, vocab_size), np.float32)
    for sentence in filter(None, sentences):
        ids = np.array(sentence)
        gaps = np.abs(np.subtract.outer(range(len(ids)), range(len(ids))))
        t, j = np.nonzero((gaps > 0) & (gaps <= window))
        np.add.at(X, (ids[t], ids[j]), 1 / gaps[t, j])
    return X


def nearest_neighbours(vectors, word, top):
    def cosine(row):
        lengths = math.hypot(*row) * math.hypot(*vectors[word])
        return sum(row * vectors[word]) / lengths if lengths else 0

    # Ties come with the highest id first, the opposite of the library's order.
    ranked = sorted(((cosine(row), i) for i, row in enumerate(vectors) if i != word), reverse=True)
    return [i for _, i in ranked[:top]]
