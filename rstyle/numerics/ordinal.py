"""The likelihood of a cumulative link model: P(class <= k) = F(zeta[k] - x @ beta - offset).

The search runs over `beta`, the first intercept and the logarithms of the gaps between the
intercepts, which keeps them in order.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rstyle.numerics.optimisation.bfgs import bfgs
from rstyle.numerics.optimisation.problem import Minimum, Stopping

_FAR = 100.0
_STEP = 1e-3
_LARGEST_SIZE_FOR_STEP = 100.0


class Latent(NamedTuple):
    """The distribution of the hidden error, and the link of the binary fit to start from."""

    cdf: Callable[[np.ndarray], np.ndarray]
    density: Callable[[np.ndarray], np.ndarray]
    starting_link: str


def _normal_cdf(z: np.ndarray) -> np.ndarray:
    from scipy.special import ndtr

    return ndtr(z)


def _logistic_density(z: np.ndarray) -> np.ndarray:
    odds = np.exp(-np.abs(z))
    return odds / np.square(1 + odds)


LATENT = {
    "logistic": Latent(lambda z: 1 / (1 + np.exp(-z)), _logistic_density, "logit"),
    "probit": Latent(_normal_cdf, lambda z: np.exp(-z * z / 2) / np.sqrt(2 * np.pi), "probit"),
    "loglog": Latent(lambda z: np.exp(-np.exp(-z)), lambda z: np.exp(-z - np.exp(-z)), "probit"),
    "cloglog": Latent(lambda z: -np.expm1(-np.exp(z)), lambda z: np.exp(z - np.exp(z)), "probit"),
    "cauchit": Latent(
        lambda z: 0.5 + np.arctan(z) / np.pi, lambda z: 1 / (np.pi * (1 + z * z)), "cauchit"
    ),
}


@np.errstate(over="ignore")
def class_probabilities(method: str, eta: np.ndarray, zeta: np.ndarray) -> np.ndarray:
    """A row for each linear predictor, and a column for each class."""
    return np.diff(LATENT[method].cdf(zeta - eta[:, None]), prepend=0, append=1)


class OrdinalProblem(NamedTuple):
    """`y` counts the classes from 0, and `x` has no intercept."""

    x: np.ndarray
    y: np.ndarray
    weights: np.ndarray
    offset: np.ndarray
    method: str

    def parts(self, point: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The coefficients and the intercepts at a point of the search."""
        beta, first, gaps = np.split(point, [self.x.shape[1], self.x.shape[1] + 1])
        return beta, np.cumsum(np.append(first, np.exp(gaps)))

    @staticmethod
    def point(beta: np.ndarray, zeta: np.ndarray) -> np.ndarray:
        return np.concatenate([beta, zeta[:1], np.log(np.diff(zeta))])

    @np.errstate(all="ignore")
    def minimise(self, start: np.ndarray, stopping: Stopping) -> Minimum | None:
        """Half the least deviance; None if some row is impossible at the start."""
        if not np.isfinite(value := self._objective(start)):
            return None
        return bfgs(self._objective, self._gradient, start, value, stopping)

    @np.errstate(all="ignore")
    def hessian(self, point: np.ndarray) -> np.ndarray:
        """By differences of the gradient: with R's step, unless a column is too large for it."""
        sizes = np.ones(len(point))
        sizes[: self.x.shape[1]] = np.sqrt(np.square(self.x).mean(axis=0))
        steps = _STEP / np.where(sizes > _LARGEST_SIZE_FOR_STEP, sizes, 1)
        changes = [self._gradient(point + d) - self._gradient(point - d) for d in np.diag(steps)]
        square = np.array(changes) / (2 * steps[:, None])
        return (square + square.T) / 2

    def jacobian(self, point: np.ndarray) -> np.ndarray:
        """The derivatives of the coefficients and intercepts by the point of the search."""
        width, jacobian = self.x.shape[1], np.eye(len(point))
        jacobian[width:, width:] = np.tri(len(point) - width) * np.append(
            1, np.exp(point[width + 1 :])
        )
        return jacobian

    def _bounds(self, point: np.ndarray) -> np.ndarray:
        """Each row's class as an interval of the hidden error: the upper ends, then the lower."""
        beta, zeta = self.parts(point)
        edges, eta = np.concatenate([[-np.inf], zeta, [np.inf]]), self.offset + self.x @ beta
        upper, lower = edges[self.y + 1] - eta, edges[self.y] - eta
        return np.array([np.minimum(upper, _FAR), np.maximum(lower, -_FAR)])

    def _objective(self, point: np.ndarray) -> float:
        chances = np.subtract(*LATENT[self.method].cdf(self._bounds(point)))
        return -float(self.weights @ np.log(chances)) if chances.min() > 0 else np.inf

    def _gradient(self, point: np.ndarray) -> np.ndarray:
        latent, bounds = LATENT[self.method], self._bounds(point)
        upper, lower = latent.density(bounds) * (self.weights / np.subtract(*latent.cdf(bounds)))
        classes = len(point) - self.x.shape[1] + 1
        by_zeta = np.bincount(self.y, lower, classes)[1:] - np.bincount(self.y, upper, classes)[:-1]
        return np.append((upper - lower) @ self.x, by_zeta) @ self.jacobian(point)
