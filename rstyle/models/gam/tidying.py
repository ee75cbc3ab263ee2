"""A generalised additive model as plain DataFrames. `glance` is that of a glm."""

from collections.abc import Sized

import pandas as pd

from rstyle.errors import match_arg
from rstyle.generics import augment, predict, tidy
from rstyle.models.core.tidying import augmented
from rstyle.models.gam.report import parametric_table
from rstyle.models.gam.result import GamFit
from rstyle.typing import DataLike, MatrixLike


@tidy.register
def _tidy(x: GamFit) -> pd.DataFrame:
    """A row for the linear part of each term, with its sum of squares and F test."""
    return tidy(parametric_table(x))


@augment.register
def _augment(
    x: GamFit,
    data: DataLike | None = None,
    newdata: DataLike | None = None,
    type_predict: str = "link",
) -> pd.DataFrame:
    """The prediction at each row, on the scale of the "link" or the "response"."""
    scale = match_arg(type_predict, ["link", "response"], "type_predict")

    def predictions(rows: DataLike | MatrixLike | None) -> dict[str, Sized]:
        if rows is not None:
            return {".fitted": predict(x, rows, type=scale).values}
        fitted = x.mu if scale == "response" else x.eta
        return {".fitted": fitted, ".resid": x.deviance_residuals()}

    return augmented(x.training, data, newdata, predictions)
