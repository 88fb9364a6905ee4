"""The course data. All of it arrives with `pip install`; nothing is downloaded at run time."""

from embedutils.datasets.pretrained import reference_vectors
from embedutils.datasets.sources import DataError, locate
from embedutils.datasets.texts import course_corpus, course_texts, reviews, wikipedia

__all__ = [
    "DataError",
    "course_corpus",
    "course_texts",
    "locate",
    "reference_vectors",
    "reviews",
    "wikipedia",
]
