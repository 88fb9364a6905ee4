"""word2vec's binary format: after a header, each word, a space, and its raw floats."""

from typing import IO

import numpy as np

from embedutils.vectors.formats.table import Table, decode_word, require_rows

_BLOCK = 1 << 22  # bytes read at a time, and the longest that a row may be


def read(start: bytes, file: IO[bytes], shape: tuple[int, int]) -> Table:
    """Read the rows that begin with `start` and go on in `file`."""
    rows, size = shape[0], 4 * shape[1]
    words: list[str] = []
    numbers = bytearray()  # grown as rows arrive, since a header can promise anything
    block, at = start, 0
    while len(words) < rows:
        space = block.find(b" ", at)
        if space >= 0 and space + size < len(block):
            # Some writers put a newline after each vector, and some do not.
            words.append(decode_word(block[at:space].lstrip(b"\n"), len(words) + 1))
            at = space + 1 + size
            numbers += block[space + 1 : at]
        elif len(block) - at > _BLOCK:
            raise ValueError(f"row {len(words) + 1:,} is over 4 MB long, so it is not a vector.")
        elif more := file.read(_BLOCK):
            block, at = block[at:] + more, 0
        else:
            break
    left_over = len(words) == rows and (block[at:] + file.read(16)).strip()
    require_rows(len(words) + bool(left_over), rows)
    return Table(words, np.frombuffer(numbers, "<f4").reshape(shape))


def write(file: IO[bytes], table: Table) -> None:
    """Write the format as the original word2vec does, with a newline after each vector."""
    file.write(b"%d %d\n" % table.matrix.shape)
    for word, row in zip(table.words, table.matrix.astype("<f4", copy=False), strict=True):
        file.write(b"%b %b\n" % (word.encode(), row.tobytes()))
