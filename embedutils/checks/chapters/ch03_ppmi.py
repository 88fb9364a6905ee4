"""Cases for chapter 3, and known mistakes in the probabilities and in PMI."""

from typing import Any

import numpy as np

from embedutils import reference
from embedutils.checks.exercise import Case, Exercise, Function
from embedutils.reference.types import Counts, Matrix, Vector

Probabilities = tuple[Matrix, Vector, Vector]

TINY = np.array([[3, 1], [2, 6]])
UNSEEN_PAIR = np.array([[3, 1], [0, 4]])
WIDE = np.array([[8, 1, 1], [2, 3, 5]])
EMPTY_LINES = np.array([[4, 0, 1], [0, 0, 0], [1, 0, 6]])
WEIGHTED = np.array([[0.5, 0.25], [0.25, 2.75], [1.5, 0.0]])  # even the total is fractional
# p(w) p(c) falls to 1e-6, where an epsilon of 1e-8 shows and a harmless one of 1e-12 does not.
RARE_PAIR = np.array([[2, 1], [1, 2996]])

TABLES: list[Case] = [
    {"counts": TINY},
    {"counts": UNSEEN_PAIR},
    {"counts": WIDE},
    {"counts": TINY, "alpha": 0.5},
    {"counts": EMPTY_LINES},
    {"counts": WIDE, "alpha": 0.75},
    {"counts": EMPTY_LINES, "alpha": 0.75},
    {"counts": WEIGHTED},
    {"counts": RARE_PAIR},
]


def draw_table(rng: np.random.Generator) -> Case:
    shape = rng.integers(3, 7, size=2)
    counts = rng.integers(1, 60, shape) * (rng.random(shape) < 0.7)
    counts[0, 0] += 1  # never an empty table
    return {"counts": counts, "alpha": round(rng.uniform(0.5, 1), 2)}


def draw_shifted(rng: np.random.Generator) -> Case:
    counts, alpha = draw_table(rng).values()
    np.fill_diagonal(counts, rng.integers(100, 200, min(counts.shape)))  # some survive the shift
    return {"counts": counts, "shift": round(rng.uniform(1.1, 1.8), 2), "alpha": alpha}


probabilities = Exercise(
    reference.probabilities,
    chapter=3,
    section="From counts to probabilities",
    examples=TABLES,
    draw=draw_table,
    outputs=("p_joint", "p_word", "p_context"),
)
pmi = Exercise(reference.pmi, 3, "Pointwise mutual information", TABLES, draw_table)
ppmi = Exercise(reference.ppmi, 3, "Dropping the negatives", TABLES, draw_table)
shifted_ppmi = Exercise(
    reference.shifted_ppmi,
    chapter=3,
    section="Shifting",
    examples=[
        {"counts": TINY, "shift": 1.5},
        {"counts": UNSEEN_PAIR, "shift": 1.25},
        {"counts": WIDE, "shift": 1},
        {"counts": TINY, "shift": 1.25, "alpha": 0.5},
        {"counts": EMPTY_LINES, "shift": 1.5},
        {"counts": np.array([[1, 0, 0], [0, 9, 1], [0, 2, 7]]), "shift": 5, "alpha": 0.75},
        {"counts": WEIGHTED, "shift": 1.25},
        {"counts": RARE_PAIR, "shift": 2},
    ],
    draw=draw_shifted,
)


# A slip in the probabilities shows in all four exercises, and a slip in PMI in the last three.


def slip_in_pmi(**options: Any) -> Function:
    """Register a wrong `pmi`, and the wrong `ppmi` and `shifted_ppmi` built on it."""

    def register(wrong: Function) -> Function:
        def clipped(counts: Counts, alpha: float = 1.0) -> Matrix:
            return np.maximum(wrong(counts, alpha), 0)

        def shifted(counts: Counts, shift: float, alpha: float = 1.0) -> Matrix:
            return np.maximum(wrong(counts, alpha) - np.log2(shift), 0)

        pmi.mistake(**options)(wrong)
        ppmi.mistake(like=wrong, **options)(clipped)
        shifted_ppmi.mistake(like=wrong, **options)(shifted)
        return wrong

    return register


