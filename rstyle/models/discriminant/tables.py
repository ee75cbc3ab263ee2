"""A discriminant analysis as plain DataFrames."""

from typing import Any

import pandas as pd

from rstyle.generics import augment, glance, predict, tidy
from rstyle.models.discriminant.result import Discriminant
from rstyle.models.plain import class_columns, named_columns, plain_frame, with_columns
from rstyle.objects import Matrix


@tidy.register
def _tidy(x: Discriminant) -> pd.DataFrame:
    """A row for each class: its prior, its count and its mean of each predictor."""
    classes = pd.DataFrame({"class": x.groups, "prior": x.prior.values, "n": x.counts.values})
    means = plain_frame(Matrix(x.means.values, dimnames=[None, x.training.x.names]))
    return pd.concat([classes, means], axis=1)


@glance.register
def _glance(x: Discriminant) -> pd.DataFrame:
    return pd.DataFrame({"classes": [len(x.groups)], "predictors": x.training.x.width, "nobs": x.N})


@augment.register
def _augment(x: Discriminant, data: Any = None, newdata: Any = None) -> pd.DataFrame:
    rows = data if newdata is None else newdata
    found = predict(x, rows)
    added = class_columns(found["class"], found["posterior"])
    if "x" in found:
        added |= named_columns(found["x"], ".")
    if rows is None:
        own = x.training.x
        rows = Matrix(own.values[:], dimnames=[own.rows, own.names])
        added = {".truth": x.training.y.column(), **added}
    return with_columns(rows, added)
