"""A fit to an ordered response as plain DataFrames."""

import pandas as pd

from rstyle.generics import AIC, BIC, augment, glance, summary, tidy
from rstyle.models.core.tidying import augmented, one_row, tidy_coefficients
from rstyle.models.polr.result import OrdinalFit
from rstyle.typing import DataLike


@tidy.register
def _tidy(x: OrdinalFit) -> pd.DataFrame:
    """A row for each coefficient, and then for each intercept."""
    kinds = ["coefficient"] * len(x.columns) + ["scale"] * len(x.zeta)
    return tidy_coefficients(x.parameter_names, summary(x).coefficients.values).assign(
        coef_type=kinds
    )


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
