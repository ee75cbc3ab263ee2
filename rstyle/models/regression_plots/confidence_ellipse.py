"""The ellipse package's outlines of confidence regions (Murdoch and Chow, 1996)."""

import numpy as np

from rstyle.base.arguments import count, doubles, number, numeric_matrix
from rstyle.distributions import qchisq, qf
from rstyle.errors import RError
from rstyle.generics import coef, vcov
from rstyle.models.core.confint import chosen_positions
from rstyle.models.core.p_values import checked_level
from rstyle.models.lm.regression import Regression
from rstyle.models.regression_plots.ellipse import ellipse
from rstyle.objects import Matrix
from rstyle.objects.labels import label_texts
from rstyle.typing import NumberLike, VectorLike


@ellipse.register
def _of_coefficients(
    x: Regression,
    which: VectorLike = (1, 2),
    level: float = 0.95,
    t: NumberLike | None = None,
    npoints: int = 100,
) -> Matrix:
    """The outline of the joint confidence region of two coefficients, as in the ellipse package.

    which : vector
        Their numbers or names.
    level, t : float
        The confidence, or else the radius in standard errors.
    """
    estimates = coef(x)
    pair = _pair(label_texts(estimates.names), which)
    if t is None and x.test_df < np.inf:
        t = np.sqrt(2 * qf(checked_level(level), 2, x.test_df))
    return _of_covariances(vcov(x), None, estimates.values[pair], level, t, which, npoints)


@ellipse.register(Matrix)
@ellipse.register(np.ndarray)
@ellipse.register(float)
def _of_covariances(
    x: Matrix | np.ndarray | float,
    scale: VectorLike | None = None,
    centre: VectorLike = (0, 0),
    level: float = 0.95,
    t: NumberLike | None = None,
    which: VectorLike = (1, 2),
    npoints: int = 100,
) -> Matrix:
    """The outline of a normal contour with these covariances, or this one correlation.

    scale : vector, optional
        Two standard deviations, if `x` has only correlations.
    """
    given = numeric_matrix([[1, x], [x, 1]] if isinstance(x, float) else x, "x")
    if given.shape[0] != given.shape[1]:
        raise RError("'x' must be a square matrix of covariances or correlations")
    labels = given.dimnames[0]
    names = [""] * len(given) if labels is None else label_texts(labels)
    pair = _pair(names, which)
    block = given.values[np.ix_(pair, pair)]
    spreads = np.sqrt(block.diagonal()) if scale is None else doubles(scale, "scale")
    correlation = block[0, 1] / (spreads.prod() if scale is None else 1)
    if not abs(correlation) <= 1 + 1e-12 or len(spreads) != 2:
        raise RError("an ellipse needs two standard deviations, and a correlation from -1 to 1")
    radius = np.sqrt(qchisq(checked_level(level), 2)) if t is None else number(t, "t")
    angles = np.linspace(0, 2 * np.pi, count(npoints, "npoints"))[:, None]
    lags = np.arccos(np.clip(correlation, -1, 1)) / 2 * np.array([1, -1])
    outline = radius * spreads * np.cos(angles + lags) + doubles(centre, "centre")
    return Matrix(outline, "double", [None, ["x", "y"] if labels is None else labels[pair]])


def _pair(names: list[str], which: VectorLike) -> list[int]:
    pair = list(chosen_positions(names, which, "variable"))
    if len(pair) != 2:
        raise RError(f"'which' must choose two variables, not {len(pair)}")
    return pair
