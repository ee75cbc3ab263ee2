"""Robust regression: least squares, reweighted until large residuals have lost their pull."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rstyle.numerics.regression.least_squares import least_squares

_MAD_PER_SD = 0.6745


class MEstimate(NamedTuple):
    """`weights` are those of the last fit, and `changes` the residuals' relative change at each."""

    coefficients: np.ndarray
    residuals: np.ndarray
    weights: np.ndarray
    scale: float
    changes: list[float]
    converged: bool


def huber_weights(u: np.ndarray, k: float = 1.345) -> np.ndarray:
    return k / np.maximum(np.abs(u), k)


def m_estimate(
    x: np.ndarray,
    y: np.ndarray,
    weigh: Callable[[np.ndarray], np.ndarray] = huber_weights,
    huber_scale: float | None = None,
    maxit: int = 20,
    tolerance: float = 1e-4,
) -> MEstimate:
    """Start from least squares. The scale is the MAD, or Huber's with the constant given."""
    fit, weights, changes = least_squares(x, y), np.ones(len(y)), []
    scale = 1.4826 * np.median(np.abs(fit.residuals))
    for _ in range(maxit):
        before = fit.residuals
        if huber_scale is None:
            scale = np.median(np.abs(before)) / _MAD_PER_SD
        else:
            scale = _proposal_2(before, scale, huber_scale, len(y) - x.shape[1])
        if scale == 0:
            break
        fit = least_squares(x, y, weights := weigh(before / scale))
        changes.append(
            np.linalg.norm(fit.residuals - before) / np.fmax(1e-10, np.linalg.norm(before))
        )
        if changes[-1] <= tolerance:
            break
    converged = bool(scale == 0 or changes[-1] <= tolerance)
    return MEstimate(fit.coefficients, fit.residuals, weights, float(scale), changes, converged)


def _proposal_2(residuals: np.ndarray, scale: float, k: float, df: int) -> float:
    from scipy.special import erf

    inside = erf(k / np.sqrt(2))
    expected = inside + k * k * (1 - inside) - 2 * k * np.exp(-k * k / 2) / np.sqrt(2 * np.pi)
    return np.sqrt(np.minimum(np.square(residuals), (k * scale) ** 2).sum() / (df * expected))
