"""Penalised logistic, Poisson and multinomial regression, by reweighted least squares."""

from abc import abstractmethod
from threading import Event

import numpy as np

from rstyle.numerics.elastic_net.descent import SHIFT, WEIGHT, Quadratic
from rstyle.numerics.elastic_net.problem import Problem, Settings, by_rows
from rstyle.numerics.elastic_net.solver import DegenerateError, Solver

_INTERCEPT_TOLERANCE, _MOST_INTERCEPT_STEPS = 1e-7, 1000
_LARGEST_EXPONENT = np.log(np.finfo(float).max / 10)


class Reweighted(Solver):
    """Each linear predictor in turn minimises a quadratic approximation to the likelihood."""

    means: np.ndarray
    _quadratics: dict[int, Quadratic]

    def __init__(
        self,
        problem: Problem,
        settings: Settings,
        weights: np.ndarray,
        abandoned: Event,
        noise: np.ndarray,
    ) -> None:
        super().__init__(problem, settings, weights, abandoned)
        self.standardise(*problem.moments(self.weights), noise)
        if settings.bounds_curvature:
            self.curvature /= 4
        self.y = problem.y
        self.beta[:, -1] = self.null_intercepts()
        self.eta = problem.offset + self.beta[:, -1:]
        self.start_means()
        self._saturated = self.saturated_likelihood()
        self._null = self._saturated - self.likelihood()
        self.null_deviance = 2 * self.total_weight * self._null
        self.threshold = self.control.thresh * self._null
        self._measure_weak()

    @abstractmethod
    def null_intercepts(self) -> np.ndarray:
        """The intercepts of the model that has nothing else but the offset."""

    @abstractmethod
    def renew_means(self, row: int) -> None:
        """Set `means` after a change in one row of `eta`, and forget the quadratics."""

    def start_means(self) -> None:
        """Set `means` for the null model."""
        self.renew_means(0)

    @abstractmethod
    def variances(self, means: np.ndarray) -> np.ndarray:
        """The variance function."""

    @abstractmethod
    def likelihood(self) -> float:
        """The mean log-likelihood, up to a constant."""

    @abstractmethod
    def saturated_likelihood(self) -> float:
        """The same, where the means equal the responses."""

    def identify(self) -> None:
        """Choose among coefficients that give the same means."""

    def _quadratic(self, row: int) -> Quadratic:
        if row not in self._quadratics:
            means = self.means[row]
            self._quadratics[row] = by_rows(
                self.weights * self.variances(means),
                self.weights * (self.y[row] - means),
                np.empty_like(self.gradient),
                self.curvature.copy(),
                not self.settings.bounds_curvature,
                self.settings.intercept,
            )
        return self._quadratics[row]

    def _measure_weak(self) -> None:
        self.measure_weak([self._quadratic(row) for row in range(len(self.y))])

    def solve(self, lasso: float, ridge: float) -> None:
        while True:
            moved = [self._step(row, lasso, ridge) for row in range(len(self.y))]
            self.identify()
            self.is_saturated = all(each is None for each in moved)
            if self.is_saturated:
                return
            if not any(moved):
                self._measure_weak()
                if not self.admit(lasso):
                    return

    def _step(self, row: int, lasso: float, ridge: float) -> bool | None:
        """Whether one Newton step moved far; None if the fit is so exact that none can be made."""
        quadratic, before = self._quadratic(row), self.beta[row].copy()
        if quadratic.totals[WEIGHT] <= self.control.pmin:
            return None
        self.descend(quadratic, row, lasso, ridge)
        self.eta[row] += quadratic.change
        self.eta[row] += quadratic.totals[SHIFT]
        self.renew_means(row)
        # With one predictor the intercept's step is weighed at the new means.
        weighed = self._quadratic(row) if len(self.y) == 1 else quadratic
        steps = (self.beta[row] - before) ** 2
        largest = max((quadratic.curvature * steps[:-1]).max(), weighed.totals[WEIGHT] * steps[-1])
        return bool(largest >= self.threshold)

    def dev_ratio(self) -> float:
        return 1 - (self._saturated - self.likelihood()) / self._null

    def has_levelled(self, ratios: list[float]) -> bool:
        return ratios[-1] - ratios[-2] < self.control.fdev


class _Classes(Reweighted):
    """What the binomial and the multinomial share."""

    def variances(self, means: np.ndarray) -> np.ndarray:
        return means * (1 - means)

    def _shares(self) -> np.ndarray:
        shares = self.y @ self.weights
        if shares.min() <= self.control.pmin or shares.max() >= 1 - self.control.pmin:
            raise DegenerateError("a class has no observations, or no weight")
        return shares

    def _logit_intercept(self, share: float, offset: np.ndarray) -> float:
        """The constant at which the mean probability is `share`, by Newton's method."""
        intercept = np.log(share / (1 - share)) - self.weights @ offset
        for _ in range(_MOST_INTERCEPT_STEPS):
            means = logistic(offset + intercept)
            step = (share - self.weights @ means) / (self.weights @ self.variances(means))
            intercept += np.clip(step, -1, 1)
            if abs(step) < _INTERCEPT_TOLERANCE:
                break
        return intercept


class Binomial(_Classes):
    """`y` is the proportion of the second class."""

    def null_intercepts(self) -> np.ndarray:
        (share,) = self._shares()
        offset = self.problem.offset[0]
        return np.array([self._logit_intercept(share, offset) if self.settings.intercept else 0.0])

    def renew_means(self, row: int) -> None:
        self.means, self._quadratics = logistic(self.eta), {}
        is_certain = np.abs(self.eta) > np.log(1 / self.control.pmin - 1)
        if is_certain.any():
            self.means[is_certain] = self.eta[is_certain] > 0

    def likelihood(self) -> float:
        y, means = self.y[0], self.means[0].clip(self.control.pmin, 1 - self.control.pmin)
        return self.weights @ (y * np.log(means) + (1 - y) * np.log(1 - means))

    def saturated_likelihood(self) -> float:
        return self.weights @ (x_log_x(self.y[0]) + x_log_x(1 - self.y[0]))


