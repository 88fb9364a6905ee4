"""How many analogy questions a set of vectors gets right."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from embedutils.evaluation.benchmarks import Benchmark, Question, analogy_questions, fold
from embedutils.evaluation.score import RESAMPLES, Score
from embedutils.vectors import Vectors, search


def analogy_scores(
    vectors: Vectors,
    benchmark: Benchmark = "google-analogies",
    vocab_size: int = 30_000,
    method: str = "add",
) -> dict[str, Score]:
    """Return the accuracy on each section of a benchmark, and under "all", on the whole of it.

    Only the first `vocab_size` words can be answers, and a question counts only if all four of
    its words are among them. `method` is "add" for 3CosAdd or "mul" for 3CosMul.
    """
    sections = analogy_questions(benchmark)
    solver = _Solver(vectors.restrict(vocab_size), method)
    marks = {name: list(solver.mark(questions)) for name, questions in sections.items()}
    scores = {name: _accuracy(marks[name], len(sections[name])) for name in sections}
    every_mark = [mark for section in marks.values() for mark in section]
    return scores | {"all": _accuracy(every_mark, sum(map(len, sections.values())))}


class _Solver:
    def __init__(self, vectors: Vectors, method: str) -> None:
        self.unit, self.method = search.unit_rows(vectors.matrix), method
        # "Paris" and "paris" are one word here, and the first of them lends its vector.
        self.rows: dict[str, list[int]] = defaultdict(list)
        for row, word in enumerate(vectors.words):
            self.rows[fold(word)].append(row)

    def mark(self, questions: list[Question]) -> Iterator[bool]:
        """Yield whether the answer is right, for each question that can be asked."""
        asked = [question for question in questions if all(map(self.rows.__contains__, question))]
        givens = [question[:3] for question in asked]
        cosines = search.cosine_rows(self.unit, givens, lambda word: self.unit[self.rows[word][0]])
        for (*given, answer), (a, b, c) in zip(asked, cosines, strict=True):
            scores = search.analogy_scores(a, b, c, self.method)
            for word in given:
                for row in self.rows[word]:
                    scores[row] = -np.inf
            yield int(scores.argmax()) in self.rows[answer]


def _accuracy(marks: list[bool], total: int) -> Score:
    if not marks:
        return Score(np.nan, np.nan, np.nan, 0, total)
    accuracy = sum(marks) / len(marks)
    # Resampling marks with replacement, and counting the right ones, is a binomial draw.
    resampled = np.random.default_rng(0).binomial(len(marks), accuracy, RESAMPLES) / len(marks)
    low, high = np.percentile(resampled, [2.5, 97.5]).tolist()
    return Score(accuracy, low, high, len(marks), total)
