"""Which rows a tree can use: it needs a response, but not every predictor."""

import dataclasses

import numpy as np

from rstyle.errors import RError
from rstyle.formulas.frame import ModelFrame
from rstyle.formulas.missing import Omitted, action_of, incomplete_rows
from rstyle.models.core import ModelData
from rstyle.objects import Frame, as_frame
from rstyle.typing import DataLike, FunctionLike


def na_rpart(x: DataLike) -> Frame:
    """The rows of a frame that are not wholly NA. As `rpart`'s `na_action`, it is the default.

    >>> nrow(na_rpart(data_frame(a=c(1, NA, NA), b=c(1, 2, NA))))
    2
    """
    frame = as_frame(x, "x")
    return frame[frame.notna().to_numpy().any(axis=1)]


def usable_rows(frame: ModelFrame) -> ModelFrame:
    """The rows that have a response and any other value, which as in R may be just a weight."""
    columns = {**frame.variables, **frame.extras}
    missing = incomplete_rows(columns, len(frame))
    unusable = missing.pop(frame.terms.response or "", np.zeros(len(frame), bool))
    if missing and len(missing) == len(columns) - 1:
        unusable = unusable | np.logical_and.reduce(list(missing.values()))
    if not unusable.any():
        return frame
    omitted = Omitted(np.flatnonzero(unusable), frame.rows, exclude=False)
    return dataclasses.replace(frame.take(~unusable), omitted=omitted)


def without_incomplete(cases: ModelData, na_action: FunctionLike | None) -> ModelData:
    """New rows after `na_action`; by default they all stay, for surrogates to deal with."""
    action = "pass" if na_action is None else action_of(na_action)
    missing = {} if action == "pass" else incomplete_rows(cases.variables, len(cases))
    if missing and action == "fail":
        raise RError(f"missing values in object: {', '.join(missing)}")
    return (
        cases.take(np.flatnonzero(~np.logical_or.reduce([*missing.values()]))) if missing else cases
    )
