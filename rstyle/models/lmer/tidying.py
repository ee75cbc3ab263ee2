"""A mixed model as plain DataFrames, laid out as in broom.mixed."""

import numpy as np
import pandas as pd

from rstyle.generics import AIC, BIC, augment, glance, logLik, predict, tidy
from rstyle.models.core.tidying import augmented, one_row, tidy_coefficients
from rstyle.models.lmer.result import MixedFit
from rstyle.models.lmer.summary import coefficient_table
from rstyle.models.lmer.var_corr import VarCorr
from rstyle.typing import DataLike


@tidy.register
def _tidy(x: MixedFit) -> pd.DataFrame:
    """A row for each fixed effect, and then for each standard deviation and correlation."""
    fixed = tidy_coefficients(x.fixed_names, coefficient_table(x).values).assign(effect="fixed")
    parts = VarCorr(x).tabulated().to_pandas()
    first = parts.var1.fillna("Observation")
    terms = ("sd__" + first).where(parts.var2.isna(), "cor__" + first + "." + parts.var2.fillna(""))
    random = pd.DataFrame(
        {"effect": "ran_pars", "group": parts.grp, "term": terms, "estimate": parts.sdcor}
    )
    columns = ["effect", "group", *fixed.columns[:-1]]
    return pd.concat([fixed, random], ignore_index=True)[columns]


@glance.register
def _glance(x: MixedFit) -> pd.DataFrame:
    """The residual standard deviation, the likelihood and the information criteria."""
    return one_row(
        nobs=len(x.training),
        sigma=x.estimate.sigma,
        logLik=float(logLik(x)),
        AIC=AIC(x),
        BIC=BIC(x),
        df_residual=x.df_residual,
    )


@augment.register
def _augment(
    x: MixedFit, data: DataLike | None = None, newdata: DataLike | None = None
) -> pd.DataFrame:
    """Each row's linear predictor, with its groups' effects and without."""

    def columns(rows: DataLike | None) -> dict[str, np.ndarray]:
        fixed = predict(x, rows, re_form="~ 0")
        return {".fitted": predict(x, rows).values, ".fixed": fixed.values}

    return augmented(x.training, data, newdata, columns)
