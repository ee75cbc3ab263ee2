"""Penalised logistic, Poisson and multinomial regression, by reweighted least squares."""

from abc import abstractmethod
from threading import Event

import numpy as np

from rstyle.numerics.elastic_net.problem import Problem, Settings
from rstyle.numerics.elastic_net.reweighting import (
    BINOMIAL,
    LARGEST_EXPONENT,
    MULTINOMIAL,
    POISSON,
    SATURATED,
    UNFINISHED,
    Likelihood,
    assess,
    reweight,
)
from rstyle.numerics.elastic_net.solver import DegenerateError, Solver

_INTERCEPT_TOLERANCE, _MOST_INTERCEPT_STEPS = 1e-7, 1000
_ROUNDING = 1e-14


class Reweighted(Solver):
    """Each linear predictor in turn minimises a quadratic approximation to the likelihood."""

    family: int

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
        self.odds = inverse_link(settings.family, self.eta)
        if self.family == MULTINOMIAL:
            self.eta = np.log(self.odds)
        self._quadratic = self.new_quadratic(not settings.bounds_curvature, settings.intercept)
        self._model = Likelihood(
            *(self.family, self.y, self.weights, self.eta, self.odds, np.empty(self.y.shape)),
            *(self.control.pmin, self.control.exmx, settings.alpha),
            *(np.zeros(self.beta.shape[1]), np.zeros(len(self.y)), np.zeros(5, np.int64)),
        )
        self._saturated = self.saturated_likelihood()
        self._assess()
        self._null = self._shortfall
        if not self._null > _ROUNDING * abs(self._saturated):
            raise DegenerateError("the null model fits y exactly, so there is nothing to explain")
        self.null_deviance = 2 * self.total_weight * self._null
        self.threshold = self.control.thresh * self._null

    @abstractmethod
    def null_intercepts(self) -> np.ndarray:
        """The intercepts of the model that has nothing else but the offset."""

    @abstractmethod
    def saturated_likelihood(self) -> float:
        """The mean log-likelihood, up to a constant, where the means equal the responses."""

    def _assess(self) -> None:
        likelihood = assess.compiled(self.x, self.candidates.is_weak, self._model, self.gradient)
        self._shortfall = self._saturated - likelihood

    def solve(self, lasso: float, ridge: float) -> None:
        while True:
            sweeps, outcome = reweight.compiled(
                *(self.x, self._quadratic, self.penalty, self.candidates, self._model, self.beta),
                *(lasso, ridge, self.threshold, self.allowance()),
            )
            self.count(sweeps)
            self.is_saturated = outcome == SATURATED
            if outcome != UNFINISHED:
                self._assess()
                if self.is_saturated or not self.admit(lasso):
                    return

    def dev_ratio(self) -> float:
        return 1 - self._shortfall / self._null

    def has_levelled(self, ratios: list[float]) -> bool:
        return ratios[-1] - ratios[-2] < self.control.fdev


class _Classes(Reweighted):
    """What the binomial and the multinomial share."""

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
            step = (share - self.weights @ means) / (self.weights @ (means * (1 - means)))
            intercept += np.clip(step, -1, 1)
            if abs(step) < _INTERCEPT_TOLERANCE:
                break
        return intercept


class Binomial(_Classes):
    """`y` is the proportion of the second class."""

    family = BINOMIAL

    def null_intercepts(self) -> np.ndarray:
        (share,) = self._shares()
        offset = self.problem.offset[0]
        return np.array([self._logit_intercept(share, offset) if self.settings.intercept else 0.0])

    def saturated_likelihood(self) -> float:
        return self.weights @ (x_log_x(self.y[0]) + x_log_x(1 - self.y[0]))


class Poisson(Reweighted):
    """`y` is a count."""

    family = POISSON

    def null_intercepts(self) -> np.ndarray:
        mean = self.y @ self.weights
        if not mean[0] > 0:
            raise DegenerateError("every count is zero")
        exposure = np.exp(self.problem.offset) @ self.weights
        return np.log(mean / exposure) * self.settings.intercept

    def saturated_likelihood(self) -> float:
        return self.weights @ (x_log_x(self.y[0]) - self.y[0])

    def has_levelled(self, ratios: list[float]) -> bool:
        earlier = ratios[-int(min(self.control.mnlam, len(ratios)))]
        return ratios[-1] - earlier < 10 * self.control.fdev * ratios[-1]


class Multinomial(_Classes):
    """`y` has a row of proportions for each class, and each class has coefficients of its own."""

    family = MULTINOMIAL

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

    def saturated_likelihood(self) -> float:
        return x_log_x(self.y).sum(axis=0) @ self.weights


def logistic(eta: np.ndarray) -> np.ndarray:
    """The inverse of the logit."""
    return 1 / (1 + np.exp(np.minimum(-eta, LARGEST_EXPONENT)))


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
        if family == "poisson":
            return np.exp(eta)
        return logistic(eta) if family == "binomial" else softmax(eta)
