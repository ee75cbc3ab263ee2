"""A robust linear model as plain DataFrames."""

import pandas as pd

from rstyle.generics import augment, glance, summary, tidy
from rstyle.models.core.tidying import augmented, one_row, tidy_coefficients
from rstyle.models.rlm.rlm import RobustFit
from rstyle.typing import DataLike


@tidy.register
def _tidy(x: RobustFit) -> pd.DataFrame:
    """A row for each coefficient."""
    return tidy_coefficients(x.training.names, summary(x).coefficients.values)


@glance.register
def _glance(x: RobustFit) -> pd.DataFrame:
    """The residuals' scale, and whether the fit converged."""
    return one_row(sigma=x.s, converged=x.converged, nobs=len(x.training))


@augment.register
def _augment(
    x: RobustFit, data: DataLike | None = None, newdata: DataLike | None = None
) -> pd.DataFrame:
    """Each row's fitted value."""
    return augmented(
        x.training,
        data,
        newdata,
        lambda rows: {".fitted": x.predict_response(x.training.cases(rows)).values},
    )
