"""Rows without missing values."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.time_series.series import Timed
from rstyle.errors import RError
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_r, as_vector
from rstyle.objects.extraction import every_row
from rstyle.objects.labels import take_labels
from rstyle.objects.protocol import detached
from rstyle.objects.storage import is_missing


def complete_cases(*values: object) -> Vector:
    """Which rows have no NA in any of the frames, matrices and vectors given.

    >>> complete_cases(data_frame(x=[1, NA], y=[2, 3]))
    [1]  TRUE FALSE
    """
    masks = [_complete(as_r(value)) for value in values]
    if len({len(mask) for mask in masks}) != 1:
        raise RError(f"the arguments must have one number of rows, not {[len(m) for m in masks]}")
    return Vector(np.logical_and.reduce(masks))


def na_omit(object: object) -> Any:
    """A frame, matrix or vector without its incomplete rows.

    >>> dim(na_omit(data("airquality")))
    [1] 111   6
    """
    value = as_r(object)
    if value is None or callable(value) or isinstance(value, RList):
        return detached(value)
    complete = _complete(value)
    if complete.all():
        if not isinstance(value, Frame):
            return value.copy()
        kept = every_row(value)
        kept.set_r_attributes(value.r_attributes())  # Without readr's specification.
        return kept
    if isinstance(value, Timed):
        return _without_gaps_at_ends(value, complete)
    kept = value.r(drop=False)[complete if value.ndim == 1 else (complete, slice(None))]
    dropped = np.flatnonzero(~complete)
    if isinstance(value, Frame):
        kept.set_r_attributes({"na.action": _omitted(dropped, value.index)})
    else:
        labels = value.dimnames[0] if isinstance(value, Matrix) else value.names
        kept.attributes["na.action"] = _omitted(dropped, labels)
    return kept


def _omitted(positions: np.ndarray, labels: pd.Index | None) -> Vector:
    """R's attribute "na.action", for the rows at positions from 0."""
    return Vector(positions + 1, None, take_labels(labels, positions), {"class": "omit"})


def _without_gaps_at_ends(series: Timed, complete: np.ndarray) -> Timed:
    at = np.flatnonzero(complete)
    if not len(at) or at[-1] - at[0] >= len(at):
        raise RError("time series contains internal NAs; na_omit(as_numeric(x)) forgets the times")
    return series.between(at[0], at[-1])


def _complete(value: object) -> np.ndarray:
    if isinstance(value, Frame):
        return value.notna().to_numpy().all(axis=1)
    if isinstance(value, RList):
        return complete_cases(*value).values
    if isinstance(value, Factor):
        return value.codes >= 0
    missing = is_missing((value if isinstance(value, Matrix) else as_vector(value)).values)
    return np.asarray(~missing.any(axis=tuple(range(1, missing.ndim))))
