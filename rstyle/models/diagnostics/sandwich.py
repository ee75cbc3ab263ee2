"""`vcovHC`: covariances of coefficients that allow for unequal variances."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.errors import match_arg, warn
from rstyle.models.diagnostics.influence_measures import Influence
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.numerics.regression.blocks import by_rows
from rstyle.objects import Matrix

# The power of 1 - h that divides each squared residual, from h over its mean.
_LEVERAGE_POWERS: dict[str, Callable[[np.ndarray], Any]] = {
    "HC2": lambda relative: 1.0,
    "HC3": lambda relative: 2.0,
    "HC4": lambda relative: np.minimum(relative, 4),
    "HC4m": lambda relative: np.minimum(relative, 1) + np.minimum(relative, 1.5),
    "HC5": lambda relative: np.minimum(relative, max(4, 0.7 * relative.max())) / 2,
}


def vcovHC(x: Regression, type: str = "HC3") -> Matrix:
    """The heteroscedasticity-consistent covariance of the coefficients, as in sandwich.

    Parameters
    ----------
    x : fit
        From `lm`, `glm` or `aov`.
    type : str, default "HC3"
        "HC0" to "HC5", "HC4m" or "const".

    Returns
    -------
    Matrix
        A row and a column for each estimable coefficient.

    Examples
    --------
    >>> round(vcovHC(lm("dist ~ speed", data("cars"))), 2)
                (Intercept) speed
    (Intercept)       35.19 -2.39
    speed             -2.39  0.18
    """
    from statsmodels.stats.sandwich_covariance import cov_white_simple

    require_regression(x, "vcovHC")
    type = match_arg(type, ["const", "HC", "HC0", "HC1", *_LEVERAGE_POWERS], "type")
    to_basis = x.solution.to_basis
    # In the orthogonal basis the bread is the triangle's inverse, and no digits are lost.
    scores = by_rows(lambda block: block @ to_basis, x.training.matrix)
    with np.errstate(all="ignore"):
        scores *= _adjusted_residuals(x, type)[:, None]
        return x.per_coefficient_pair(cov_white_simple((scores, x.solution.inverse), False))


def _adjusted_residuals(fit: Regression, type: str) -> np.ndarray:
    weights = fit.working_weights
    residuals = fit.working_residuals * (1.0 if weights is None else weights)
    rows = len(residuals)
    if type == "const":
        return np.full(rows, np.sqrt(residuals @ residuals / (rows - fit.rank)))
    if type == "HC1":
        return residuals * np.sqrt(np.divide(rows, rows - fit.rank))
    if type not in _LEVERAGE_POWERS:
        return residuals
    hat = Influence(fit, "vcovHC").hat
    if hat.max() == 1:
        warn(f"{type} covariances are undefined where a hat value is 1; use type='HC1'")
    return residuals / (1 - hat) ** (_LEVERAGE_POWERS[type](hat / hat.mean()) / 2)
