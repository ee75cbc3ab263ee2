"""Analyses of variance as plain DataFrames, with the columns of R's broom package."""

import pandas as pd

from rstyle.generics import tidy
from rstyle.models.anova.aov import AovFit
from rstyle.models.anova.sums_of_squares import SumsOfSquares
from rstyle.models.anova.table import AnovaTable
from rstyle.models.anova.tukey import Comparisons
from rstyle.models.core.tidying import plain_frame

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
def _table(x: AnovaTable) -> pd.DataFrame:
    table = plain_frame(x).rename(columns=_TABLE_COLUMNS, index=str.strip)
    return table.reset_index(names="term")


@tidy.register
def _terms(x: AovFit) -> pd.DataFrame:
    return _table(SumsOfSquares.of_fit(x).table()).astype({"df": float})


@tidy.register
def _comparisons(x: Comparisons) -> pd.DataFrame:
    stacked = pd.concat({term: each.to_pandas() for term, each in x.items()})
    stacked.columns = ["estimate", "conf_low", "conf_high", "adj_p_value"]
    stacked.insert(0, "null_value", 0.0)
    return stacked.reset_index(names=["term", "contrast"])