class Poisson(Reweighted):
    """`y` is a count."""

    def null_intercepts(self) -> np.ndarray:
        mean = self.y @ self.weights
        if not mean[0] > 0:
            raise DegenerateError("every count is zero")
        exposure = np.exp(self.problem.offset) @ self.weights
        return np.log(mean / exposure) * self.settings.intercept

    def renew_means(self, row: int) -> None:
        self.means, self._quadratics = np.exp(np.minimum(self.eta, _LARGEST_EXPONENT)), {}

    def variances(self, means: np.ndarray) -> np.ndarray:
        return means

    def likelihood(self) -> float:
        return self.weights @ (self.y[0] * self.eta[0] - self.means[0])

    def saturated_likelihood(self) -> float:
        return self.weights @ (x_log_x(self.y[0]) - self.y[0])

    def has_levelled(self, ratios: list[float]) -> bool:
        earlier = ratios[-int(min(self.control.mnlam, len(ratios)))]
        return ratios[-1] - earlier < 10 * self.control.fdev * ratios[-1]


class Multinomial(_Classes):
    """`y` has a row of proportions for each class, and each class has coefficients of its own."""

    def null_intercepts(self) -> np.ndarray:
        shares, offset = self._shares(), self.problem.offset
        intercepts = np.log(shares) * self.settings.intercept
        for _ in range(_MOST_INTERCEPT_STEPS if self.settings.intercept and offset.any() else 0):
            before = intercepts.copy()
            for row, share in enumerate(shares):
                others = np.delete(offset + intercepts[:, None], row, axis=0)
                contrast = offset[row] - np.logaddexp.reduce(others)
                intercepts[row] = self._logit_intercept(share, contrast)
            if np.abs(intercepts - before).max() < _INTERCEPT_TOLERANCE:
                break
        return intercepts - intercepts.mean()

    def start_means(self) -> None:
        self._odds = np.exp(self.eta.clip(-self.control.exmx, self.control.exmx))
        self.renew_means(0)

    def renew_means(self, row: int) -> None:
        """The class's odds against the rest are kept within `pmin` of certainty."""
        pmin, largest = self.control.pmin, self.control.exmx
        least, rest = pmin / (1 - pmin), np.delete(self._odds, row, axis=0).sum(axis=0)
        odds = np.exp(self.eta[row].clip(-largest, largest))
        self._odds[row] = odds.clip(rest * least, rest / least)
        self.means, self._quadratics = self._odds / (rest + self._odds[row]), {}
        self.means[self.means < pmin * (1 + pmin)] = 0.0
        self.means[self.means > (1 - pmin) ** 2] = 1.0

    def likelihood(self) -> float:
        return (self.y * np.log(self._odds / self._odds.sum(axis=0))).sum(axis=0) @ self.weights

    def saturated_likelihood(self) -> float:
        return x_log_x(self.y).sum(axis=0) @ self.weights

    def identify(self) -> None:
        """Shift each column's coefficients together to where their penalty is least."""
        entered = self.candidates.entered[: self.candidates.count[0]]
        factors, lower, upper = (each[entered] for each in self.penalty)
        beta = self.beta[:, entered]
        shifts = _least_penalty_shifts(beta, self.settings.alpha)
        shifts = shifts.clip(beta.max(axis=0) - upper, beta.min(axis=0) - lower)
        self.beta[:, entered] -= np.where(factors > 0, shifts, beta.mean(axis=0))
        self.beta[:, -1] -= self.beta[:, -1].mean()
        common = self.eta.mean(axis=0)
        self.eta -= common
        self._odds *= np.exp(-common)


def _least_penalty_shifts(beta: np.ndarray, alpha: float) -> np.ndarray:
    """For each column, the t that minimises the elastic-net penalty of `beta - t`."""
    classes, ordered = len(beta), np.sort(beta, axis=0)
    if alpha == 1:
        return (ordered[classes // 2] + ordered[(classes - 1) // 2]) / 2
    # With k values below t, the penalty is stationary at the k-th of these, which fall as k grows.
    pulls = alpha / (1 - alpha) * (1 - 2 * np.arange(classes + 1) / classes)
    stationary = beta.mean(axis=0) + pulls[:, None]
    return np.maximum(np.minimum(stationary[:-1], ordered).max(axis=0), stationary[-1])


def logistic(eta: np.ndarray) -> np.ndarray:
    """The inverse of the logit."""
    return 1 / (1 + np.exp(np.minimum(-eta, _LARGEST_EXPONENT)))


def softmax(eta: np.ndarray) -> np.ndarray:
    """Probabilities from linear predictors, with the classes along the first axis."""
    odds = np.exp(eta - eta.max(axis=0))
    return odds / odds.sum(axis=0)


def x_log_x(x: np.ndarray) -> np.ndarray:
    """x log x, which is 0 at 0."""
    return x * np.log(np.where(x > 0, x, 1.0))


def inverse_link(family: str, eta: np.ndarray) -> np.ndarray:
    """The means for linear predictors, which lie along the first axis."""
    if family == "gaussian":
        return eta
    with np.errstate(over="ignore"):
        return {"binomial": logistic, "poisson": np.exp, "multinomial": softmax}[family](eta)
