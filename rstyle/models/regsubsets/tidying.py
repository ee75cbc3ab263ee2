"""The best subsets as plain DataFrames."""

from collections.abc import Sized

import pandas as pd

from rstyle.base.arguments import count
from rstyle.generics import augment, glance, tidy
from rstyle.models.core.tidying import augmented, one_row
from rstyle.models.regsubsets.predict import read_models
from rstyle.models.regsubsets.result import SubsetsFit
from rstyle.typing import DataLike, MatrixLike

_STATISTICS = {"r_squared": "rsq", "adj_r_squared": "adjr2", "BIC": "bic", "mallows_cp": "cp"}


@tidy.register
def _tidy(x: SubsetsFit) -> pd.DataFrame:
    """A row for each subset: whether it has each column, and its statistics."""
    found = x.statistics()
    statistics = pd.DataFrame({name: found[key] for name, key in _STATISTICS.items()})
    return pd.concat([pd.DataFrame(x.membership(), columns=x.xnames.tolist()), statistics], axis=1)


@glance.register
def _glance(x: SubsetsFit) -> pd.DataFrame:
    """The `id` and the statistics of the subset with the least BIC."""
    found, best = x.statistics(), x.least_bic
    statistics = {name: found[key][best] for name, key in _STATISTICS.items()}
    return one_row(id=best + 1, **statistics, nobs=x.nn)


@augment.register
def _augment(
    x: SubsetsFit,
    data: DataLike | None = None,
    newdata: DataLike | None = None,
    id: int | None = None,
) -> pd.DataFrame:
    """Each row's prediction by the subset `id`; by default, by the one with the least BIC."""
    (model,) = read_models(x, None if id is None else count(id, "id"))

    def predictions(rows: DataLike | MatrixLike | None) -> dict[str, Sized]:
        return {".fitted": x.predictions(x.training.cases(rows), model)}

    return augmented(x.training, data, newdata, predictions)
