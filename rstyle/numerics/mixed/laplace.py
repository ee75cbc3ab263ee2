"""The generalised linear mixed model, by Laplace's approximation.

The conditional modes come from penalised iteratively reweighted least squares (PIRLS). R stops
that at a loose tolerance, with the determinant still at the weights of the last step, and this
shows in the third digit of a standard error. So the same rule is kept here. It makes the deviance
jump where the number of steps changes, so that number is held fixed during each search.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rstyle.numerics.mixed.estimate import CrossProducts, Estimate, PenalisedFit, orthogonalised
from rstyle.numerics.mixed.newton import Minimum, derivatives, minimise
from rstyle.numerics.mixed.precision import Pattern, Precision
from rstyle.numerics.regression.links import Link
from rstyle.numerics.regression.variances import Variance

_MOST_STEPS, _MOST_HALVINGS = 100, 10
_ROUNDING = 1e-12


class Modes(NamedTuple):
    """Where PIRLS stopped. `weights` and `log_det` are those that its last step used."""

    beta: np.ndarray
    u: np.ndarray
    eta: np.ndarray
    penalised: float
    log_det: float
    weights: np.ndarray
    steps: int

    @property
    def deviance(self) -> float:
        """Laplace's approximation, less the saturated model's deviance."""
        return self.penalised + self.log_det


ModesAt = Callable[[np.ndarray, int | None], Modes]
"""The modes at a point of a search, after some steps or else as many as the tolerance needs."""


class LaplaceProblem:
    """A response, with its link and variance, and both designs.

    `estimate` leaves its first stage's predictor in `start`, where every later PIRLS begins.
    """

    start: np.ndarray

    def __init__(
        self,
        pattern: Pattern,
        x: np.ndarray,
        y: np.ndarray,
        weights: np.ndarray,
        offset: np.ndarray,
        link: Link,
        variance: Variance,
        tolerance: float,
    ) -> None:
        self.pattern, self.y, self.weights, self.offset = pattern, y, weights, offset
        self.link, self.variance, self.tolerance = link, variance, tolerance
        self.x, self.r = orthogonalised(x)

    def modes(
        self, template: np.ndarray, fixed: np.ndarray | None, eta: np.ndarray, steps: int | None
    ) -> Modes:
        """PIRLS from `eta`: for `u` given the `fixed` part of the predictor, or for `beta` too."""
        design, last = self.pattern.design, None
        mu, slope = self.link.back(eta)
        for step in range(1, (steps or _MOST_STEPS) + 1):
            weights = self.weights * slope * slope / self.variance.of(mu)
            beta, u, log_det = self._step(template, fixed, eta + (self.y - mu) / slope, weights)
            for _ in range(_MOST_HALVINGS):
                eta = design.z @ design.times(template, u)
                eta += self.offset + self.x @ beta if fixed is None else fixed
                mu, slope = self.link.back(eta)
                penalised = self.variance.total_deviance(self.y, mu, self.weights) + u @ u
                if last is None or penalised <= last.penalised * (1 + _ROUNDING):
                    break
                beta, u = (beta + last.beta) / 2, (u + last.u) / 2
            change = np.inf if last is None else abs(last.penalised - penalised)
            last = Modes(beta, u, eta, penalised, log_det, weights, step)
            if np.isnan(penalised) or (steps is None and change < self.tolerance * penalised):
                break
        assert last is not None
        return last

    def _step(
        self, template: np.ndarray, fixed: np.ndarray | None, z: np.ndarray, weights: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, float]:
        """`beta`, `u` and the log determinant, from the working response `z`."""
        design = self.pattern.design
        if fixed is None:
            fit = self._joint_fit(template, z, weights)
            return *fit.solution(), fit.log_det
        precision = Precision(self.pattern, design.cross_products(weights), template)
        right = design.times(template.T, design.zt @ (weights * (z - fixed)))
        return np.empty(0), precision.solve(right), precision.log_det

    def _joint_fit(self, template: np.ndarray, z: np.ndarray, weights: np.ndarray) -> PenalisedFit:
        xy = np.column_stack([self.x, z - self.offset])
        products = CrossProducts.of(self.pattern.design, xy, weights)
        products.xx[-1, -1] *= 2  # The sum of squares is not needed, and must not round to zero.
        return PenalisedFit(self.pattern, products, template)

    def estimate(self, eta: np.ndarray, *, laplace: bool) -> Estimate:
        """First `beta` is found along with the modes. For `laplace`, it then joins the search."""
        design = self.pattern.design
        with np.errstate(all="ignore"):
            eta = self.modes(design.template(design.start), None, eta, None).eta
            found, modes = search(
                lambda point, steps: self.modes(design.template(point), None, eta, steps),
                design.start,
            )
            point, self.start = np.concatenate([found.point, modes.beta]), modes.eta
            if laplace:
                found, modes = search(self.modes_at, point)
                point = found.point
            spreads, beta = np.split(point, [len(design.start)])
            template = design.template(design.settled(spreads))
            rx = self._joint_fit(template, modes.eta, modes.weights).rx
        return Estimate(
            template=template,
            beta=np.linalg.solve(self.r, beta),
            u=modes.u,
            eta=modes.eta,
            sigma=1.0,
            deviance=float(modes.deviance),
            rx=rx @ self.r,
            weights=modes.weights,
            converged=found.converged,
        )

    def modes_at(self, point: np.ndarray, steps: int | None) -> Modes:
        """At a point that has the template's parameters, and then the coefficients of `x`."""
        count = len(point) - len(self.r)
        fixed = self.offset + self.x @ point[count:]
        return self.modes(self.pattern.design.template(point[:count]), fixed, self.start, steps)

    def covariance(self, estimate: Estimate) -> np.ndarray | None:
        """Of `beta`, allowing for the estimated template; None unless the Hessian is positive."""
        spreads = self.pattern.design.point(estimate.template)
        point, count = np.concatenate([spreads, self.r @ estimate.beta]), len(spreads)
        with np.errstate(all="ignore"):
            modes = self.modes_at(point, None)
            _, hessian = derivatives(
                lambda near: self.modes_at(near, modes.steps).deviance,
                point,
                modes.deviance,
                central=True,
            )
        if not np.isfinite(hessian).all() or np.linalg.eigvalsh(hessian)[0] <= 0:
            return None
        back = np.linalg.inv(self.r)
        return 2 * back @ np.linalg.inv(hessian)[count:, count:] @ back.T


def search(modes_at: ModesAt, start: np.ndarray) -> tuple[Minimum, Modes]:
    """The least deviance, with as many steps of PIRLS as the tolerance asks for there."""
    found, tried = Minimum(start, np.nan, False), []
    while (steps := modes_at(found.point, None).steps) not in tried:
        tried.append(steps)
        found = minimise(lambda point: modes_at(point, tried[-1]).deviance, found.point)
    return found, modes_at(found.point, tried[-1])
