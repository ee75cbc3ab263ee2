"""A robust linear model as plain DataFrames."""

import pandas as pd

from rstyle.generics import augment, glance, summary, tidy
from rstyle.models.core.tidying import augment_fitted, one_row, tidy_coefficients
from rstyle.models.rlm.rlm import RobustFit


@tidy.register
def _tidy(x: RobustFit) -> pd.DataFrame:
    """A row for each coefficient."""
    return tidy_coefficients(x.training.names, summary(x).coefficients.values)


@glance.register
def _glance(x: RobustFit) -> pd.DataFrame:
    """The residuals' scale, and whether the fit converged."""
    return one_row(sigma=x.s, converged=x.converged, nobs=len(x.training))


augment.register(RobustFit, augment_fitted)
