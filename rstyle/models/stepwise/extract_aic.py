"""`extractAIC`: the criterion that stepwise selection compares."""

from typing import Any

import numpy as np

from rstyle.base.arguments import number
from rstyle.errors import RError
from rstyle.generics import logLik
from rstyle.models.core.fit import SelectableFit
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.loglik import n_log_variance
from rstyle.models.lm.regression import Regression
from rstyle.models.negative_binomial.glm_nb import NegativeBinomialFit
from rstyle.objects import Vector, as_r
from rstyle.objects.convert import describe


def extractAIC(fit: SelectableFit, scale: float = 0, k: float = 2) -> Vector:
    """The AIC that `step` compares. For `lm` it differs from `AIC` by a constant.

    Parameters
    ----------
    fit : fit
        From `lm`, `glm`, `aov`, `polr`, `multinom`, `coxph` or `survreg`.
    scale : float, optional
        The residual variance, if it is known. A linear model is then judged by Mallows' Cp.
    k : float, default 2
        The penalty for each parameter; `log(n)` gives BIC.

    Returns
    -------
    Vector
        The number of parameters, and the criterion.

    Examples
    --------
    >>> extractAIC(lm("mpg ~ wt + hp", data("mtcars")))
    [1]  3.00000 63.84027
    """
    if not isinstance(fit, SelectableFit):
        raise RError(
            "terms can be compared only in a fit of one response from lm, glm, polr, multinom, "
            f"coxph or survreg, not {describe(as_r(fit))}"
        )
    scale, k = number(scale, "scale"), number(k, "k")
    if not isinstance(fit, Regression):
        if scale:
            raise RError("'scale' serves only linear and generalised linear models")
        likelihood = logLik(fit)
        return Vector(np.array([likelihood.df, k * likelihood.df - 2 * float(likelihood)]))
    rows = len(fit.observed)
    df = rows - fit.df_residual
    if isinstance(fit, NegativeBinomialFit):  # As in MASS, theta is not counted.
        return Vector(np.array([df, k * df - fit.twologlik]))
    if isinstance(fit, GlmFit):
        return Vector(np.array([df, fit.aic + (k - 2) * df]))
    return Vector(np.array([df, normal_minus_two_loglik(fit.deviance, rows, scale) + k * df]))


def normal_minus_two_loglik(squares: Any, rows: int, scale: float) -> Any:
    """Minus twice a normal log-likelihood, less a constant; the variance is `scale`, if given."""
    return squares / scale - rows if scale > 0 else n_log_variance(squares, rows)
