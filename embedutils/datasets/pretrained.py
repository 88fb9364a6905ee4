"""The vectors that ship inside the package."""

from pathlib import Path

from embedutils.vectors import Vectors

REFERENCE_VECTORS = Path(__file__).with_name("reference_vectors.npz")


def reference_vectors() -> Vectors:
    """Return skip-gram vectors that this library trained on 40 million tokens of Wikipedia."""
    return Vectors.load(REFERENCE_VECTORS)
