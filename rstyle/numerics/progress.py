"""A progress bar for work that turns out to be long."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_QUIET_SECONDS = 2.0


def with_progress(steps: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """Yield each step; after two seconds, show a bar on a terminal or in a notebook.

    >>> list(with_progress(range(3), "folds", total=3))
    [0, 1, 2]
    """
    remaining = iter(steps)
    deadline = time.monotonic() + _QUIET_SECONDS
    for done, step in enumerate(remaining, start=1):
        yield step
        if time.monotonic() > deadline and _someone_is_watching():
            from tqdm import tqdm

            yield from tqdm(remaining, desc=label, total=total, initial=done, leave=False)


def _someone_is_watching() -> bool:
    if sys.stderr is None:
        return False
    return sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel")
