"""The course's texts: Wikipedia leads, film reviews, and the corpus made of both."""

import hashlib

import pandas as pd

from embedutils.corpus import Corpus
from embedutils.datasets.sources import locate


def wikipedia(language: str = "en") -> pd.DataFrame:
    """Return the leads of Wikipedia's vital articles, as columns `title`, `topic` and `text`.

    `language` is "en", "es" or "fr".
    """
    _require_one_of("language", language, ["en", "es", "fr"])
    articles = pd.read_json(locate(f"wikipedia-{language}"), orient="index", dtype=False)
    return _shuffled(articles.rename(columns={"extract": "text"})[["title", "topic", "text"]])


def reviews(split: str = "train") -> pd.DataFrame:
    """Return film reviews, as columns `text`, `label` (1 is positive) and `source`.

    `split` is "train" or "test". The test fifth is never part of the course corpus.
    """
    _require_one_of("split", split, ["train", "test"])
    table = pd.read_csv(locate("reviews"))
    table["text"] = table["text"].str.replace("<br />", "\n")
    table = _shuffled(table.drop_duplicates("text"))
    held_out = table.groupby(["source", "label"]).cumcount() % 5 == 0
    return table[held_out == (split == "test")].reset_index(drop=True)


def course_texts() -> list[str]:
    """Return the English Wikipedia leads and the training reviews, shuffled together."""
    return _shuffled(pd.concat([wikipedia(), reviews("train")]))["text"].tolist()


def course_corpus(min_count: int = 5) -> Corpus:
    """Return `course_texts()` as a corpus of ids."""
    return Corpus.from_texts(course_texts(), min_count)


def _shuffled(table: pd.DataFrame) -> pd.DataFrame:
    # Sorting by hash gives the same order on every machine and with every version of NumPy.
    def hashes(texts: pd.Series) -> pd.Series:
        return texts.map(lambda text: hashlib.sha256(text.encode()).hexdigest())

    return table.sort_values("text", key=hashes, kind="stable", ignore_index=True)


def _require_one_of(name: str, value: str, choices: list[str]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {choices}, but got {value!r}.")
