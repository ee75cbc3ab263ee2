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
    """A full sweep visits the columns listed in `strong`. The weak ones may yet become strong.

    `entered` lists those that have ever had a coefficient, in order of entry, and `entries[0]` says
    how many there are.
    """

    is_weak: np.ndarray
    strong: np.ndarray
    has_entered: np.ndarray
    entered: np.ndarray
    entries: np.ndarray


class Debt(NamedTuple):
    """The multiples of two columns that `Quadratic.change` still lacks."""

    column: int
    times: float
    other: int
    other_times: float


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
    totals, by_rows = quadratic.totals, not len(quadratic.gram)
    together = 1 if len(x.rows) else 2
    sweeps, has_converged, debt = 0, False, Debt(0, 0.0, 0, 0.0)
    while sweeps < most_sweeps and not has_converged:
        largest = first_sum = second_sum = overlap = 0.0
        visits = candidates.strong if is_full else candidates.entered[: candidates.entries[0]]
        for place in range(0, len(visits), together):
            j, k = visits[place], visits[min(place + together, len(visits)) - 1]
            if by_rows:
                first_sum, second_sum, overlap = _measure(x, quadratic, j, k, debt)
            first, second = _update(quadratic, penalty, candidates, beta, j, lasso, ridge), 0.0
            if k != j:
                quadratic.gradient[k] -= first * overlap
                second = _update(quadratic, penalty, candidates, beta, k, lasso, ridge)
            if by_rows:
                debt = Debt(j, first / x.scales[j], k, second / x.scales[k])
                totals[SHIFT] -= debt.times * x.centres[j] + debt.other_times * x.centres[k]
                totals[RESIDUAL] -= first * first_sum + second * second_sum
            largest = max(largest, quadratic.curvature[j] * first * first)
            largest = max(largest, quadratic.curvature[k] * second * second)
        if quadratic.moves_intercept:
            step = totals[RESIDUAL] / totals[WEIGHT]
            beta[-1] += step
            totals[SHIFT] += step
            totals[RESIDUAL] = 0.0
            largest = max(largest, totals[WEIGHT] * step * step)
        sweeps += 1
        has_converged, is_full = is_full and largest < threshold, largest < threshold
    if debt.times or debt.other_times:
        _measure(x, quadratic, debt.column, debt.other, debt)
    return sweeps, has_converged, is_full


descend = SweepKernel(sweep)


@jitable
def _update(
    quadratic: Quadratic,
    penalty: Penalty,
    candidates: Candidates,
    beta: np.ndarray,
    j: int,
    lasso: float,
    ridge: float,
) -> float:
    """Move one coefficient to its best value, and give the step."""
    gradient, curvature = quadratic.gradient[j], quadratic.curvature[j]
    pull = gradient + curvature * beta[j]
    excess = abs(pull) - lasso * penalty.factors[j]
    new = 0.0
    if excess > 0:
        new = np.copysign(excess, pull) / (curvature + ridge * penalty.factors[j])
        new = max(penalty.lower[j], min(penalty.upper[j], new))
    if new == beta[j]:
        return 0.0
    step = new - beta[j]
    beta[j] = new
    if not candidates.has_entered[j]:
        candidates.has_entered[j] = True
        candidates.entered[candidates.entries[0]] = j
        candidates.entries[0] += 1
    quadratic.totals[GAIN] += step * (2 * gradient - step * curvature)
    if len(quadratic.gram):
        _subtract(quadratic.gradient, quadratic.gram[j], step)
    return step


@jitable
def _measure(
    x: Columns, quadratic: Quadratic, j: int, k: int, debt: Debt
) -> tuple[float, float, float]:
    """Pay the `debt`, and renew the gradient and curvature of two columns, which may be the same.

    The loop is bound by reading memory, so a second column and the debt come almost free.
    Returns the weighted sum of each standardised column, and of their product.
    """
    weights, residuals, change = quadratic.weights, quadratic.residuals, quadratic.change
    u, v = x.values[_cells(x, j)], x.values[_cells(x, k)]
    owed, other_owed = x.values[_cells(x, debt.column)], x.values[_cells(x, debt.other)]
    u_product = u_total = u_squares = v_product = v_total = v_squares = cross = 0.0
    if len(x.rows):  # Sparse columns go one at a time.
        if debt.times:
            for place, i in enumerate(x.rows[_cells(x, debt.column)]):
                change[i] += debt.times * owed[place]
        for place, i in enumerate(x.rows[_cells(x, j)]):
            u_product += u[place] * (residuals[i] - weights[i] * change[i])
            u_total += weights[i] * u[place]
            u_squares += weights[i] * u[place] * u[place]
        return _renew(x, quadratic, j, u_product, u_total, u_squares), 0.0, 0.0
    for i in range(len(u)):
        change[i] += debt.times * owed[i] + debt.other_times * other_owed[i]
        residual = residuals[i] - weights[i] * change[i]
        weighted_u, weighted_v = weights[i] * u[i], weights[i] * v[i]
        u_product, v_product = u_product + u[i] * residual, v_product + v[i] * residual
        u_total, v_total = u_total + weighted_u, v_total + weighted_v
        u_squares, v_squares = u_squares + weighted_u * u[i], v_squares + weighted_v * v[i]
        cross += weighted_u * v[i]
    u_sum = _renew(x, quadratic, j, u_product, u_total, u_squares)
    v_sum = _renew(x, quadratic, k, v_product, v_total, v_squares)
    overlap = ((cross - x.centres[j] * v_total) / x.scales[j] - x.centres[k] * u_sum) / x.scales[k]
    return u_sum, v_sum, overlap


@jitable
def _renew(
    x: Columns, quadratic: Quadratic, j: int, product: float, total: float, squares: float
) -> float:
    """Standardise a column's sums, as its gradient and curvature; give its weighted sum."""
    centre, scale, totals = x.centres[j], x.scales[j], quadratic.totals
    quadratic.gradient[j] = (product - totals[SHIFT] * total - centre * totals[RESIDUAL]) / scale
    if quadratic.renews_curvature:
        quadratic.curvature[j] = (
            squares - centre * (2 * total - centre * totals[WEIGHT])
        ) / scale**2
    return (total - centre * totals[WEIGHT]) / scale


@jitable
def _cells(x: Columns, j: int) -> slice:
    return slice(x.starts[j], x.starts[j + 1])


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
    column, total = x.values[_cells(x, j)], 0.0
    if len(x.rows):
        for place, i in enumerate(x.rows[_cells(x, j)]):
            total += column[place] * other[i]
    else:
        for i in range(len(column)):
            total += column[i] * other[i]
    return total


@jitable
def _subtract(total: np.ndarray, part: np.ndarray, times: float) -> None:
    for k in range(len(total)):
        total[k] -= times * part[k]
