"""Penalised least squares, from the columns' cross products or from the rows."""

from threading import Event

import numpy as np

from rstyle.numerics.elastic_net.descent import GAIN
from rstyle.numerics.elastic_net.problem import Problem, Settings, by_rows
from rstyle.numerics.elastic_net.solver import DegenerateError, Solver


class Gaussian(Solver):
    """One quadratic serves the whole path. The response is standardised, and lambda with it.

    `products` are the problem's `cross_products` over the rows in use, or None to work by rows.
    """

    def __init__(
        self,
        problem: Problem,
        settings: Settings,
        weights: np.ndarray,
        abandoned: Event,
        products: np.ndarray | None,
        noise: np.ndarray,
    ) -> None:
        super().__init__(problem, settings, weights, abandoned)
        y = problem.y[0] - problem.offset[0]
        used = y[weights > 0]
        if used.min() == used.max() and (settings.intercept or not used[0]):
            raise DegenerateError("y is constant, so gaussian glmnet cannot standardise it")
        y_mean = self.weights @ y
        y_centre = y_mean if settings.intercept else 0.0
        self.y_scale = np.sqrt(self.weights @ (y - y_centre) ** 2)
        self.null_deviance = self.total_weight * self.y_scale**2
        self.threshold = self.control.thresh
        self.beta[0, -1] = y_centre / self.y_scale
        self._starts_full = True
        residuals = self.weights * (y - y_centre) / self.y_scale
        if products is None:
            self.standardise(*problem.moments(self.weights), noise)
        else:
            products = products / self.total_weight
            self.standardise(products[-2, :-2], products.diagonal()[:-2], noise)
        self._quadratic = by_rows(self.weights, residuals, self.gradient, self.curvature, False)
        if products is None:
            self.measure_weak([self._quadratic])
        else:
            self._use_products(products, y_centre)

    def _use_products(self, products: np.ndarray, y_centre: float) -> None:
        means = np.append(products[-2, :-2], products[-2, -1])
        gaps = means - np.append(self.x.centres, y_centre)
        scales = np.append(self.x.scales, self.y_scale)
        moments = np.delete(np.delete(products, -2, 0), -2, 1)
        gram = (moments - np.outer(means, means) + np.outer(gaps, gaps)) / np.outer(scales, scales)
        self.gradient[:] = gram[-1, :-1]
        self._quadratic = self._quadratic._replace(gram=gram[:-1, :-1].copy())
        self.candidates.is_strong[:] = self.is_usable

    def solve(self, lasso: float, ridge: float) -> None:
        """Once a full sweep has fallen short, every later lambda starts on the entered columns."""
        is_full = self._starts_full
        while True:
            before = self.sweeps
            self.descend(self._quadratic, 0, lasso, ridge, is_full)
            self._starts_full &= self.sweeps == before + 1
            if len(self._quadratic.gram):
                return
            self.measure_weak([self._quadratic])
            if not self.admit(lasso):
                return
            is_full = True

    def dev_ratio(self) -> float:
        return self._quadratic.totals[GAIN]

    def has_levelled(self, ratios: list[float]) -> bool:
        return ratios[-1] - ratios[-2] < self.control.fdev * ratios[-1]
