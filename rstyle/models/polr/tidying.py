"""A fit to an ordered response as plain DataFrames."""

import numpy as np
import pandas as pd

from rstyle.generics import AIC, BIC, augment, confint, glance, summary, tidy
from rstyle.models.core.tidying import as_ratios, augmented, one_row, tidy_coefficients
from rstyle.models.polr.result import OrdinalFit
from rstyle.typing import DataLike


@tidy.register
def _tidy(
    x: OrdinalFit, conf_int: bool = False, conf_level: float = 0.95, exponentiate: bool = False
) -> pd.DataFrame:
    """A row for each coefficient, and then for each intercept.

    conf_int, conf_level, exponentiate
        As for lm. The intercepts have no limits.
    """
    kinds = ["coefficient"] * len(x.columns) + ["scale"] * len(x.zeta)
    table = tidy_coefficients(x.parameter_names, summary(x).coefficients.values)
    if conf_int:
        limits = np.full((len(table), 2), np.nan)
        limits[: len(x.columns)] = confint(x, level=conf_level).values
        table[["conf_low", "conf_high"]] = limits
    table["coef_type"] = kinds
    return as_ratios(table) if exponentiate else table


@glance.register
def _glance(x: OrdinalFit) -> pd.DataFrame:
    """The degrees of freedom, the deviance and the information criteria."""
    return one_row(edf=x.edf, AIC=AIC(x), BIC=BIC(x), deviance=x.deviance, nobs=x.n)


@augment.register
def _augment(
    x: OrdinalFit, data: DataLike | None = None, newdata: DataLike | None = None
) -> pd.DataFrame:
    """Each row's likeliest class."""
    return augmented(
        x.training,
        data,
        newdata,
        lambda rows: {".class": x.predict_response(x.training.cases(rows)).column()},
    )
