"""Word vectors, the questions that they answer, and the files that hold them."""

from embedutils.vectors.subwords import Subwords
from embedutils.vectors.vectors import Vectors

__all__ = ["Subwords", "Vectors"]
