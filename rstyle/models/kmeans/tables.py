"""A clustering as plain DataFrames, with broom's columns."""

from typing import Any

import pandas as pd

from rstyle.errors import RError
from rstyle.generics import augment, glance, predict, tidy
from rstyle.models.kmeans.result import KMeans
from rstyle.models.plain import with_columns


@tidy.register
def _tidy(x: KMeans) -> pd.DataFrame:
    numbers = range(1, len(x.size) + 1)
    added = {"size": x.size.values, "withinss": x.withinss.values, "cluster": numbers}
    return with_columns(x.centers, added).reset_index(drop=True)


@glance.register
def _glance(x: KMeans) -> pd.DataFrame:
    names = ("totss", "tot_withinss", "betweenss", "iter")
    return pd.DataFrame({name: [x[name]] for name in names})


@augment.register
def _augment(x: KMeans, data: Any = None, newdata: Any = None) -> pd.DataFrame:
    if data is None and newdata is None:
        raise RError("a clustering keeps no data: give 'data' or 'newdata'")
    clusters = predict(x, newdata).column()
    return with_columns(data if newdata is None else newdata, {".cluster": clusters})
