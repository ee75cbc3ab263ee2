"""A smoothing spline as plain DataFrames."""

import pandas as pd

from rstyle.generics import augment, glance, tidy
from rstyle.models.core.tidying import one_row, with_columns
from rstyle.models.smooth_spline.result import SplineFit
from rstyle.typing import DataLike, MatrixLike


@tidy.register
def _tidy(x: SplineFit) -> pd.DataFrame:
    """A row for each distinct x: its fit, weight and leverage."""
    columns = {"x": x.pooled.x, "estimate": x.heights, "weight": x.pooled.weights}
    return pd.DataFrame(columns | {"leverage": x.smoother.leverages})


@glance.register
def _glance(x: SplineFit) -> pd.DataFrame:
    """The degrees of freedom, the smoothing parameters and the criteria."""
    smoothness = {"df": x.df, "lambda": x.lambda_, "cv_crit": x.cv_crit, "pen_crit": x.pen_crit}
    return one_row(**smoothness, crit=x.crit, spar=x.spar, nobs=x.n)


@augment.register
def _augment(
    x: SplineFit, data: DataLike | None = None, newdata: MatrixLike | None = None
) -> pd.DataFrame:
    """The fit and residual of each row, or the fit at `newdata`, which is one column."""
    if newdata is not None:
        return with_columns(newdata, {".fitted": x.predict_response(x.training.read(newdata))})
    own = {"x": x.training.x.values[:][:, 0], "y": x.pooled.row_y, "w": x.pooled.row_weights}
    added = {".fitted": x.row_heights, ".resid": x.pooled.row_y - x.row_heights}
    return with_columns(pd.DataFrame(own) if data is None else data, added)
