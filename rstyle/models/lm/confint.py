"""Confidence intervals for coefficients, by t or by z."""

import numpy as np

from rstyle.generics import coef, confint, vcov
from rstyle.models.core import Fit
from rstyle.models.core.confint import wald_intervals
from rstyle.models.lm.result import LinearFit
from rstyle.objects import Matrix, Vector
from rstyle.typing import VectorLike


def confint_default(object: Fit, parm: VectorLike | None = None, level: float = 0.95) -> Matrix:
    """Wald intervals: each estimate, give or take a normal quantile of standard errors.

    Parameters
    ----------
    object : fit
        Any fit that has `coef` and `vcov`.
    parm : vector, optional
        The coefficients, by name or by number; by default, all.
    level : float, default 0.95
        The confidence level.

    Returns
    -------
    Matrix
        The lower and upper limit of each coefficient.

    Examples
    --------
    >>> confint_default(glm("am ~ wt", binomial, data("mtcars")), "wt")
           2.5 %    97.5 %
    wt -6.839293 -1.208647
    """
    return wald_intervals(flat_coefficients(object), vcov(object), parm, level, np.inf)


@confint.register
def _linear(object: LinearFit, parm: VectorLike | None = None, level: float = 0.95) -> Matrix:
    """Intervals by t."""
    return wald_intervals(coef(object), vcov(object), parm, level, object.df_residual)


def flat_coefficients(fit: Fit) -> Vector:
    """A fit's coefficients in the order of `vcov`, even if they form a matrix."""
    estimates = coef(fit)
    if isinstance(estimates, Matrix):
        return estimates.flat().with_names(vcov(fit).dimnames[0])
    return estimates
