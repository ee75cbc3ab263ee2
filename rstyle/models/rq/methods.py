"""The printout and the tables of a quantile regression."""

import numpy as np
import pandas as pd

from rstyle.generics import glance, tidy
from rstyle.models.rq.rq import QuantileFit
from rstyle.objects import report


@report.register
def _report(x: QuantileFit, digits: int | None = None) -> str:
    rows = len(x.training)
    return (
        f"Call:\n{x.call}\n\nCoefficients:\n{report(x.coefficients, digits)}\n\n"
        f"Degrees of freedom: {rows} total; {rows - len(x.beta)} residual"
    )


@tidy.register
def _tidy(x: QuantileFit) -> pd.DataFrame:
    """A row for each coefficient at each quantile."""
    terms = np.tile(x.training.names, len(x.planes))
    taus = np.repeat(x.tau.values, len(x.beta))
    return pd.DataFrame({"term": terms, "estimate": x.beta.T.ravel(), "tau": taus})


@glance.register
def _glance(x: QuantileFit) -> pd.DataFrame:
    """A row for each quantile, with its loss."""
    return pd.DataFrame({"tau": x.tau.values, "rho": x.rho.values, "nobs": len(x.training)})
