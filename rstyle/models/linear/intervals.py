"""Confidence intervals for coefficients: by t for `lm`, and by profile likelihood for `glm`."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rstyle.errors import RError
from rstyle.format.numbers import format_numbers, number_label
from rstyle.format.rounding import round_decimals
from rstyle.generics import coef, confint, vcov
from rstyle.models.linear.generalised_fit import GlmFit
from rstyle.models.linear.linear_fit import LinearFit
from rstyle.models.linear.selection import positions
from rstyle.models.linear.tails import critical_value
from rstyle.numerics.interpolation import cubic_spline
from rstyle.numerics.progress import with_progress
from rstyle.numerics.regression.blocks import ColumnSubset, by_rows
from rstyle.objects import Matrix, Vector
from rstyle.objects.labels import label_texts

_STEPS_TO_REACH = 5
_MOST_STEPS = 9
_SLACK = 1e-3


def confint_default(object: Any, parm: Any = None, level: float = 0.95) -> Matrix:
    """Wald intervals: each estimate, give or take a normal quantile of standard errors.

    >>> confint_default(glm("am ~ wt", binomial, data("mtcars")), "wt")
           2.5 %    97.5 %
    wt -6.839293 -1.208647
    """
    return wald_intervals(flat_coefficients(object), vcov(object), parm, level, np.inf)


@confint.register
def _linear(object: LinearFit, parm: Any = None, level: float = 0.95) -> Matrix:
    return wald_intervals(coef(object), vcov(object), parm, level, object.df_residual)


def flat_coefficients(fit: Any) -> Vector:
    """A fit's coefficients in the order of `vcov`, even if they form a matrix."""
    estimates = coef(fit)
    if isinstance(estimates, Matrix):
        return estimates.flat().with_names(vcov(fit).dimnames[0])
    return estimates


def wald_intervals(
    estimates: Vector, covariance: Matrix, parm: Any, level: float, df: float
) -> Matrix:
    """Intervals by t, or by z if `df` is infinite."""
    names = label_texts(estimates.names)
    chosen = positions(names, parm, "coefficient")
    reach = critical_value(level, df) * np.sqrt(covariance.values.diagonal())
    limits = np.array([estimates.values - reach, estimates.values + reach]).T
    percents = [f"{text.strip()} %" for text in format_numbers(_percents(level), 3, scipen=99)]
    return Matrix(limits[chosen], "double", [[names[i] for i in chosen], percents])


def _percents(level: float) -> np.ndarray:
    tail = (1 - level) / 2
    return 100 * np.array([tail, 1 - tail])


@confint.register
def _profiled(object: GlmFit, parm: Any = None, level: float = 0.95) -> Any:
    names = object.spec.names
    chosen = positions(label_texts(names), parm, "coefficient")
    cutoff = critical_value(level, np.inf)
    df = np.inf if object.has_unit_dispersion else len(object.mu) - len(names)
    reach = critical_value(1 - (1 - level) / 4, df)
    limits = np.full((len(chosen), 2), np.nan)
    for row, column in enumerate(with_progress(chosen, "profiles", len(chosen))):
        if column in object.solution.kept and object.dispersion > 0:
            limits[row] = _crossings(object, column, reach, cutoff)
    percents = [f"{number_label(percent)} %" for percent in round_decimals(_percents(level), 1)]
    if len(chosen) == 1:
        return Vector(limits[0], "double", percents)
    return Matrix(limits, "double", [names[chosen], percents])


def _crossings(fit: GlmFit, column: int, reach: float, cutoff: float) -> np.ndarray:
    """Where the profile passes the cutoff on each side, or NA if it does not within reach."""
    sides = [point for sign in (-1, 1) for point in _profile(fit, column, sign, reach)]
    values, roots = np.array(sorted([(fit.beta[column], 0.0), *sides])).T
    grid = np.linspace(values[0], values[-1], 3 * len(values))
    curve = cubic_spline(values, roots, grid)
    order = np.argsort(curve)
    return np.interp([-cutoff, cutoff], curve[order], grid[order], left=np.nan, right=np.nan)


def _profile(fit: GlmFit, column: int, sign: int, reach: float) -> Iterator[tuple[float, float]]:
    """Hold a coefficient ever further away; give it with the signed root of the lost fit."""
    spec, solution = fit.spec, fit.solution
    others = ColumnSubset(spec.x, solution.kept[solution.kept != column])
    held = by_rows(lambda block: block[:, column].copy(), spec.x)
    error = np.linalg.norm(solution.to_basis[column]) * np.sqrt(fit.dispersion)
    eta = fit.eta
    for step in range(1, _MOST_STEPS + 1):
        value = fit.beta[column] + sign * step * error * reach / _STEPS_TO_REACH
        offset = held * value + (0.0 if spec.frame.offset is None else spec.frame.offset)
        estimate = fit.fitter.run(eta=eta, x=others, offset=offset)
        lost = (estimate.deviance - fit.deviance) / fit.dispersion
        if lost < -_SLACK:
            raise RError("profiling has found a better solution, so original fit had not converged")
        root, eta = np.sqrt(max(lost, 0.0)), estimate.eta
        yield value, sign * root
        if root >= reach:
            return
