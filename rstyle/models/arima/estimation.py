"""The search for an ARIMA model's coefficients, which takes R's steps.

The search stops short of the maximum, and so the printed digits depend on its path.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rstyle.errors import RError
from rstyle.numerics.regression.least_squares import least_squares
from rstyle.numerics.time_series.arima import Arima, Orders
from rstyle.numerics.time_series.arma import (
    from_unbounded,
    is_stationary,
    made_invertible,
    to_unbounded,
)
from rstyle.objects import Vector
from rstyle.optimisation import optim, optimHess

Objective = Callable[[np.ndarray], float]

_STEP = 1e-3
_STANDARD_ERRORS_IN_A_UNIT = 10


class Estimate(NamedTuple):
    """Every coefficient, the inverse Hessian in the free ones, and optim's code."""

    coefficients: np.ndarray
    spread: np.ndarray
    code: int


@dataclass(frozen=True)
class Search:
    """`optim` over the parameters that are `free`, each in its own `scale`."""

    free: np.ndarray
    scale: np.ndarray
    method: str
    control: dict[str, object]

    def minimum(self, objective: Objective, start: np.ndarray) -> tuple[np.ndarray, int]:
        """The best parameters, and optim's code."""
        best, function = start.copy(), self._of_free(objective, start)
        if not np.isfinite(objective(start)):
            raise RError("the likelihood is not finite at the start: is 'x' constant or too short?")
        found = optim(start[self.free], function, method=self.method, control=self._control)
        best[self.free] = found["par"].values
        return best, found["convergence"]

    def spread(self, objective: Objective, at: np.ndarray) -> np.ndarray:
        """The inverse of the Hessian."""
        hessian = optimHess(at[self.free], self._of_free(objective, at), control=self._control)
        try:
            return np.linalg.inv(hessian.values)
        except np.linalg.LinAlgError:
            raise RError("the Hessian is singular: fit a model with fewer coefficients") from None

    @property
    def _control(self) -> dict[str, object]:
        return {"parscale": self.scale[self.free]} | self.control

    def _of_free(self, objective: Objective, fixed: np.ndarray) -> Callable[..., float]:
        parameters = fixed.copy()

        def function(trial: Vector) -> float:
            parameters[self.free] = trial.values
            return objective(parameters)

        return function


def starting_values(model: Arima) -> tuple[np.ndarray, np.ndarray]:
    """White noise about the least-squares fit to the differences, and a scale for each value."""
    start, scale = np.zeros(model.orders.size), np.ones(model.orders.size)
    if not (width := model.regressors.shape[1]):
        return start, scale
    y, x = model.differences
    complete = ~np.isnan(y + x.sum(axis=1))
    fit = least_squares(x[complete], y[complete]) if complete.sum() > width else None
    if fit is None or fit.solution.rank < width:
        raise RError(
            "the columns of 'xreg' must be fewer than the observations and independent, with the "
            "intercept or after differencing"
        )
    variance = fit.residuals @ fit.residuals / (complete.sum() - width)
    if not variance:
        raise RError("'x' is constant, or 'xreg' fits it exactly")
    errors = np.sqrt(variance * fit.solution.unscaled_covariance.diagonal())
    return np.append(start, fit.coefficients), np.append(scale, _STANDARD_ERRORS_IN_A_UNIT * errors)


def by_least_squares(model: Arima, start: np.ndarray, search: Search, skipped: int) -> Estimate:
    """Minimise the conditional sum of squares."""
    objective = _conditional_objective(model, skipped)
    best, code = search.minimum(objective, start)
    return Estimate(best, search.spread(objective, best), code)


def improved_start(model: Arima, start: np.ndarray, search: Search, skipped: int) -> np.ndarray:
    """The conditional estimate, if it is found, as a start for the exact one."""
    best, code = search.minimum(_conditional_objective(model, skipped), start)
    require_stationary(start if code else best, model.orders, ' from CSS; try method="ML"')
    return start if code else best


def by_likelihood(model: Arima, start: np.ndarray, search: Search, transform: bool) -> Estimate:
    """Maximise the likelihood; with `transform`, over stationary and invertible models."""

    def objective(parameters: np.ndarray) -> float:
        return model.exact_objective(parameters, transform)

    if not transform:
        best, code = search.minimum(objective, start)
        return Estimate(best, search.spread(objective, best), code)
    autoregressive = model.orders.parts()[::2]
    averaging = [part for part in model.orders.parts()[1::2] if search.free[part].all()]
    start = _changed(_changed(start, autoregressive, to_unbounded), averaging, made_invertible)
    best, code = search.minimum(objective, start)
    best = _changed(best, averaging, made_invertible)
    coefficients = _changed(best, autoregressive, from_unbounded)
    slopes = np.eye(len(best))
    for part in autoregressive:
        for i in range(part.start, part.stop):
            moved = from_unbounded(best[part] + _STEP * slopes[i, part])
            slopes[i, part] = (moved - coefficients[part]) / _STEP
    slopes = slopes[np.ix_(search.free, search.free)]
    return Estimate(coefficients, slopes.T @ search.spread(objective, best) @ slopes, code)


def require_stationary(parameters: np.ndarray, orders: Orders, source: str) -> None:
    """Refuse a start at which there is no exact likelihood."""
    for kind, part in zip(("AR", "seasonal AR"), orders.parts()[::2]):
        if not is_stationary(parameters[part]):
            raise RError(f"non-stationary {kind} part{source}")


def _conditional_objective(model: Arima, skipped: int) -> Objective:
    return lambda parameters: model.conditional(parameters, skipped).objective


def _changed(
    parameters: np.ndarray, parts: list[slice], change: Callable[[np.ndarray], np.ndarray]
) -> np.ndarray:
    changed = parameters.copy()
    for part in parts:
        changed[part] = change(parameters[part])
    return changed
