"""The log-likelihood of a linear model."""

from typing import Any

import numpy as np

from rstyle.generics import logLik
from rstyle.models.core.loglik import LogLik
from rstyle.models.lm.result import LinearFit


@logLik.register
def _linear(object: LinearFit, REML: bool = False) -> LogLik:
    count, weights = object.df_residual if REML else object.observations, object.prior
    value = -(n_log_variance(object.deviance, count) + count * (np.log(2 * np.pi) + 1)) / 2
    if weights is not None:
        value += np.log(weights[weights > 0]).sum() / 2
    if REML:
        value += np.log(np.abs(object.solution.inverse.diagonal())).sum()
    return LogLik(value, object.rank + 1, count)


def n_log_variance(squares: Any, rows: int) -> Any:
    with np.errstate(all="ignore"):
        return rows * np.log(np.divide(squares, rows))
