"""What a vector file holds."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from embedutils.vectors.subwords import Subwords


class Table(NamedTuple):
    words: list[str]
    matrix: NDArray[np.float32]
    subwords: Subwords | None = None


def decode_word(raw: bytes, row: int) -> str:
    """Return the word of a row, counted from 1."""
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError as error:
        cut = error.reason == "unexpected end of data"
        cause = "is cut inside a UTF-8 character" if cut else "is not UTF-8"
        raise ValueError(f"row {row:,}: the word {raw[:60]!r} {cause}.") from None


def require_rows(found: int, promised: int) -> None:
    """Refuse a file whose header gives another number of rows than it has."""
    if found < promised:
        raise ValueError(
            f"the header promises {promised:,} rows, but the file ends after row {found:,}. "
            "It may have been cut short."
        )
    if found > promised:
        raise ValueError(
            f"the header promises {promised:,} rows, but row {promised + 1:,} follows."
        )
