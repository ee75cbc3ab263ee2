"""A naive Bayes fit as plain DataFrames."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.generics import augment, glance, nobs, predict, tidy
from rstyle.models.naive_bayes.result import NaiveBayes
from rstyle.models.plain import class_columns, with_columns
from rstyle.objects import Factor, Frame

_TIDY_COLUMNS = ["term", "class", "level", "probability", "mean", "sd"]


@tidy.register
def _tidy(x: NaiveBayes) -> pd.DataFrame:
    """A row for each class of each numeric predictor, and of each level of each factor."""
    classes, parts = x.training.y.levels, []
    for (term, cells), table in zip(x.training.columns.items(), x.tables):
        if isinstance(cells, Factor):
            part = {
                "class": np.repeat(classes, len(cells.levels)),
                "level": cells.levels * len(classes),
                "probability": table.values.ravel(),
            }
        else:
            part = {"class": classes, "mean": table.values[:, 0], "sd": table.values[:, 1]}
        parts.append(pd.DataFrame({"term": term, **part}))
    return pd.concat(parts, ignore_index=True).reindex(columns=_TIDY_COLUMNS)


@glance.register
def _glance(x: NaiveBayes) -> pd.DataFrame:
    return pd.DataFrame({"classes": [len(x.apriori)], "predictors": len(x.tables), "nobs": nobs(x)})


@augment.register
def _augment(x: NaiveBayes, data: Any = None, newdata: Any = None) -> pd.DataFrame:
    rows = data if newdata is None else newdata
    added = class_columns(predict(x, rows), predict(x, rows, type="raw"))
    if rows is None:
        rows, added = Frame.of(x.training.columns), {".truth": x.training.y.column(), **added}
    return with_columns(rows, added)