def slip_in_probabilities(section: str) -> Function:
    """Register wrong `probabilities`, and everything built on them."""

    def register(wrong: Function) -> Function:
        def built_on_it(counts: Counts, alpha: float = 1.0) -> Matrix:
            p_joint, p_word, p_context = wrong(counts, alpha)
            return np.where(counts > 0, np.log2(p_joint / np.outer(p_word, p_context)), -np.inf)

        built_on_it.__name__, built_on_it.__doc__ = wrong.__name__, wrong.__doc__
        slip_in_pmi(section=section)(built_on_it)
        return probabilities.mistake(section=section)(wrong)

    return register


@slip_in_probabilities("From counts to probabilities")
def axes_swapped(counts: Counts, alpha: float = 1.0) -> Probabilities:
    """the two marginals are summed along each other's axes. A word has a row, so its total
    runs across the columns."""
    p_joint, p_word, p_context = reference.probabilities(counts.T, alpha)
    return p_joint.T, p_word, p_context


@slip_in_probabilities("From counts to probabilities")
def rows_normalised(counts: Counts, alpha: float = 1.0) -> Probabilities:
    """each row is divided by its own total, which gives p(c | w). The joint probability divides
    by the total of the whole table."""
    _, p_word, p_context = reference.probabilities(counts, alpha)
    return counts / counts.sum(axis=1, keepdims=True), p_word, p_context


@probabilities.mistake()
def marginals_are_counts(counts: Counts, alpha: float = 1.0) -> Probabilities:
    """the marginals are still counts. Each of them must sum to 1."""
    return counts / counts.sum(), counts.sum(axis=1), counts.sum(axis=0) ** alpha


@probabilities.mistake()
def total_rounded(counts: Counts, alpha: float = 1.0) -> Probabilities:
    """the total is cut down to a whole number, as `int` does. Weighted counts can add up to a
    fraction."""
    p_joint = counts / int(counts.sum())
    return p_joint, p_joint.sum(axis=1), reference.probabilities(counts, alpha)[2]


@slip_in_probabilities("Smoothing")
def alpha_ignored(counts: Counts, alpha: float = 1.0) -> Probabilities:
    """`alpha` has no effect. It must reach the context distribution."""
    return reference.probabilities(counts)


@slip_in_probabilities("Smoothing")
def not_renormalised(counts: Counts, alpha: float = 1.0) -> Probabilities:
    """the context probabilities are raised to `alpha` and left so. They no longer sum to 1."""
    p_joint, p_word, p_context = reference.probabilities(counts)
    return p_joint, p_word, p_context**alpha


@slip_in_probabilities("Smoothing")
def old_total(counts: Counts, alpha: float = 1.0) -> Probabilities:
    """the smoothed context counts are divided by the total from before smoothing, so they do not
    sum to 1."""
    p_joint, p_word, _ = reference.probabilities(counts)
    return p_joint, p_word, counts.sum(axis=0) ** alpha / counts.sum()


@slip_in_probabilities("Smoothing")
def words_smoothed(counts: Counts, alpha: float = 1.0) -> Probabilities:
    """`alpha` smooths the words as well. It belongs to the contexts alone."""
    p_joint, _, p_context = reference.probabilities(counts, alpha)
    return p_joint, reference.probabilities(counts.T, alpha)[2], p_context


@slip_in_probabilities("Smoothing")
def cells_smoothed(counts: Counts, alpha: float = 1.0) -> Probabilities:
    """each cell is raised to `alpha` before its column is summed. The power applies to a
    context's total."""
    p_joint, p_word, _ = reference.probabilities(counts)
    return p_joint, p_word, reference.probabilities(counts**alpha)[2]


@probabilities.mistake()
def marginals_reversed(counts: Counts, alpha: float = 1.0) -> Probabilities:
    """the two marginals are returned in the wrong order. `p_word` comes before `p_context`."""
    p_joint, p_word, p_context = reference.probabilities(counts, alpha)
    return p_joint, p_context, p_word


@probabilities.mistake()
def axes_kept(counts: Counts, alpha: float = 1.0) -> Probabilities:
    """the marginals have two axes, as `keepdims=True` leaves them. They must be flat vectors."""
    p_joint, p_word, p_context = reference.probabilities(counts, alpha)
    return p_joint, p_word[:, None], p_context[None, :]


@pmi.mistake()
def natural_log(counts: Counts, alpha: float = 1.0) -> Matrix:
    """you took the natural logarithm. PMI is measured in bits here, so the base is 2."""
    return reference.pmi(counts, alpha) * np.log(2)


