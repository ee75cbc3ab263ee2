"""A nonlinear least-squares fit as plain DataFrames."""

from collections.abc import Sized

import pandas as pd

from rstyle.generics import AIC, BIC, augment, confint, glance, logLik, predict, summary, tidy
from rstyle.models.core.tidying import augmented, one_row, tidy_coefficients
from rstyle.models.nls.result import NlsFit
from rstyle.typing import DataLike, MatrixLike


@tidy.register
def _tidy(x: NlsFit, conf_int: bool = False, conf_level: float = 0.95) -> pd.DataFrame:
    """A row for each parameter, with its t test, and if asked the limits of `confint`."""
    table = tidy_coefficients(x.names, summary(x).coefficients.values)
    if conf_int:
        table[["conf_low", "conf_high"]] = confint(x, level=conf_level).values.reshape(-1, 2)
    return table


@glance.register
def _glance(x: NlsFit) -> pd.DataFrame:
    """The residual scale, how the search ended, and the likelihood."""
    estimate = x.estimate
    return one_row(
        sigma=x.variance**0.5,
        isConv=not estimate.stop_code,
        finTol=estimate.relative_offset,
        logLik=float(logLik(x)),
        AIC=AIC(x),
        BIC=BIC(x),
        deviance=estimate.deviance,
        df_residual=x.df_residual,
        nobs=x.training.observations,
    )


@augment.register
def _augment(
    x: NlsFit, data: DataLike | None = None, newdata: DataLike | None = None
) -> pd.DataFrame:
    """The fit at each row, and for its own rows the residual."""

    def predictions(rows: DataLike | MatrixLike | None) -> dict[str, Sized]:
        if rows is None:
            return {".fitted": x.estimate.fitted, ".resid": x.response_residuals}
        return {".fitted": predict(x, rows).values}

    return augmented(x.training, data, newdata, predictions)
