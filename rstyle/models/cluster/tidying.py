"""A clustering around medoids as plain DataFrames, with broom's columns."""

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.generics import augment, glance, tidy
from rstyle.models.cluster.pam_result import PamFit
from rstyle.models.core.tidying import one_row, with_columns
from rstyle.objects import Matrix
from rstyle.typing import DataLike


@tidy.register
def _tidy(x: PamFit) -> pd.DataFrame:
    """A row for each cluster: its size, its spread, its average silhouette width and its medoid."""
    columns = ["size", "max_diss", "avg_diss", "diameter", "separation"]
    table = pd.DataFrame(x.clusinfo.to_numpy(), columns=columns).astype({"size": "int64"})
    table["avg_width"] = np.nan if x.silinfo is None else x.silinfo["clus.avg.widths"].values
    table["cluster"] = range(1, len(table) + 1)
    if not isinstance(x.medoids, Matrix):
        return table
    return pd.concat([table, with_columns(x.medoids, {}).reset_index(drop=True)], axis=1)


@glance.register
def _glance(x: PamFit) -> pd.DataFrame:
    """The average silhouette width."""
    return one_row(avg_silhouette_width=np.nan if x.silinfo is None else x.silinfo["avg.width"])


@augment.register
def _augment(x: PamFit, data: DataLike | None = None) -> pd.DataFrame:
    """Each row's cluster, beside `data` or else the data that the fit kept."""
    rows = x.data if data is None else data
    if rows is None:
        raise RError("this clustering kept no data: give 'data'")
    return with_columns(rows, {".cluster": x.clustering.to_numpy()})
