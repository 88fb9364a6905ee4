"""Word vectors, and the questions that they answer."""

from embedutils.vectors.vectors import Vectors

__all__ = ["Vectors"]
