"""A clustering as plain DataFrames, with broom's columns."""

import pandas as pd

from rstyle.errors import RError
from rstyle.generics import augment, glance, predict, tidy
from rstyle.models.core.tidying import one_row, with_columns
from rstyle.models.kmeans.result import KmeansFit
from rstyle.typing import DataLike


@tidy.register
def _tidy(x: KmeansFit) -> pd.DataFrame:
    """A row for each cluster: its centre, its size and its sum of squares."""
    numbers = range(1, len(x.size) + 1)
    added = {"size": x.size.values, "withinss": x.withinss.values, "cluster": numbers}
    return with_columns(x.centers, added).reset_index(drop=True)


@glance.register
def _glance(x: KmeansFit) -> pd.DataFrame:
    """The sums of squares, and the number of iterations."""
    return one_row(totss=x.totss, tot_withinss=x.tot_withinss, betweenss=x.betweenss, iter=x.iter)


@augment.register
def _augment(
    x: KmeansFit, data: DataLike | None = None, newdata: DataLike | None = None
) -> pd.DataFrame:
    """Each row's cluster. One of `data` and `newdata` is needed."""
    rows = data if newdata is None else newdata
    if rows is None:
        raise RError("a clustering keeps no data: give 'data' or 'newdata'")
    return with_columns(rows, {".cluster": predict(x, newdata).column()})
