"""How a penalised fit changes with the logarithms of its smoothing parameters.

See Wood (2011), JRSS B 73, 3-36, section 3. The work is done in coordinates in which the penalised
information is the identity, so that no inverse appears.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from rstyle.numerics.penalised.regression import PenalisedFit, PenalisedRegression


class Expansion(NamedTuple):
    """A value with its first two derivatives."""

    value: float
    gradient: np.ndarray
    hessian: np.ndarray


class Derivatives:
    """The parts from which the criteria are made. Arrays have a leading axis for the penalties."""

    def __init__(self, model: PenalisedRegression, fit: PenalisedFit) -> None:
        self._fit, self._is_linear = fit, model.is_linear
        roots = [np.sqrt(sp) * root for sp, root in zip(fit.sp, model.roots)]
        whitened = [root @ fit.root for root in roots]
        self._penalties = np.array([each.T @ each for each in whitened])
        self._total_penalty = self._penalties.sum(axis=0)
        self._roughness = np.array([np.square(root @ fit.beta).sum() for root in roots])
        self.moves = -np.array([each.T @ (root @ fit.beta) for each, root in zip(whitened, roots)])
        """The derivatives of the coefficients."""
        self.information = self._penalties
        """The derivatives of the penalised information."""
        if not self._is_linear:
            self._x = model.x @ fit.root
            self._eta_moves = self.moves @ self._x.T
            self._slopes, self._bends = _weight_derivatives(model, model.predictor(fit.beta))
            reweighted = [(self._x.T * each) @ self._x for each in self._slopes * self._eta_moves]
            self.information = self._penalties + reweighted

    def deviance(self) -> Expansion:
        pull, moves = self.moves.sum(axis=0), self.moves
        hessian = moves @ (moves - moves @ self._total_penalty).T + self._second_moves @ pull
        return Expansion(self._fit.deviance, 2 * moves @ pull, 2 * hessian)

    def penalised_deviance(self) -> Expansion:
        hessian = np.diag(self._roughness) - 2 * self.moves @ self.moves.T
        return Expansion(self._fit.penalised_deviance, self._roughness, hessian)

    def log_det(self) -> Expansion:
        """That of the penalised information."""
        first = self.information
        hessian = self._second_traces(np.eye(len(self._total_penalty))) - _traces(first, first)
        return Expansion(self._fit.log_det, np.einsum("jaa->j", first), hessian)

    def edf(self) -> Expansion:
        """The trace of the influence matrix."""
        first, total = self.information, self._total_penalty
        own, mixed = np.einsum("jaa->j", self._penalties), _traces(first, self._penalties)
        hessian = self._second_traces(total) - 2 * _traces(first, first @ total)
        hessian += mixed + mixed.T - np.diag(own)
        return Expansion(len(total) - own.sum(), mixed.sum(axis=1) - own, hessian)

    @cached_property
    def _second_moves(self) -> np.ndarray:
        through_information = (self.information @ self.moves.T).transpose(2, 0, 1)
        through_penalty = (self._penalties @ self.moves.T).transpose(0, 2, 1)
        own = np.eye(len(self.moves))[:, :, None] * self.moves
        return own - through_information - through_penalty

    def _second_traces(self, matrix: np.ndarray) -> np.ndarray:
        """The trace of `matrix` times each second derivative of the penalised information."""
        traces = np.diag(np.einsum("jab,ab->j", self._penalties, matrix))
        if self._is_linear:
            return traces
        leverages = np.einsum("ia,ia->i", self._x @ matrix, self._x)
        bent = (self._eta_moves * (leverages * self._bends)) @ self._eta_moves.T
        return traces + bent + self._second_moves @ ((leverages * self._slopes) @ self._x)


def _traces(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The trace of the product of each of the symmetric `first` with each of `second`."""
    return first.reshape(len(first), -1) @ second.reshape(len(second), -1).T


def _weight_derivatives(
    model: PenalisedRegression, eta: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The first two derivatives of the working weights by the linear predictor."""
    mu, variance = model.problem.link.back(eta)
    weights = model.prior * variance
    if model.problem.link.name == "log":
        return weights, weights
    return weights * (1 - 2 * mu), weights * (1 - 6 * variance)
