"""mgcv's `gam` as plain DataFrames."""

from collections.abc import Sized

import numpy as np
import pandas as pd

from rstyle.base.arguments import flag
from rstyle.errors import match_arg
from rstyle.generics import AIC, BIC, augment, glance, logLik, nobs, predict, tidy
from rstyle.mgcv.result import MgcvFit
from rstyle.mgcv.summary import MgcvSummary, adjusted_r_squared
from rstyle.models.core.tidying import augmented, one_row, tidy_coefficients
from rstyle.typing import DataLike, MatrixLike


@tidy.register
def _tidy(x: MgcvFit, parametric: bool = False) -> pd.DataFrame:
    """A row for each smooth term or, with `parametric`, for each parametric coefficient."""
    tests = MgcvSummary.of(x)
    table = tests.p_table if flag(parametric, "parametric") else tests.s_table
    values = np.empty((0, 4)) if table is None else table.values
    if parametric:
        return tidy_coefficients(x.design.names[: x.nsdf], values)
    frame = tidy_coefficients([smooth.label for smooth in x.design.smooths], values)
    return frame.rename(columns={"estimate": "edf", "std_error": "ref_df"})


@glance.register
def _glance(x: MgcvFit) -> pd.DataFrame:
    return one_row(
        df=x.total_edf,
        logLik=float(logLik(x)),
        AIC=AIC(x),
        BIC=BIC(x),
        deviance=x.deviance,
        df_residual=x.df_residual,
        nobs=nobs(x),
        adj_r_squared=adjusted_r_squared(x),
        npar=x.rank,
    )


@augment.register
def _augment(
    x: MgcvFit,
    data: DataLike | None = None,
    newdata: DataLike | None = None,
    type_predict: str = "link",
) -> pd.DataFrame:
    """The prediction at each row and its standard error, on the "link" or "response" scale."""
    scale = match_arg(type_predict, ["link", "response"], "type_predict")

    def predictions(rows: DataLike | MatrixLike | None) -> dict[str, Sized]:
        found = predict(x, rows, type=scale, se_fit=True)
        columns = {".fitted": found.fit.values, ".se_fit": found.se_fit.values}
        if rows is not None:
            return columns
        return {name: x.training.without_padding(cells) for name, cells in columns.items()}

    return augmented(x.training, data, newdata, predictions)
