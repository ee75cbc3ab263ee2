"""The Durbin-Watson statistic, and its distribution under independent normal errors."""

import numpy as np


def durbin_watson(residuals: np.ndarray, lags: int = 1) -> np.ndarray:
    """The statistic at each lag from 1, along the last axis.

    >>> durbin_watson(np.array([1.0, -1, 1, -1]))
    array([3.])
    """
    changes = (residuals[..., lag:] - residuals[..., :-lag] for lag in range(1, lags + 1))
    return np.array([np.square(each).sum(-1) for each in changes]) / np.square(residuals).sum(-1)


def exact_tails(statistic: float, basis: np.ndarray) -> tuple[float, float]:
    """The lower and upper tails, for a design that the orthonormal `basis` spans."""
    from scipy.linalg import null_space

    steps = np.diff(null_space(basis.T), axis=0)
    weights = np.linalg.eigvalsh(steps.T @ steps) - statistic
    return _chance_negative(weights), _chance_negative(-weights)


def normal_tails(statistic: float, basis: np.ndarray) -> tuple[float, float]:
    """The same by a normal distribution with the statistic's own mean and variance."""
    from scipy.special import ndtr

    rows, df, steps = len(basis), len(basis) - basis.shape[1], np.diff(basis, axis=0)
    inner, second_steps = steps.T @ steps, np.diff(steps, axis=0, prepend=0, append=0)
    trace = 2 * (rows - 1) - inner.trace()
    trace_of_square = 6 * rows - 8 - 2 * np.square(second_steps).sum() + np.square(inner).sum()
    variance = 2 * (trace_of_square - trace**2 / df) / (df * (df + 2))
    z = (statistic - trace / df) / np.sqrt(variance)
    return float(ndtr(z)), float(ndtr(-z))


def _chance_negative(weights: np.ndarray) -> float:
    """That a weighted sum of squared normals is negative.

    Its moment generating function is inverted through the saddle point, where nothing cancels, so
    that a tiny tail keeps its digits.
    """
    from scipy.integrate import quad
    from scipy.optimize import minimize_scalar

    if weights.min() >= 0 or weights.max() <= 0:
        return float(weights.max() <= 0)
    weights = weights / -weights.min()

    def log_integrand(s: complex) -> complex:
        return -np.log1p(s * weights).sum() / 2 - np.log(s)

    saddle = minimize_scalar(log_integrand, bounds=(0, 1), method="bounded")
    area, _ = quad(
        lambda t: np.exp(log_integrand(saddle.x + 1j * t) - saddle.fun).real, 0, np.inf, limit=200
    )
    return min(float(np.exp(saddle.fun) * area / np.pi), 1.0)
