"""`extractAIC`: the criterion that stepwise selection compares."""

from typing import Any

import numpy as np

from rstyle.base.arguments import number
from rstyle.dispatch import generic_function
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.loglik import n_log_variance
from rstyle.models.lm.regression import require_regression
from rstyle.objects import Vector


@generic_function
def extractAIC(fit: Any, scale: float = 0, k: float = 2) -> Vector:
    """A fit's number of parameters and the AIC that `step` compares; with `scale`, Mallows' Cp.

    >>> extractAIC(lm("mpg ~ wt + hp", data("mtcars")))
    [1]  3.00000 63.84027
    """
    require_regression(fit, "extractAIC")
    scale, k = number(scale, "scale"), number(k, "k")
    rows = len(fit.observed)
    df = rows - fit.df_residual
    if isinstance(fit, GlmFit):
        return Vector(np.array([df, fit.aic + (k - 2) * df]))
    return Vector(np.array([df, normal_minus_two_loglik(fit.deviance, rows, scale) + k * df]))


def normal_minus_two_loglik(squares: Any, rows: int, scale: float) -> Any:
    """Minus twice a normal log-likelihood, less a constant; the variance is `scale`, if given."""
    return squares / scale - rows if scale > 0 else n_log_variance(squares, rows)