@pmi.mistake()
def log_base_ten(counts: Counts, alpha: float = 1.0) -> Matrix:
    """you took the logarithm to base 10. PMI is measured in bits here, so the base is 2."""
    return reference.pmi(counts, alpha) * np.log10(2)


@pmi.mistake(like=marginals_are_counts, section=probabilities.section)
def counts_in_the_ratio(counts: Counts, alpha: float = 1.0) -> Matrix:
    p_joint, word_totals, context_totals = marginals_are_counts(counts, alpha)
    return np.where(counts > 0, np.log2(p_joint / np.outer(word_totals, context_totals)), -np.inf)


@slip_in_pmi(section=pmi.section)
def no_logarithm(counts: Counts, alpha: float = 1.0) -> Matrix:
    """this is the ratio of the probabilities. PMI is its logarithm."""
    return 2 ** reference.pmi(counts, alpha)


@pmi.mistake()
def brackets_missing(counts: Counts, alpha: float = 1.0) -> Matrix:
    """the joint probability is multiplied by p(c) where it should be divided. Python reads
    `a / b * c` as `(a / b) * c`."""
    p_joint, p_word, p_context = reference.probabilities(counts, alpha)
    return np.where(counts > 0, np.log2(p_joint / p_word[:, None] * p_context), -np.inf)


@slip_in_pmi(section=pmi.section)
def no_outer_product(counts: Counts, alpha: float = 1.0) -> Matrix:
    """the two marginals are multiplied entry by entry, which pairs each word with one context.
    Chance needs a whole table, with a product for every word and every context."""
    p_joint, p_word, p_context = reference.probabilities(counts, alpha)
    return np.where(counts > 0, np.log2(p_joint / (p_word * p_context)), -np.inf)


@slip_in_pmi(section=pmi.section)
def counts_over_probabilities(counts: Counts, alpha: float = 1.0) -> Matrix:
    """a raw count is divided by probabilities, so every score is too high by the logarithm of
    the total. The two sides of the ratio must be of the same kind."""
    return reference.pmi(counts, alpha) + np.log2(counts.sum())


@slip_in_pmi(section=pmi.section)
def stored_as_integers(counts: Counts, alpha: float = 1.0) -> Matrix:
    """the scores are stored as integers, which hold neither fractions nor `-inf`. `np.full_like`
    and `np.zeros_like` copy the type of `counts` as well as its shape."""
    scores = np.full_like(counts, -np.inf)
    scores[counts > 0] = reference.pmi(counts, alpha)[counts > 0]
    return scores


def with_epsilon(epsilon: float) -> Function:
    def epsilon_added(counts: Counts, alpha: float = 1.0) -> Matrix:
        """a small number is added to the denominator. For a rare word and a rare context,
        p(w) p(c) is itself tiny, so that changes the score. Treat the unseen pairs separately."""
        p_joint, p_word, p_context = reference.probabilities(counts, alpha)
        return np.log2(p_joint / (np.outer(p_word, p_context) + epsilon))

    return epsilon_added


for epsilon in [1e-9, 1e-8, 1e-7, 1e-6]:
    slip_in_pmi(section=ppmi.section)(with_epsilon(epsilon))


@slip_in_pmi(section=ppmi.section)
def empty_lines_give_nan(counts: Counts, alpha: float = 1.0) -> Matrix:
    """an empty row or column leads to 0 / 0, which is NaN. Its pairs were never seen, so treat
    them like any other unseen pair."""
    p_joint, p_word, p_context = reference.probabilities(counts, alpha)
    return np.log2(p_joint / np.outer(p_word, p_context))


@pmi.mistake()
def unseen_is_zero(counts: Counts, alpha: float = 1.0) -> Matrix:
    """pairs that were never seen get 0, which would mean "exactly as often as chance". Their PMI
    is the logarithm of 0."""
    return np.where(counts > 0, reference.pmi(counts, alpha), 0)


@pmi.mistake(blur=lambda scores: np.where(scores < -12, -np.inf, scores))
def unseen_is_finite(counts: Counts, alpha: float = 1.0) -> Matrix:
    """pairs that were never seen get a large negative number, as they do with an epsilon inside
    the logarithm or with `np.nan_to_num`. They must get `-np.inf` itself."""
    return np.maximum(reference.pmi(counts, alpha), -40)


@pmi.mistake()
def clipped_too_soon(counts: Counts, alpha: float = 1.0) -> Matrix:
    """negative values are set to 0. That is PPMI; plain PMI keeps them."""
    return reference.ppmi(counts, alpha)
