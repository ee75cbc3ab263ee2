"""The linear mixed model, by its profiled deviance or REML criterion."""

import numpy as np

from rstyle.numerics.mixed.estimate import CrossProducts, Estimate, PenalisedFit, orthogonalised
from rstyle.numerics.mixed.newton import minimise
from rstyle.numerics.mixed.precision import Pattern

# Where the groups' variance is this many times that of a group's mean error, rounding in the
# cross-products reaches the fourth digit.
_MOST_DOMINANCE = 1e9


class LinearProblem:
    """The rows are read once, so the cost of the search depends only on the numbers of levels."""

    def __init__(
        self,
        pattern: Pattern,
        x: np.ndarray,
        y: np.ndarray,
        weights: np.ndarray,
        offset: np.ndarray,
    ) -> None:
        self.pattern, self.y, self.weights, self.offset = pattern, y, weights, offset
        self.x, self.r = orthogonalised(x)
        # Only what least squares leaves of the response is squared, so its mean costs no digits.
        self.least_squares = (y - offset) @ self.x / len(y)
        xy = np.column_stack([self.x, y - offset - self.x @ self.least_squares])
        self.products = CrossProducts.of(pattern.design, xy, weights)
        self._log_weights = np.log(weights).sum()
        self._log_r = np.log(np.abs(self.r.diagonal())).sum()

    def at(self, template: np.ndarray) -> PenalisedFit:
        return PenalisedFit(self.pattern, self.products, template)

    def deviance(self, log_det: float, squares: float, variance: float, df: int) -> float:
        """Minus twice the log-likelihood, at any residual variance."""
        return log_det - self._log_weights + df * np.log(2 * np.pi * variance) + squares / variance

    def criterion(self, template: np.ndarray, reml: bool) -> float:
        """The deviance or the REML criterion, at the best `beta` and `sigma` for the template."""
        fit, df = self.at(template), self.degrees_of_freedom(reml)
        value = self.deviance(fit.log_det, fit.squares, fit.squares / df, df)
        return value + 2 * (np.log(fit.rx.diagonal()).sum() + self._log_r) if reml else value

    def degrees_of_freedom(self, reml: bool) -> int:
        return len(self.y) - reml * len(self.r)

    def estimate(self, reml: bool) -> Estimate:
        design = self.pattern.design
        found = minimise(lambda point: self.criterion(design.template(point), reml), design.start)
        template = design.template(design.settled(found.point))
        fit = self.at(template)
        change, u = fit.solution()
        beta = self.least_squares + change
        dominance = np.abs(template).max() ** 2 * self.weights.sum() / design.groupings[0].levels
        return Estimate(
            template=template,
            beta=np.linalg.solve(self.r, beta),
            u=u,
            eta=self.offset + self.x @ beta + design.z @ design.times(template, u),
            sigma=float(np.sqrt(fit.squares / self.degrees_of_freedom(reml))),
            deviance=float(self.criterion(template, reml)),
            rx=fit.rx @ self.r,
            weights=self.weights,
            converged=found.converged and dominance < _MOST_DOMINANCE,
        )
