"""The criteria for smoothness, as functions of the logarithms of the free smoothing parameters.

See Wood (2017), Generalized Additive Models, section 6.2.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from rstyle.numerics.penalised.derivatives import Derivatives
from rstyle.numerics.penalised.regression import PenalisedFit, PenalisedRegression


class Trial(NamedTuple):
    """A criterion's `score` at a point, and the fit there."""

    point: np.ndarray
    score: float
    fit: PenalisedFit


class Criterion(ABC):
    """A score to minimise. The scale is estimated if the model is linear, and otherwise is 1."""

    def __init__(self, model: PenalisedRegression) -> None:
        self.model, self.rows = model, model.rows
        self.given = np.array([penalty.sp for penalty in model.penalties])
        self.free = np.flatnonzero(np.isnan(self.given))

    def at(self, point: np.ndarray, near: Trial | None = None) -> Trial:
        sp = self.given.copy()
        sp[self.free] = np.exp(point[: len(self.free)])
        fit = self.model.fit(sp, near and near.fit)
        return Trial(point, self._score(fit, point), fit)

    def start(self, sp: np.ndarray) -> np.ndarray:
        """The point that has these free smoothing parameters."""
        return np.log(sp)

    def edf(self, fit: PenalisedFit) -> float:
        shrinkage = [np.square(root @ fit.root).sum() for root in self.model.roots]
        return float(self.model.width - fit.sp @ shrinkage)

    def scale(self, fit: PenalisedFit) -> float:
        return self.mean_deviance(fit) if self.model.is_linear else 1.0

    def mean_deviance(self, fit: PenalisedFit) -> float:
        return fit.deviance / (self.rows - self.edf(fit))

    def magnitude(self, trial: Trial) -> float:
        """What a change in the score is small or large beside."""
        return abs(trial.score) + self.mean_deviance(trial.fit)

    @abstractmethod
    def derivatives(self, trial: Trial) -> tuple[np.ndarray, np.ndarray]:
        """The gradient and the Hessian."""

    @abstractmethod
    def _score(self, fit: PenalisedFit, point: np.ndarray) -> float: ...

    def _of_free(self, gradient: np.ndarray, hessian: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return gradient[self.free], hessian[self.free][:, self.free]


class GCV(Criterion):
    """Generalised cross-validation. As in R, it alone leaves rows of no weight out of its count."""

    def __init__(self, model: PenalisedRegression) -> None:
        super().__init__(model)
        self.rows = int(np.count_nonzero(model.prior))

    def _score(self, fit: PenalisedFit, point: np.ndarray) -> float:
        return self.rows * fit.deviance / (self.rows - self.edf(fit)) ** 2

    def derivatives(self, trial: Trial) -> tuple[np.ndarray, np.ndarray]:
        parts, rows = Derivatives(self.model, trial.fit), self.rows
        deviance, edf = parts.deviance(), parts.edf()
        left = rows - edf.value
        ratio, cross = deviance.value / left, np.outer(deviance.gradient, edf.gradient)
        gradient = deviance.gradient + 2 * ratio * edf.gradient
        hessian = deviance.hessian + 2 * ratio * edf.hessian
        hessian += (2 * (cross + cross.T) + 6 * ratio * np.outer(edf.gradient, edf.gradient)) / left
        return self._of_free(rows / left**2 * gradient, rows / left**2 * hessian)


class UBRE(Criterion):
    """The unbiased risk estimate, which is Mallows's Cp."""

    def _score(self, fit: PenalisedFit, point: np.ndarray) -> float:
        return (fit.deviance + 2 * self.edf(fit)) / self.rows - 1

    def derivatives(self, trial: Trial) -> tuple[np.ndarray, np.ndarray]:
        parts, rows = Derivatives(self.model, trial.fit), self.rows
        deviance, edf = parts.deviance(), parts.edf()
        gradient, hessian = deviance.gradient + 2 * edf.gradient, deviance.hessian + 2 * edf.hessian
        return self._of_free(gradient / rows, hessian / rows)


class REML(Criterion):
    """Minus the restricted log-likelihood. A linear model's point ends with the log of its scale.

    `saturated` is the log-likelihood of a perfect fit, for a family whose scale is 1.
    """

    def __init__(self, model: PenalisedRegression, saturated: float = 0.0) -> None:
        super().__init__(model)
        self._active = self.given != 0
        self._ranks = np.array([len(root) for root in model.roots]) * self._active
        unpenalised = model.width - self._ranks.sum()
        self._freedom = np.count_nonzero(model.prior) - unpenalised
        log_dets = np.array([np.log(np.square(root).sum(axis=1)).sum() for root in model.roots])
        if model.is_linear:
            saturated = np.log(model.prior[model.prior > 0] / (2 * np.pi)).sum() / 2
        self._constant = -2 * saturated - log_dets @ self._active - unpenalised * np.log(2 * np.pi)

    def start(self, sp: np.ndarray) -> np.ndarray:
        if not self.model.is_linear:
            return np.log(sp)
        y = self.model.problem.y
        return np.log([*sp, np.mean(self.model.prior * (y - y.mean()) ** 2) / 10])

    def magnitude(self, trial: Trial) -> float:
        return abs(trial.score) + abs(np.log(self.mean_deviance(trial.fit)))

    def _score(self, fit: PenalisedFit, point: np.ndarray) -> float:
        log_scale = point[-1] if self.model.is_linear else 0.0
        log_dets = fit.log_det - self._ranks[self._active] @ np.log(fit.sp[self._active])
        misfit = fit.penalised_deviance / np.exp(log_scale) + self._freedom * log_scale
        return float(misfit + log_dets + self._constant) / 2

    def derivatives(self, trial: Trial) -> tuple[np.ndarray, np.ndarray]:
        scale = np.exp(trial.point[-1]) if self.model.is_linear else 1.0
        gradient, hessian, cross = np.empty(0), np.empty((0, 0)), np.empty(0)
        if len(self.free):
            parts = Derivatives(self.model, trial.fit)
            loss, log_det = parts.penalised_deviance(), parts.log_det()
            gradient, hessian = self._of_free(
                loss.gradient / scale + log_det.gradient - self._ranks,
                loss.hessian / scale + log_det.hessian,
            )
            cross = -loss.gradient[self.free] / scale
        if self.model.is_linear:
            misfit = trial.fit.penalised_deviance / scale
            gradient = np.append(gradient, self._freedom - misfit)
            hessian = np.block([[hessian, cross[:, None]], [cross, misfit]])
        return gradient / 2, hessian / 2
