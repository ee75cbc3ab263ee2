"""The one loop over resamples, which `cross_validate`, `cv_glm`, `tune` and `train` share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self, TypeVar

import numpy as np
import pandas as pd

from rstyle.base.factors.factor import factor
from rstyle.errors import RError
from rstyle.numerics.parallel import in_threads
from rstyle.numerics.progress import with_progress
from rstyle.objects import Factor, Vector, as_factor
from rstyle.objects.storage import NUMERIC_KINDS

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


def losses(truth: Factor | Vector, predicted: Factor | Vector) -> np.ndarray:
    """For each row, whether its class was missed, or else its squared error."""
    if pd.isna(predicted).any():
        raise RError("the model predicted NA for a held-out row; drop the rows with an NA")
    if _is_numeric(truth) and _is_numeric(predicted):
        return (predicted.values.astype(np.float64) - truth.values) ** 2
    classes = as_factor(truth)
    if _is_numeric(predicted) and (predicted.values % 1).any():
        raise RError("the response has classes, but the model predicted numbers")
    return class_codes(predicted, classes.levels) != classes.codes


def class_codes(predicted: Factor | Vector, levels: list[str]) -> np.ndarray:
    """Each prediction's place from 0 among the classes, by its label; -1 if it is none of them."""
    is_coded = isinstance(predicted, Factor) and predicted.levels == levels
    return (predicted if is_coded else factor(predicted, levels)).codes


def _is_numeric(cells: Factor | Vector) -> bool:
    return isinstance(cells, Vector) and cells.kind in NUMERIC_KINDS
