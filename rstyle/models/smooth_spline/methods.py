"""The printout, predictions and residuals of a smoothing spline."""

import numpy as np

from rstyle.base.arguments import count, doubles
from rstyle.errors import match_arg
from rstyle.format.numbers import format_number
from rstyle.generics import fitted, plot, predict, residuals
from rstyle.models.diagnostics import hatvalues
from rstyle.models.smooth_spline.result import SplineFit
from rstyle.objects import RList, Vector, report
from rstyle.typing import NumberLike, VectorLike


@report.register
def _report(x: SplineFit, digits: int | None = None) -> str:
    def shown(value: float) -> str:
        return format_number(float(value), digits)

    steps = f" ({x.search.evaluations} iterations)" if x.search else ""
    lines = [
        f"Call:\n{x.call}\n",
        f"Smoothing Parameter  spar= {shown(x.spar)}  lambda= {shown(x.lambda_)}{steps}",
        f"Equivalent Degrees of Freedom (Df): {shown(x.df)}",
        f"Penalized Criterion ({'RSS' if x.no_weights else 'weighted RSS'}): {shown(x.pen_crit)}",
    ]
    if x.settings.cv is not None:
        lines.append(f"{'PRESS(l.o.o. CV)' if x.settings.cv else 'GCV'}: {shown(x.cv_crit)}")
    return "\n".join(lines)


@predict.register
def _predict(object: SplineFit, x: VectorLike | None = None, deriv: NumberLike = 0) -> RList:
    """A list of `x` and the spline's `y` there. Beyond the data it goes on in straight lines.

    x : vector, optional
        By default, the distinct values that it was fitted to.
    deriv : int
        The order of a derivative to give instead.
    """
    order = count(deriv, "deriv")
    if x is None and not order:
        return RList({"x": object.x, "y": object.y})
    at = (object.pooled.x if x is None else doubles(x)).copy()
    return RList({"x": Vector(at), "y": Vector(object.curve.at(at, order))})


@fitted.register
def _fitted(object: SplineFit) -> Vector:
    return Vector(object.row_heights)


@residuals.register
def _residuals(object: SplineFit, type: str = "working") -> Vector:
    """The response less the fit.

    type : {"working", "response", "deviance", "pearson", "partial"}
        Deviance and Pearson residuals are multiplied by the roots of the weights.
    """
    kind = match_arg(type, ["working", "response", "deviance", "pearson", "partial"], "type")
    errors = object.pooled.row_y - object.row_heights
    is_weighted = kind in ("deviance", "pearson")
    return Vector(errors * np.sqrt(object.pooled.row_weights) if is_weighted else errors)


@hatvalues.register
def _hatvalues(model: SplineFit) -> Vector:
    return Vector(model.smoother.leverages[model.pooled.ties.groups])


@plot.register
def _plot(x: SplineFit, **pars: object) -> None:
    """The fitted value at each distinct x."""
    plot(x.x, x.y, **{"xlab": "x", "ylab": "y"} | pars)
