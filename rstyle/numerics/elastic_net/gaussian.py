"""Penalised least squares, from the columns' cross products or from the rows."""

from threading import Event

import numpy as np

from rstyle.numerics.elastic_net.descent import GAIN, RESIDUAL, SHIFT, WEIGHT, descend, measure_weak
from rstyle.numerics.elastic_net.problem import Problem, Settings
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
        self._quadratic = self.new_quadratic(renews_curvature=False, moves_intercept=False)
        if products is None:
            self._quadratic.weights[:], self._quadratic.residuals[:] = self.weights, residuals
            self._quadratic.totals[[RESIDUAL, WEIGHT]] = residuals.sum(), 1.0
            self._measure_weak(residuals)
        else:
            self._use_products(products, y_centre)

    def _use_products(self, products: np.ndarray, y_centre: float) -> None:
        means = np.append(products[-2, :-2], products[-2, -1])
        gaps = means - np.append(self.x.centres, y_centre - self.problem.y_origin)
        scales = np.append(self.x.scales, self.y_scale)
        moments = np.delete(np.delete(products, -2, 0), -2, 1)
        gram = (moments - np.outer(means, means) + np.outer(gaps, gaps)) / np.outer(scales, scales)
        self.gradient[:] = gram[-1, :-1]
        self._quadratic = self._quadratic._replace(
            gram=gram[:-1, :-1].copy(), gradient=self.gradient
        )
        self.make_strong(self.is_usable)

    def solve(self, lasso: float, ridge: float) -> None:
        """Once a full sweep has fallen short, every later lambda starts on the entered columns."""
        quadratic, is_full = self._quadratic, self._starts_full
        while True:
            sweeps, has_converged, is_full = descend.compiled(
                *(self.x, quadratic, self.penalty, self.candidates, self.beta[0]),
                *(lasso, ridge, self.threshold, is_full, self.allowance()),
            )
            self.count(sweeps)
            self._starts_full &= has_converged and sweeps == 1
            if has_converged and not (self.has_weak and self._admits_more(lasso)):
                return

    def _admits_more(self, lasso: float) -> bool:
        quadratic = self._quadratic
        moved = quadratic.change + quadratic.totals[SHIFT]
        self._measure_weak(quadratic.residuals - self.weights * moved)
        return self.admit(lasso)

    def _measure_weak(self, residuals: np.ndarray) -> None:
        measure_weak.compiled(self.x, self.candidates.is_weak, residuals[None], self.gradient)

    def dev_ratio(self) -> float:
        return self._quadratic.totals[GAIN]

    def has_levelled(self, ratios: list[float]) -> bool:
        return ratios[-1] - ratios[-2] < self.control.fdev * ratios[-1]
