"""Right answers for chapter 1, written another way than the library's."""

import math

import numpy as np


def build_vocabulary(sentences, min_count=1):
    tokens = [token for sentence in sentences for token in sentence]
    frequent = {token for token in tokens if tokens.count(token) >= min_count}
    # Ties fall in reverse alphabetical order, where the library's keep their order of appearance.
    return sorted(frequent, key=lambda word: (tokens.count(word), word), reverse=True)


def one_hot(ids, vocab_size):
    return [[int(place == word) for place in range(vocab_size)] for word in ids]


def cosine_similarity(u, v):
    if not any(u) or not any(v):
        return 0
    return sum(a * b for a, b in zip(u, v, strict=True)) / math.hypot(*u) / math.hypot(*v)


def look_up(U, ids):
    return np.array(one_hot(ids, len(U)), dtype=np.float32) @ U.astype(np.float32)
