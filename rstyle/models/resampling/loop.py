"""The one loop over resamples, which `cross_validate`, `cv_glm`, `tune` and `train` share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self, TypeVar

import numpy as np

from rstyle.numerics.parallel import in_threads
from rstyle.numerics.progress import with_progress

Task = TypeVar("Task")
T = TypeVar("T")

_CELLS_WORTH_THREADS = 4000  # A smaller fit spends its time in Python, which threads cannot share.


class Resample(NamedTuple):
    """The rows to fit to and the rows to test on, as positions from 0."""

    train: np.ndarray
    test: np.ndarray

    @classmethod
    def of(cls, train: np.ndarray, rows: int) -> Self:
        """The resample that tests on all the rows that are not in `train`."""
        return cls(train, np.flatnonzero(np.bincount(train, minlength=rows) == 0))


def over_resamples(
    attempt: Callable[[Task], T], tasks: Sequence[Task], label: str, cells: int = 0
) -> list[T]:
    """What `attempt` gives for each task, in order, with progress shown.

    Give the size of the data in `cells` only if no attempt draws from the shared random stream or
    runs the user's code. Large ones then run on threads, which cannot change their results.
    """
    results = (in_threads if cells >= _CELLS_WORTH_THREADS else map)(attempt, tasks)
    return list(with_progress(results, label, len(tasks)))
