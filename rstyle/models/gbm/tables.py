"""A boosted model as plain DataFrames."""

from collections.abc import Sized

import numpy as np
import pandas as pd

from rstyle.generics import augment, glance, summary, tidy
from rstyle.models.core.tidying import augmented, one_row
from rstyle.models.gbm.result import GbmFit
from rstyle.typing import DataLike, MatrixLike


@tidy.register
def _tidy(x: GbmFit) -> pd.DataFrame:
    """Each variable's relative influence, in per cent."""
    table = summary(x, plotit=False, order=False)
    return pd.DataFrame({"term": list(x.var_names), "rel_inf": table["rel.inf"].to_numpy()})


@glance.register
def _glance(x: GbmFit) -> pd.DataFrame:
    """The deviances are those at the best number of trees."""
    best = x.best_count()[0]
    curves = {"train_error": x.train_error, "valid_error": x.valid_error, "cv_error": x.cv_error}
    errors = {name: np.nan if c is None else c.values[best - 1] for name, c in curves.items()}
    sizes = {"nobs": len(x.training), "n_trees": x.n_trees, "best_trees": best}
    return one_row(distribution=x.settings.distribution, **sizes, **errors)


@augment.register
def _augment(
    x: GbmFit,
    data: DataLike | MatrixLike | None = None,
    newdata: DataLike | MatrixLike | None = None,
) -> pd.DataFrame:
    """The fit is on the scale of the response, with any offset."""

    def columns(rows: DataLike | MatrixLike | None) -> dict[str, Sized]:
        return {".fitted": x.predict_response(x.training.cases(rows)).values}

    return augmented(x.training, data, newdata, columns)
