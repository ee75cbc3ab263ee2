"""A naive Bayes fit as plain DataFrames."""

import numpy as np
import pandas as pd

from rstyle.generics import augment, glance, nobs, predict, tidy
from rstyle.models.core.tidying import augmented, class_columns, one_row
from rstyle.models.naive_bayes.result import NaiveBayesFit
from rstyle.objects import Factor
from rstyle.typing import DataLike

_TIDY_COLUMNS = ["term", "class", "level", "probability", "mean", "sd"]


@tidy.register
def _tidy(x: NaiveBayesFit) -> pd.DataFrame:
    """A row for each class of each numeric predictor, and of each level of each factor."""
    classes, parts = x.training.classes.levels, []
    for (term, cells), table in zip(x.columns.items(), x.tables):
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
def _glance(x: NaiveBayesFit) -> pd.DataFrame:
    """The numbers of classes, predictors and rows."""
    return one_row(classes=len(x.apriori), predictors=len(x.tables), nobs=nobs(x))


@augment.register
def _augment(
    x: NaiveBayesFit, data: DataLike | None = None, newdata: DataLike | None = None
) -> pd.DataFrame:
    """Each row's class and posterior probabilities."""
    return augmented(
        x.training,
        data,
        newdata,
        lambda rows: class_columns(predict(x, rows), predict(x, rows, type="raw")),
    )
