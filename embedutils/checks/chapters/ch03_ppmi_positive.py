"""Known mistakes in chapter 3's positive and shifted PMI."""

import numpy as np

from embedutils import reference
from embedutils.checks.chapters.ch03_ppmi import (
    log_base_ten,
    natural_log,
    pmi,
    ppmi,
    shifted_ppmi,
    unseen_is_zero,
)
from embedutils.reference.types import Counts, Matrix, Vector


@ppmi.mistake(like=natural_log, section=pmi.section)
def ppmi_in_nats(counts: Counts, alpha: float = 1.0) -> Matrix:
    return reference.ppmi(counts, alpha) * np.log(2)


@ppmi.mistake(like=log_base_ten, section=pmi.section)
def ppmi_in_digits(counts: Counts, alpha: float = 1.0) -> Matrix:
    return reference.ppmi(counts, alpha) * np.log10(2)


@shifted_ppmi.mistake(like=natural_log, section=pmi.section)
def shifted_in_nats(counts: Counts, shift: float, alpha: float = 1.0) -> Matrix:
    return reference.shifted_ppmi(counts, shift, alpha) * np.log(2)


@ppmi.mistake()
def negatives_kept(counts: Counts, alpha: float = 1.0) -> Matrix:
    """negative values are still there. PPMI replaces every one of them by 0."""
    return reference.pmi(counts, alpha)


@ppmi.mistake(like=negatives_kept)
def only_infinities_dropped(counts: Counts, alpha: float = 1.0) -> Matrix:
    return unseen_is_zero(counts, alpha)


@ppmi.mistake()
def masked_by_multiplying(counts: Counts, alpha: float = 1.0) -> Matrix:
    """the scores are multiplied by a mask, and `-inf * 0` is NaN. Replace the negative values
    instead."""
    scores = reference.pmi(counts, alpha)
    return scores * (scores > 0)


@ppmi.mistake()
def largest_of_each_column(counts: Counts, alpha: float = 1.0) -> Vector:
    """this is the largest score in each column: `np.max` takes its second argument for an axis.
    Each entry must be compared with 0 on its own."""
    return np.max(reference.pmi(counts, alpha), 0)


@ppmi.mistake()
def positives_dropped(counts: Counts, alpha: float = 1.0) -> Matrix:
    """the positive scores are set to 0 and the negative ones kept, as `np.minimum` does. PPMI
    wants the opposite."""
    return np.minimum(reference.pmi(counts, alpha), 0)


@shifted_ppmi.mistake()
def never_clipped(counts: Counts, shift: float, alpha: float = 1.0) -> Matrix:
    """the scores are shifted, but the negative ones are still there. None may end below 0."""
    return reference.pmi(counts, alpha) - np.log2(shift)


@shifted_ppmi.mistake(like=largest_of_each_column, section=ppmi.section)
def largest_shifted(counts: Counts, shift: float, alpha: float = 1.0) -> Vector:
    return np.max(never_clipped(counts, shift, alpha), 0)


@shifted_ppmi.mistake(like=positives_dropped, section=ppmi.section)
def shifted_positives_dropped(counts: Counts, shift: float, alpha: float = 1.0) -> Matrix:
    return np.minimum(never_clipped(counts, shift, alpha), 0)


@shifted_ppmi.mistake()
def shift_not_logged(counts: Counts, shift: float, alpha: float = 1.0) -> Matrix:
    """`shift` itself is subtracted. It is a ratio, and PMI is in bits, so it needs a logarithm."""
    return reference.shifted_ppmi(counts, 2**shift, alpha)


@shifted_ppmi.mistake()
def shift_in_nats(counts: Counts, shift: float, alpha: float = 1.0) -> Matrix:
    """the natural logarithm of `shift` is subtracted from a PMI in bits. Both need base 2."""
    return reference.shifted_ppmi(counts, 2 ** np.log(shift), alpha)


@shifted_ppmi.mistake()
def clipped_before_shifting(counts: Counts, shift: float, alpha: float = 1.0) -> Matrix:
    """negative values are set to 0 before the shift, which makes new ones. Shift first."""
    return reference.ppmi(counts, alpha) - np.log2(shift)


@shifted_ppmi.mistake()
def shift_added(counts: Counts, shift: float, alpha: float = 1.0) -> Matrix:
    """the shift raises the scores. It should lower them, so that fewer pairs survive."""
    return reference.shifted_ppmi(counts, 1 / shift, alpha)


@shifted_ppmi.mistake()
def threshold_only(counts: Counts, shift: float, alpha: float = 1.0) -> Matrix:
    """weak pairs are dropped, but the others keep their old scores. Every score moves down."""
    scores = reference.pmi(counts, alpha)
    return np.where(scores > np.log2(shift), scores, 0)
