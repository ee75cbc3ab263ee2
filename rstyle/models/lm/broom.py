"""Fits as plain DataFrames, with the columns of R's broom package."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.generics import AIC, BIC, confint, glance, logLik, tidy
from rstyle.models.core.p_values import f_tail
from rstyle.models.core.tidying import as_ratios, tidy_coefficients
from rstyle.models.lm.mlm import MultivariateFit
from rstyle.models.lm.regression import Regression
from rstyle.models.lm.result import LinearFit
from rstyle.models.lm.summary import LinearSummary, fit_table, summarise_linear


@tidy.register
def _coefficients(
    x: Regression, conf_int: bool = False, conf_level: float = 0.95, exponentiate: bool = False
) -> pd.DataFrame:
    """A row for each coefficient.

    conf_int, conf_level
        Add the limits of `confint`.
    exponentiate : bool
        Give the estimates and limits as ratios, such as odds ratios.
    """
    values = np.full((len(x.beta), 4), np.nan)
    values[x.solution.kept] = fit_table(x, x.dispersion, x.test_df).values
    table = tidy_coefficients(x.training.names, values)
    if conf_int:
        limits = np.full((len(x.beta), 2), np.nan)
        limits[slice(None) if x.reports_aliased else x.solution.kept] = confint(x, level=conf_level)
        table[["conf_low", "conf_high"]] = limits
    return as_ratios(table) if exponentiate else table


@tidy.register
def _responses(
    x: MultivariateFit, conf_int: bool = False, conf_level: float = 0.95
) -> pd.DataFrame:
    tables = [_coefficients(part, conf_int, conf_level) for part in x.parts]
    stacked = pd.concat(tables, keys=x.response_labels, names=["response"])
    return stacked.reset_index("response").reset_index(drop=True)


@glance.register
def _linear(x: LinearFit) -> pd.DataFrame:
    whole = summarise_linear(x)
    value, df, _ = [np.nan] * 3 if whole.fstatistic is None else whole.fstatistic.values
    own = {name: whole[name] for name in ("r_squared", "adj_r_squared", "sigma")}
    test = {"statistic": value, "p_value": f_tail(value, df, x.df_residual), "df": df}
    return glance_row(x, own | test)


@tidy.register
def _of_summary(x: LinearSummary, conf_int: bool = False, conf_level: float = 0.95) -> pd.DataFrame:
    return _coefficients(x.regression, conf_int, conf_level)


@glance.register
def _glance_summary(x: LinearSummary) -> pd.DataFrame:
    row = _linear(x.regression).drop(columns=["logLik", "AIC", "BIC", "deviance"])
    return row.astype({"nobs": float})


def glance_row(fit: Regression, own: dict[str, Any]) -> pd.DataFrame:
    shared = {"logLik": logLik(fit), "AIC": AIC(fit), "BIC": BIC(fit), "deviance": fit.deviance}
    figures = {name: v if type(v) is int else float(v) for name, v in (own | shared).items()}
    return pd.DataFrame([figures | {"df_residual": fit.df_residual, "nobs": fit.observations}])
