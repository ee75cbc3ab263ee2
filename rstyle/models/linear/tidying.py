"""Fits as plain DataFrames, with the columns of R's broom package."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import match_arg
from rstyle.generics import AIC, BIC, augment, confint, glance, logLik, predict, tidy
from rstyle.models.linear.anova_table import AnovaTable
from rstyle.models.linear.designed import AovFit
from rstyle.models.linear.diagnostics import Influence
from rstyle.models.linear.generalised_fit import GlmFit
from rstyle.models.linear.linear_fit import LinearFit
from rstyle.models.linear.multivariate import MultivariateFit
from rstyle.models.linear.result import Regression
from rstyle.models.linear.summaries import fit_table, summarise_linear
from rstyle.models.linear.tails import f_tail
from rstyle.models.linear.tukey import Comparisons
from rstyle.models.linear.variance_analysis import sequential_table
from rstyle.models.plain import plain_frame, with_columns

_TABLE_COLUMNS = {
    "Df": "df",
    "Sum Sq": "sumsq",
    "Sum of Sq": "sumsq",
    "Mean Sq": "meansq",
    "RSS": "rss",
    "Res.Df": "df_residual",
    "Resid. Df": "df_residual",
    "Resid. Dev": "residual_deviance",
    "Deviance": "deviance",
    "F": "statistic",
    "F value": "statistic",
    "Pr(>F)": "p_value",
    "Pr(>Chi)": "p_value",
}


@tidy.register
def _coefficients(
    x: Regression, conf_int: bool = False, conf_level: float = 0.95, exponentiate: bool = False
) -> pd.DataFrame:
    values = np.full((len(x.beta), 4), np.nan)
    values[x.solution.kept] = fit_table(x, x.dispersion, x.test_df).values
    table = pd.DataFrame(values, columns=["estimate", "std_error", "statistic", "p_value"])
    table.insert(0, "term", list(x.spec.names))
    if conf_int:
        limits = np.full((len(x.beta), 2), np.nan)
        limits[slice(None) if x.lists_aliased else x.solution.kept] = confint(x, level=conf_level)
        table[["conf_low", "conf_high"]] = limits
    if exponentiate:
        scaled = table.columns.intersection(["estimate", "conf_low", "conf_high"])
        with np.errstate(over="ignore"):
            table[scaled] = np.exp(table[scaled])
    return table


@tidy.register
def _responses(x: MultivariateFit, conf_int: bool = False, conf_level: float = 0.95) -> Any:
    tables = [_coefficients(part, conf_int, conf_level) for part in x.parts]
    stacked = pd.concat(tables, keys=x.response_labels, names=["response"])
    return stacked.reset_index("response").reset_index(drop=True)


@tidy.register
def _table(x: AnovaTable) -> pd.DataFrame:
    table = plain_frame(x).rename(columns=_TABLE_COLUMNS, index=str.strip)
    return table.reset_index(names="term")


@tidy.register
def _terms(x: AovFit) -> pd.DataFrame:
    return _table(sequential_table(x, ""))


@tidy.register
def _comparisons(x: Comparisons) -> pd.DataFrame:
    stacked = pd.concat({term: each.to_pandas() for term, each in x.items()})
    stacked.columns = ["estimate", "conf_low", "conf_high", "adj_p_value"]
    return stacked.reset_index(names=["term", "contrast"])


@glance.register
def _linear(x: LinearFit) -> pd.DataFrame:
    whole = summarise_linear(x)
    value, df, _ = [np.nan] * 3 if whole.fstatistic is None else whole.fstatistic.values
    own = {name: whole[name] for name in ("r_squared", "adj_r_squared", "sigma")}
    test = {"statistic": value, "p_value": f_tail(value, df, x.df_residual), "df": df}
    return _one_row(x, own | test)


@glance.register
def _generalised(x: GlmFit) -> pd.DataFrame:
    return _one_row(x, {"null_deviance": x.null_deviance, "df_null": x.df_null})


def _one_row(fit: Regression, own: dict[str, Any]) -> pd.DataFrame:
    shared = {"logLik": logLik(fit), "AIC": AIC(fit), "BIC": BIC(fit), "deviance": fit.deviance}
    figures = {name: v if type(v) is int else float(v) for name, v in (own | shared).items()}
    return pd.DataFrame([figures | {"df_residual": fit.df_residual, "nobs": fit.observations}])


@augment.register
def _augment(
    x: Regression, data: Any = None, newdata: Any = None, type_predict: str = "link"
) -> pd.DataFrame:
    as_means = match_arg(type_predict, ["link", "response"], "type_predict") == "response"
    if newdata is not None:
        found = predict(x, newdata, type="response") if as_means else predict(x, newdata)
        return with_columns(newdata, {".fitted": found.values})
    influence = Influence(x, "augment")
    added = {
        ".fitted": x.mu if as_means else x.eta,
        ".resid": influence.residuals if isinstance(x, GlmFit) else x.working_residuals,
        ".hat": influence.hat,
        ".sigma": influence.sigma,
        ".cooksd": influence.cooks(),
        ".std_resid": influence.standardised(influence.residuals),
    }
    rows = x.model if data is None else plain_frame(data)
    used = x.spec.frame.positions
    if used is not None and len(rows) != len(used) and len(rows) > used.max():
        rows = rows.iloc[used]
    return with_columns(rows, added)
