"""Intervals and covariances of regression quantiles: Koenker (2005), Quantile Regression, ch. 3."""

import math
import sys

import numpy as np
import scipy

from rstyle.numerics.quantile_regression.simplex import Simplex, Stretch

_NEGLIGIBLE = math.sqrt(sys.float_info.epsilon)


def rank_intervals(best: Simplex, alpha: float) -> tuple[np.ndarray, bool]:
    """For each coefficient, the values that a rank test does not reject; and if ties were met."""
    x = best.x[: best.rows]
    cutoff = scipy.special.stdtrit(x.shape[0] - x.shape[1], 1 - alpha / 2)
    spreads = np.sqrt(best.tau * (1 - best.tau) / _inverse_gram(x).diagonal())
    limits, ties = zip(
        *(
            _rank_limit(best, column, sign, cutoff * spread)
            for column, spread in enumerate(spreads)
            for sign in (-1, 1)
        )
    )
    return np.reshape(limits, (-1, 2)), any(ties)


def _rank_limit(best: Simplex, column: int, sign: int, cutoff: float) -> tuple[float, bool]:
    """The score is the loss's slope. The limit lies along the last stretch that is not rejected."""
    last = Stretch(best.coefficients[column], 0.0, False)
    for stretch in best.path(column, sign):
        if stretch.slope > cutoff:
            share = (cutoff - last.slope) / (stretch.slope - last.slope)
            return last.start + share * (stretch.start - last.start), stretch.is_tied
        last = stretch
    return sign * sys.float_info.max, last.is_tied


def bandwidth(tau: float, rows: int, hall_sheather: bool) -> float:
    """How far on each side of `tau` to look for the errors' density; if not theirs, Bofinger's."""
    z = scipy.special.ndtri(tau)
    density, bend = _normal_density(z), 2 * z**2 + 1
    if hall_sheather:
        return float(1.5 * (density * scipy.special.ndtri(0.975)) ** 2 / bend / rows) ** (1 / 3)
    return float(4.5 * density**4 / bend**2 / rows) ** (1 / 5)


def iid_covariance(x: np.ndarray, residuals: np.ndarray, tau: float, width: float) -> np.ndarray:
    """The sparsity is the slope of the quantiles of the residuals that are nearest to zero."""
    (rows, columns), zeros = x.shape, np.count_nonzero(np.abs(residuals) < _NEGLIGIBLE)
    ranks = np.arange(zeros, min(rows, zeros + max(columns + 1, math.ceil(rows * width)) + 1))
    nearest = np.sort(residuals[np.argsort(np.abs(residuals), kind="stable")][ranks])
    line = np.column_stack([np.ones(len(ranks)), (ranks + 1) / (rows - columns)])
    sparsity = Simplex(line, nearest, 0.5).solve().coefficients[1]
    return tau * (1 - tau) * sparsity**2 * _inverse_gram(x)


def quotient_densities(x: np.ndarray, y: np.ndarray, tau: float, width: float) -> np.ndarray:
    """Each row's density, from the gap between two planes near `tau`; 0 where they cross."""
    width = _within_bounds(tau, width)
    low, high = (Simplex(x, y, each).solve().coefficients for each in (tau - width, tau + width))
    return np.maximum(0, 2 * width / (x @ (high - low) - _NEGLIGIBLE))


def kernel_densities(residuals: np.ndarray, tau: float, width: float) -> np.ndarray:
    """Powell's estimate of each row's density."""
    width = _within_bounds(tau, width)
    scale = min(residuals.std(ddof=1), np.ptp(np.quantile(residuals, [0.25, 0.75])) / 1.34)
    reach = np.ptp(scipy.special.ndtri([tau - width, tau + width])) * scale
    return _normal_density(residuals / reach) / reach


def sandwich_covariance(x: np.ndarray, densities: np.ndarray, tau: float) -> np.ndarray:
    half = x @ _inverse_gram(x * np.sqrt(densities)[:, None])
    return tau * (1 - tau) * half.T @ half


def _within_bounds(tau: float, width: float) -> float:
    while width > min(tau, 1 - tau):
        width /= 2
    return width


def _normal_density(z: np.ndarray) -> np.ndarray:
    return np.exp(-np.square(z) / 2) / math.sqrt(2 * math.pi)


def _inverse_gram(x: np.ndarray) -> np.ndarray:
    root = np.linalg.inv(np.linalg.qr(x, mode="r"))
    return root @ root.T
