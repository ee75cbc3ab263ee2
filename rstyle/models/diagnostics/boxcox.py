"""`boxcox`: the profile likelihood of a power transformation of the response."""

from typing import Any

import numpy as np

from rstyle.base.arguments import doubles, flag, wrong_type
from rstyle.errors import RError
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.generics import plot, text
from rstyle.graphics import abline, par, segments
from rstyle.graphics.labels import LabelLike
from rstyle.graphics.page.invisible import invisible
from rstyle.models.core.p_values import critical_value
from rstyle.models.lm.lm import lm
from rstyle.models.lm.result import LinearFit
from rstyle.numerics.interpolation import cubic_spline
from rstyle.numerics.regression.blocks import by_rows
from rstyle.objects import RList, Vector
from rstyle.typing import FormulaLike, VectorLike

_SMOOTH_POINTS = 100


def boxcox(
    object: LinearFit | FormulaLike,
    lambda_: VectorLike | None = None,
    plotit: bool = True,
    interp: bool | None = None,
    *,
    xlab: LabelLike = "λ",
    ylab: LabelLike = "log-Likelihood",
    **lm_arguments: Any,
) -> RList:
    """The log-likelihood of a linear model for each power of its response, as in MASS.

    Parameters
    ----------
    object : fit or str
        A linear model with a positive response, or its formula.
    lambda_ : vector, optional
        The powers; by default from -2 to 2 in steps of 0.1.
    plotit : bool
        Whether to draw the curve, with its maximum and a 95% interval.
    interp : bool, optional
        Whether to give 100 points on a spline; by default, when a shorter curve is drawn.
    xlab, ylab : str
        The axes' labels.
    **lm_arguments
        With a formula, `data` and any other arguments of `lm`.

    Returns
    -------
    list
        The powers `x`, and the log-likelihoods `y`.

    Examples
    --------
    >>> found = boxcox("dist ~ speed", data=data("cars"), plotit=False)
    >>> round(found.x.r[which_max(found.y)], 1)
    0.4
    """
    fit = _linear_fit(object, lm_arguments)
    return _profile(fit, lambda_, plotit, interp, {"xlab": xlab, "ylab": ylab}, 0.0)


def boxCox(
    object: LinearFit | FormulaLike,
    lambda_: VectorLike | None = None,
    plotit: bool = True,
    interp: bool | None = None,
    *,
    xlab: LabelLike = "λ",
    ylab: LabelLike = "log-likelihood",
    main: LabelLike = "Profile Log-likelihood",
    **lm_arguments: Any,
) -> RList:
    """car's `boxcox`, whose log-likelihoods are in the response's units, and so less a constant.

    Parameters
    ----------
    object, lambda_, plotit, interp, xlab, ylab, **lm_arguments
        As for `boxcox`.
    main : str
        The plot's title.

    Returns
    -------
    list
        The powers `x`, and their log-likelihoods `y`.

    Examples
    --------
    >>> found = boxCox("dist ~ speed", data=data("cars"), plotit=False)
    >>> round(found.x.r[which_max(found.y)], 1)
    0.4
    """
    fit, titles = _linear_fit(object, lm_arguments), {"xlab": xlab, "ylab": ylab, "main": main}
    y = fit.observed[fit.observed > 0]
    return _profile(fit, lambda_, plotit, interp, titles, np.log(y).sum())


def _linear_fit(object: LinearFit | FormulaLike, lm_arguments: dict[str, Any]) -> LinearFit:
    fit = lm(to_formula(object), **lm_arguments) if is_formula(object) else object
    if not isinstance(fit, LinearFit):
        raise wrong_type(object, "object", "a fit from lm, or a formula")
    if lm_arguments.keys() - {"data"} and fit is object:
        raise RError(f"{', '.join(lm_arguments)} can go with a formula, but not with a fit")
    return fit


def _profile(
    fit: LinearFit,
    lambda_: VectorLike | None,
    plotit: bool,
    interp: bool | None,
    titles: dict[str, Any],
    constant: float,
) -> RList:
    powers = -2 + 0.1 * np.arange(41) if lambda_ is None else doubles(lambda_, "lambda_")
    if not len(powers) or not np.isfinite(powers).all():
        raise RError("'lambda_' must be finite numbers")
    values, plotit = _log_likelihoods(fit, powers) - constant, flag(plotit, "plotit")
    if (plotit and len(powers) < _SMOOTH_POINTS) if interp is None else interp:
        knots, first = np.unique(powers, return_index=True)
        powers = np.linspace(knots[0], knots[-1], _SMOOTH_POINTS)
        values = cubic_spline(knots, values[first], powers)
    profile = RList({"x": Vector(powers.copy()), "y": Vector(values)})
    if not plotit:
        return profile
    _draw(powers, values, titles)
    return invisible(profile)


def _log_likelihoods(fit: LinearFit, powers: np.ndarray) -> np.ndarray:
    from scipy.special import boxcox as transformed

    if fit.training.offset is not None:
        raise RError("boxcox cannot transform the response of a model with an offset")
    roots = np.sqrt(fit.training.row_weights)
    y = fit.observed[used := roots > 0]
    if y.min() <= 0:
        raise RError(f"response variable must be positive, but its least value is {y.min():g}")
    # With a geometric mean of 1, the transformation's Jacobian is 1.
    y, roots = y / np.exp(np.log(y).mean()), roots[used]
    to_basis = fit.solution.to_basis
    basis = by_rows(lambda block: block @ to_basis, fit.training.matrix)[used] * roots[:, None]
    responses = (roots * transformed(y, power) for power in powers)
    squares = [np.square(z - basis @ (z @ basis)).sum() for z in responses]
    return -len(y) / 2 * np.log(squares)


def _draw(powers: np.ndarray, values: np.ndarray, titles: dict[str, Any]) -> None:
    best, limit = values.argmax(), values.max() - critical_value(0.95, np.inf) ** 2 / 2
    ylim = min(values.min(), limit), values.max()
    plot(powers, values, type="l", ylim=ylim, **titles)
    abline(h=limit, lty=2)
    text(powers[0], limit, " 95%", adj=(0.5, -0.4))
    crossings = np.flatnonzero(np.diff(values > limit))
    slopes = np.diff(powers)[crossings] / np.diff(values)[crossings]
    ends, bottom = powers[crossings] + slopes * (limit - values[crossings]), par("usr")[2]
    if len(ends):
        segments(ends, bottom, ends, limit, lty=2)
    if 0 < best < len(powers) - 1:
        segments(powers[best], bottom, powers[best], values[best], lty=2)
