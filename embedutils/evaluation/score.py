"""A result, with its uncertainty and its coverage."""

import math
from dataclasses import dataclass

RESAMPLES = 1000


@dataclass(frozen=True)
class Score:
    """`value` was measured on the `covered` of `total` items whose words all have vectors.

    `low` and `high` bound its 95% bootstrap interval.

    >>> Score(0.61, 0.53, 0.68, covered=339, total=353)
    0.610 (95% interval 0.530 to 0.680), covering 339 of 353
    """

    value: float
    low: float
    high: float
    covered: int
    total: int

    @property
    def coverage(self) -> float:
        """The share of the items that could be scored."""
        return self.covered / self.total

    def __repr__(self) -> str:
        result = f"{self.value:.3f} (95% interval {self.low:.3f} to {self.high:.3f})"
        result = "undefined" if math.isnan(self.value) else result
        return f"{result}, covering {self.covered:,} of {self.total:,}"
