"""Sweeps of coordinate descent over a penalised quadratic.

glmnet stops well short of the optimum, so its answer depends on the order of these updates.
Columns are never rewritten: their centres and scales are applied to the sums taken over them.
"""

from typing import Any, ClassVar, NamedTuple, ParamSpec, TypeVar

import numpy as np

from rstyle.numerics.compiled import InPlaceKernel, VectorisedKernel, jitable

P = ParamSpec("P")
T = TypeVar("T")


class SweepKernel(VectorisedKernel[P, T], InPlaceKernel[P, T]):
    """Both, since a short column takes less time to sum than its tuple's arrays do to count."""

    _options: ClassVar[dict[str, Any]] = VectorisedKernel._options | InPlaceKernel._options


class Columns(NamedTuple):
    """A matrix by columns, and the standardisation to apply. `rows` is empty if it is dense."""

    values: np.ndarray
    rows: np.ndarray
    starts: np.ndarray
    centres: np.ndarray
    scales: np.ndarray


class Penalty(NamedTuple):
    """Each standardised coefficient's share of the penalty, and its limits."""

    factors: np.ndarray
    lower: np.ndarray
    upper: np.ndarray


class Quadratic(NamedTuple):
    """A weighted least-squares problem, given by rows or else by the cross products in `gram`.

    `residuals` are weighted, and stay as they were at the start. Since then the linear predictor
    has moved by `change` plus `totals[SHIFT]`.
    """

    weights: np.ndarray
    residuals: np.ndarray
    change: np.ndarray
    gram: np.ndarray
    gradient: np.ndarray
    curvature: np.ndarray
    totals: np.ndarray
    renews_curvature: bool
    moves_intercept: bool


SHIFT, RESIDUAL, WEIGHT, GAIN = range(4)
"""Places in `Quadratic.totals`. The gain is the fall in the sum of squares."""


class Candidates(NamedTuple):
    """A full sweep visits the strong columns. The weak ones may yet become strong.

    `entered` lists those that have ever had a coefficient, in order of entry, and `count[0]` says
    how many there are.
    """

    is_weak: np.ndarray
    is_strong: np.ndarray
    has_entered: np.ndarray
    entered: np.ndarray
    count: np.ndarray


@jitable
def sweep(
    x: Columns,
    quadratic: Quadratic,
    penalty: Penalty,
    candidates: Candidates,
    beta: np.ndarray,
    lasso: float,
    ridge: float,
    threshold: float,
    is_full: bool,
    most_sweeps: int,
) -> tuple[int, bool, bool]:
    """Update `beta`, whose last element is the intercept, until a full sweep changes little.

    After any other full sweep come sweeps of the entered columns, until those change little.
    Returns the number of sweeps, whether they converged, and whether the next would be full.
    """
    totals, count = quadratic.totals, candidates.count
    sweeps, has_converged = 0, False
    owing, owed = 0, 0.0  # `change` still lacks this multiple of this column.
    while sweeps < most_sweeps and not has_converged:
        largest = weighted_sum = 0.0
        for place in range(len(beta) - 1 if is_full else count[0]):
            j = place if is_full else candidates.entered[place]
            if not candidates.is_strong[j]:
                continue
            if not len(quadratic.gram):
                weighted_sum = _measure(x, quadratic, j, owing, owed)
                owed = 0.0
            gradient, curvature = quadratic.gradient[j], quadratic.curvature[j]
            pull = gradient + curvature * beta[j]
            excess = abs(pull) - lasso * penalty.factors[j]
            new = 0.0
            if excess > 0:
                new = np.copysign(excess, pull) / (curvature + ridge * penalty.factors[j])
                new = max(penalty.lower[j], min(penalty.upper[j], new))
            if new == beta[j]:
                continue
            step = new - beta[j]
            beta[j] = new
            if not candidates.has_entered[j]:
                candidates.has_entered[j] = True
                candidates.entered[count[0]] = j
                count[0] += 1
            largest = max(largest, curvature * step * step)
            totals[GAIN] += step * (2 * gradient - step * curvature)
            if len(quadratic.gram):
                _subtract(quadratic.gradient, quadratic.gram[j], step)
            else:
                owing, owed = j, step / x.scales[j]
                totals[SHIFT] -= owed * x.centres[j]
                totals[RESIDUAL] -= step * weighted_sum
        if quadratic.moves_intercept:
            step = totals[RESIDUAL] / totals[WEIGHT]
            beta[-1] += step
            totals[SHIFT] += step
            totals[RESIDUAL] = 0.0
            largest = max(largest, totals[WEIGHT] * step * step)
        sweeps += 1
        has_converged, is_full = is_full and largest < threshold, largest < threshold
    if owed:
        _measure(x, quadratic, owing, owing, owed)
    return sweeps, has_converged, is_full


descend = SweepKernel(sweep)


@jitable
def _measure(x: Columns, quadratic: Quadratic, j: int, owing: int, owed: float) -> float:
    """Renew a column's gradient and curvature, after adding `owed` times `owing` to the change.

    The sums would leave the processor waiting, so that addition comes almost free in their loop.
    Returns the weighted sum of the standardised column.
    """
    own, other = slice(x.starts[j], x.starts[j + 1]), slice(x.starts[owing], x.starts[owing + 1])
    column, earlier = x.values[own], x.values[other]
    weights, residuals, change = quadratic.weights, quadratic.residuals, quadratic.change
    product = total = squares = 0.0
    if len(x.rows):
        if owed:
            for place, i in enumerate(x.rows[other]):
                change[i] += owed * earlier[place]
        for place, i in enumerate(x.rows[own]):
            product += column[place] * (residuals[i] - weights[i] * change[i])
            total += weights[i] * column[place]
            squares += weights[i] * column[place] * column[place]
    else:
        for i in range(len(column)):
            change[i] += owed * earlier[i]
            product += column[i] * (residuals[i] - weights[i] * change[i])
            total += weights[i] * column[i]
            squares += weights[i] * column[i] * column[i]
    centre, scale, totals = x.centres[j], x.scales[j], quadratic.totals
    quadratic.gradient[j] = (product - totals[SHIFT] * total - centre * totals[RESIDUAL]) / scale
    if quadratic.renews_curvature:
        quadratic.curvature[j] = (
            squares - centre * (2 * total - centre * totals[WEIGHT])
        ) / scale**2
    return (total - centre * totals[WEIGHT]) / scale


@jitable
def weak_gradient(
    x: Columns, is_weak: np.ndarray, residuals: np.ndarray, gradient: np.ndarray
) -> None:
    """Renew the size of each weak column's gradient: its largest over the classes.

    `residuals` are weighted, with a row for each linear predictor.
    """
    for row in range(len(residuals)):
        own, total = residuals[row], 0.0
        for i in range(len(own)):
            total += own[i]
        for j in range(len(is_weak)):
            if is_weak[j]:
                size = abs(_product(x, j, own) - total * x.centres[j]) / x.scales[j]
                gradient[j] = max(gradient[j], size) if row else size


measure_weak = SweepKernel(weak_gradient)


@jitable
def _product(x: Columns, j: int, other: np.ndarray) -> float:
    column, total = x.values[x.starts[j] : x.starts[j + 1]], 0.0
    if len(x.rows):
        for place, i in enumerate(x.rows[x.starts[j] : x.starts[j + 1]]):
            total += column[place] * other[i]
    else:
        for i in range(len(column)):
            total += column[i] * other[i]
    return total


@jitable
def _subtract(total: np.ndarray, part: np.ndarray, times: float) -> None:
    for k in range(len(total)):
        total[k] -= times * part[k]
