"""fastText's own `.bin` models, through gensim's reader."""

import shutil
import struct
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import numpy as np

from embedutils.vectors.formats.table import Table
from embedutils.vectors.subwords import Subwords

SIGNATURE = struct.pack("<i", 793712314)


def recognises(start: bytes) -> bool:
    """Say whether a file begins as a fastText model does."""
    # The earliest models have no signature, and open with small integers: dimension, window...
    return start.startswith(SIGNATURE) or start[2:4] == start[6:8] == start[10:12] == b"\0\0"


def read(start: bytes, file: IO[bytes]) -> Table:
    """Read the model that begins with `start` and goes on in `file`."""
    from gensim.models.fasttext import load_facebook_vectors  # slow to import, and rarely needed

    # gensim takes only a path, and goes by its ending, so give it a plain copy.
    with TemporaryDirectory() as folder:
        copy = Path(folder, "model.bin")
        with copy.open("wb") as plain:
            plain.write(start)
            shutil.copyfileobj(file, plain)
        try:
            model = load_facebook_vectors(str(copy))
        except (AssertionError, NotImplementedError, ValueError, struct.error) as error:
            raise ValueError(f"this fastText model is cut short or unsupported: {error}") from None
    hashing = model.min_n, model.max_n, model.bucket
    ngrams = Subwords(*hashing, np.arange(model.bucket), model.vectors_ngrams)
    return Table(model.index_to_key, model.vectors, ngrams if model.bucket else None)
