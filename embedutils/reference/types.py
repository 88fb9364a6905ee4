"""Names for the kinds of array that the graded functions take and return."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[np.floating[Any]]  # one axis
Matrix: TypeAlias = NDArray[np.floating[Any]]  # two axes
Counts: TypeAlias = NDArray[Any]  # never negative; integers, or floats when weighted
Ids: TypeAlias = list[int]  # words, by their places in the vocabulary
