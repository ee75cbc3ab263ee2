"""The two objectives of an ARIMA fit: the exact likelihood, and the conditional sum of squares.

Parameters come in R's order: AR, MA, seasonal AR, seasonal MA, and then the regression's.

statsmodels' ARIMA does not give R's fit: the airline model of USAccDeaths gets an `ma1` of -0.392
for R's -0.430. It also takes 16 ms for an ARMA(1, 1) of 48 values, where R takes 2.
"""

import math
import sys
from typing import NamedTuple

import numpy as np

from rstyle.numerics.compiled import Kernel, jitable
from rstyle.numerics.time_series.arma import from_unbounded, with_season
from rstyle.numerics.time_series.kalman import (
    StateSpace,
    kalman_filter,
    state_space,
)

_COMPILE_SECONDS = 6


class Orders(NamedTuple):
    """R's `arma`."""

    ar: int
    ma: int
    sar: int
    sma: int
    period: int
    differences: int
    seasonal_differences: int

    @property
    def size(self) -> int:
        """The number of AR and MA coefficients."""
        return sum(self[:4])

    def parts(self) -> list[slice]:
        """Where the AR, MA, seasonal AR and seasonal MA coefficients lie."""
        return [slice(sum(self[:i]), sum(self[: i + 1])) for i in range(4)]

    def lags(self) -> list[int]:
        """The lag of each differencing."""
        return [1] * self.differences + [self.period] * self.seasonal_differences

    def delta(self) -> np.ndarray:
        """The weights of the past values in a value whose difference is zero."""
        weights = np.zeros(0)
        for lag in self.lags():
            weights = with_season(weights, np.ones(1), lag, -1.0)
        return weights

    def differenced(self, x: np.ndarray) -> np.ndarray:
        for lag in self.lags():
            x = x[lag:] - x[:-lag]
        return x


class Innovations(NamedTuple):
    """`objective` is minus the log-likelihood of an observation, less a constant."""

    objective: float
    squares: float
    used: int
    residuals: np.ndarray


class Arima:
    """A regression of `x` on `regressors`, whose errors are an ARIMA process."""

    def __init__(self, x: np.ndarray, regressors: np.ndarray, orders: Orders, kappa: float) -> None:
        self.x, self.regressors, self.orders = x, regressors, orders
        self.delta, self._kappa, self._counts = orders.delta(), kappa, np.array(orders)
        self.differences = orders.differenced(x), orders.differenced(self.regressors)
        self._order = 1 + max(orders[:2]) + orders.period * max(orders[2:4])

    def exact(self, parameters: np.ndarray) -> tuple[Innovations, StateSpace]:
        """The Kalman filter's account of the series, and its state after the last value."""
        y, model = self._process(parameters, is_unbounded=False)
        found = kalman_filter(y, model)
        with np.errstate(invalid="ignore"):
            residuals = (y - found.predictions) / np.sqrt(found.variances)
        return Innovations(_objective(*found[2:]), found.squares, found.used, residuals), model

    def exact_objective(self, parameters: np.ndarray, is_unbounded: bool) -> float:
        """If `is_unbounded`, the AR parameters are on the scale of `from_unbounded`."""
        try:
            return _objective(*kalman_filter(*self._process(parameters, is_unbounded))[2:])
        except np.linalg.LinAlgError:  # A unit root leaves no stationary distribution.
            return sys.float_info.max

    def conditional(self, parameters: np.ndarray, skipped: int) -> Innovations:
        """The errors after the first `skipped` observations, if those had none."""
        run = _conditional.sized(len(self.x) * self._order)
        y, first = _errors(parameters, *self.differences), skipped - len(self.delta)
        squares, used, residuals = run(parameters, self._counts, y, first)
        return Innovations(_objective(squares, 0, used), squares, used, residuals)

    def _process(self, parameters: np.ndarray, is_unbounded: bool) -> tuple[np.ndarray, StateSpace]:
        run = _first_state.sized(10 * self._order**2, _COMPILE_SECONDS)
        arrays = run(parameters, self._counts, self.delta, self._kappa, is_unbounded)
        return _errors(parameters, self.x, self.regressors), StateSpace(*arrays)


def forecasts(model: StateSpace, steps: int) -> tuple[np.ndarray, np.ndarray]:
    """The means and variances of the next values, which to the filter are missing ones."""
    ahead = model._replace(mean=model.mean.copy(), covariance=model.covariance.copy())
    return kalman_filter(np.full(steps, np.nan), ahead)[:2]


def _objective(squares: float, logs: float, used: int) -> float:
    if not (used and squares > 0):
        return -math.inf if used and squares == 0 else math.nan
    return (math.log(squares / used) + logs / used) / 2


def _errors(parameters: np.ndarray, x: np.ndarray, regressors: np.ndarray) -> np.ndarray:
    width = regressors.shape[1]
    return x - regressors.dot(parameters[-width:]) if width else x


@Kernel
def _first_state(
    parameters: np.ndarray, counts: np.ndarray, delta: np.ndarray, kappa: float, is_unbounded: bool
) -> tuple[np.ndarray, ...]:
    phi, theta = _polynomials(parameters, counts, is_unbounded)
    return state_space(phi, theta, delta, kappa)[:]  # numba returns a plain tuple faster.


@Kernel
def _conditional(
    parameters: np.ndarray, counts: np.ndarray, y: np.ndarray, first: int
) -> tuple[float, int, np.ndarray]:
    phi, theta = _polynomials(parameters, counts, False)
    residuals, squares, used = np.zeros(len(y)), 0.0, 0
    for t in range(first, len(y)):
        error = y[t]
        for j in range(len(phi)):
            error -= phi[j] * y[t - j - 1]
        for j in range(min(t - first, len(theta))):
            error -= theta[j] * residuals[t - j - 1]
        residuals[t] = error
        if not np.isnan(error):
            squares, used = squares + error * error, used + 1
    return squares, used, residuals


@jitable
def _polynomials(
    parameters: np.ndarray, counts: np.ndarray, is_unbounded: bool
) -> tuple[np.ndarray, np.ndarray]:
    plain, period = counts[0] + counts[1], counts[4]
    ar, ma = parameters[: counts[0]], parameters[counts[0] : plain]
    sar, sma = parameters[plain:][: counts[2]], parameters[plain + counts[2] :][: counts[3]]
    if is_unbounded:
        ar, sar = from_unbounded(ar), from_unbounded(sar)
    return with_season(ar, sar, period, -1.0), with_season(ma, sma, period, 1.0)
