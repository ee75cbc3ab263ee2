"""A regression on components as plain DataFrames."""

from collections.abc import Sized

import numpy as np
import pandas as pd

from rstyle.base.arguments import count
from rstyle.generics import augment, coef, glance, predict, tidy
from rstyle.models.core.tidying import augmented, one_row
from rstyle.models.pls.report import explained
from rstyle.models.pls.result import MvrFit
from rstyle.typing import DataLike, MatrixLike


def _size(fit: MvrFit, ncomp: int | None) -> int:
    return fit.ncomp if ncomp is None else count(ncomp, "ncomp")


@tidy.register
def _tidy(x: MvrFit, ncomp: int | None = None) -> pd.DataFrame:
    """A row for each coefficient of the model with `ncomp` components; by default, the largest."""
    cells = coef(x, _size(x, ncomp), intercept=True).values[..., 0]
    return pd.DataFrame(
        {
            "response": np.repeat(x.response_names, len(cells)),
            "term": ["(Intercept)", *x.predictor_names] * len(x.response_names),
            "estimate": cells.ravel("F"),
        }
    )


@glance.register
def _glance(x: MvrFit) -> pd.DataFrame:
    """The shares of variance that the largest model explains, with the mean over the responses."""
    of_x, *of_y = explained(x).values[:, -1] / 100
    return one_row(ncomp=x.ncomp, x_explained=of_x, r_squared=np.mean(of_y), nobs=x.nobj)


@augment.register
def _augment(
    x: MvrFit,
    data: DataLike | None = None,
    newdata: DataLike | None = None,
    ncomp: int | None = None,
) -> pd.DataFrame:
    """Each row's prediction with `ncomp` components; by default, with all."""
    names = [f".fitted_{name}" for name in x.response_names]

    def predictions(rows: DataLike | MatrixLike | None) -> dict[str, Sized]:
        cells = predict(x, x.x if rows is None else rows, _size(x, ncomp)).values[..., 0]
        return dict(zip(names if len(names) > 1 else [".fitted"], cells.T))

    return augmented(x.training, data, newdata, predictions)
