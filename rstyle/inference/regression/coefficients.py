"""Views of a fit's coefficients from car and lmtest, with any covariance matrix."""

import numpy as np

from rstyle.base.arguments import number, string
from rstyle.errors import RError
from rstyle.format.settings import settings
from rstyle.format.statistics import statistics_lines
from rstyle.formulas.evaluation import evaluate
from rstyle.generics import coef, confint
from rstyle.graphics.labels import as_texts
from rstyle.inference.regression.wald import CovarianceLike, Estimates, white_covariance
from rstyle.models.core import Fit
from rstyle.models.core.confint import wald_intervals
from rstyle.models.diagnostics import coeftest
from rstyle.models.nls.derivative import derivative
from rstyle.objects import Frame, Matrix, Vector, report
from rstyle.objects.labels import as_labels, label_texts
from rstyle.syntax.deparser import deparse
from rstyle.syntax.parser import parse
from rstyle.typing import MatrixLike, VectorLike


def hccm(model: Fit, type: str = "hc3") -> MatrixLike | None:
    """car's name for `vcovHC`, with the types "hc0" to "hc4".

    >>> round(hccm(lm("dist ~ speed", data("cars"))).r[2, 2], 2)
    0.18
    """
    return white_covariance(model, type)


def coefci(
    x: Fit,
    parm: VectorLike | None = None,
    level: float = 0.95,
    vcov_: CovarianceLike | None = None,
    df: float | None = None,
    **options: object,
) -> Matrix:
    """Wald intervals to go with `coeftest`, whose other arguments it takes.

    >>> round(coefci(lm("dist ~ speed", data("cars")), "speed", vcov_=vcovHC), 2)
          2.5 % 97.5 %
    speed  3.07   4.79
    """
    return confint(coeftest(x, vcov_, df, **options), parm, level)


def Confint(object: Fit, *, level: float = 0.95) -> Matrix:
    """The coefficients beside their `confint`, as in car.

    >>> round(Confint(lm("dist ~ speed", data("cars"))), 2)
                Estimate  2.5 % 97.5 %
    (Intercept)   -17.58 -31.17  -3.99
    speed           3.93   3.10   4.77
    """
    estimates, limits = coef(object), confint(object, level=level)
    if not isinstance(estimates, Vector):
        raise RError("Confint() needs a fit with one vector of coefficients; use confint()")
    percents = limits.dimnames[1] if isinstance(limits, Matrix) else limits.names
    table = np.column_stack([estimates.values, limits.values.reshape(-1, 2)])
    return Matrix(table, "double", [estimates.names, ["Estimate", *label_texts(percents)]])


class DeltaMethod(Frame):
    """An estimate, its standard error and its interval."""

    r_class = ("deltaMethod", "data.frame")


def deltaMethod(
    object: Fit,
    g_: str,
    vcov_: CovarianceLike | None = None,
    parameterNames: VectorLike | None = None,
    *,
    level: float = 0.95,
) -> DeltaMethod:
    """A function of the coefficients, with its standard error by the delta method, as in car.

    Parameters
    ----------
    object : fit
        Any fit that has `coef` and `vcov`.
    g_ : str
        R's text for the function, in which "(Intercept)" or "Intercept" is the intercept.
    vcov_ : matrix or function, optional
        The coefficients' covariance.
    parameterNames : vector, optional
        Other names for the coefficients, in their order.
    level : float
        That of the normal interval.

    Returns
    -------
    Frame

    Examples
    --------
    >>> deltaMethod(lm("mpg ~ wt + qsec", data("mtcars")), "wt/qsec")
            Estimate      SE   2.5 %  97.5 %
    wt/qsec  -5.4326  1.7187 -8.8013 -2.0639
    """
    estimates, text = Estimates.of(object, vcov_), string(g_, "g_")
    text = deparse(node := parse(text.replace("(Intercept)", "Intercept")))
    names = [name.replace("(Intercept)", "Intercept") for name in estimates.names]
    names = names if parameterNames is None else as_texts(parameterNames)
    if len(names) != len(estimates.names):
        raise RError(f"'parameterNames' must name all {len(estimates.names)} coefficients")
    values = dict(zip(names, estimates.values.tolist()))
    parts = [node, *(derivative(node, name) for name in names)]
    value, *slopes = (number(evaluate(part, extra=values), "g_") for part in parts)
    variance = np.atleast_2d(slopes @ estimates.covariance @ np.array(slopes))
    limits = wald_intervals(
        Vector(np.array([value]), names=[text]), Matrix(variance), None, level, np.inf
    )
    row = {"Estimate": value, "SE": np.sqrt(variance.item())}
    row |= dict(zip(label_texts(limits.dimnames[1]), limits.values[0]))
    return DeltaMethod(
        Frame.of({k: Vector(np.array([v])) for k, v in row.items()}, as_labels([text]))
    )


@report.register
def _report(x: DeltaMethod, digits: int | None = None) -> str:
    rows, columns = label_texts(x.index), label_texts(x.columns)
    digits = max(3, settings.digits - 2) if digits is None else digits
    return "\n".join(
        statistics_lines(x.to_numpy(float), rows, columns, digits, estimates=[0, 1, 2], tests=[3])
    )
