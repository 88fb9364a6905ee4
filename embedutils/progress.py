"""The one progress bar. Set the environment variable TQDM_DISABLE=1 to hide it."""

from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


def progress(label: str, items: Iterable[Any] | None = None, **options: Any) -> tqdm:
    """Return a bar that appears only once the work has lasted a second, and then clears itself."""
    return tqdm(items, desc=label, delay=1, mininterval=0.5, leave=False, **options)
