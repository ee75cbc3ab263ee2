"""Maximum-likelihood factor analysis (Lawley and Maxwell, 1971), and rotations of loadings."""

import numpy as np

from rstyle.numerics.optimisation.bounded import l_bfgs_b
from rstyle.numerics.optimisation.problem import Minimum

_SCALE, _MOST_ROTATIONS = 0.01, 1000


def _spectrum(correlations: np.ndarray, uniquenesses: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    values, vectors = np.linalg.eigh(correlations / np.sqrt(np.outer(uniquenesses, uniquenesses)))
    return values[::-1], vectors[:, ::-1]


def best_loadings(correlations: np.ndarray, uniquenesses: np.ndarray, factors: int) -> np.ndarray:
    """The likeliest, given the uniquenesses."""
    values, vectors = _spectrum(correlations, uniquenesses)
    sizes = np.sqrt(np.maximum(values[:factors] - 1, 0))
    return np.sqrt(uniquenesses)[:, None] * vectors[:, :factors] * sizes


def best_uniquenesses(correlations: np.ndarray, factors: int, lower: float) -> Minimum:
    """From Joreskog's start. The search runs in hundredths, as R's does."""

    def discrepancy(point: np.ndarray) -> float:
        rest = _spectrum(correlations, point * _SCALE)[0][factors:]
        return float(np.sum(rest - np.log(rest) - 1))

    def gradient(point: np.ndarray) -> np.ndarray:
        unique = point * _SCALE
        common = np.square(best_loadings(correlations, unique, factors)).sum(axis=1)
        return _SCALE * (common + unique - 1) / unique**2

    size = len(correlations)
    start = (1 - factors / (2 * size)) / np.linalg.inv(correlations).diagonal()
    bounds = np.full(size, lower / _SCALE), np.full(size, 1 / _SCALE)
    found = l_bfgs_b(
        discrepancy, gradient, start / _SCALE, bounds, maxit=100, lmm=5, factr=1e7, pgtol=0
    )
    return found._replace(par=found.par * _SCALE)


def varimax_rotation(loadings: np.ndarray, normalise: bool = True, eps: float = 1e-5) -> np.ndarray:
    """The rotation that makes the squares in each column most unequal (Kaiser, 1958)."""
    x = loadings / np.linalg.norm(loadings, axis=1, keepdims=True) if normalise else loadings
    rotation, criterion = np.eye(x.shape[1]), 0.0
    for _ in range(_MOST_ROTATIONS):
        z = x @ rotation
        left, values, right = np.linalg.svd(x.T @ (z**3 - z * np.mean(z**2, axis=0)))
        rotation, earlier, criterion = left @ right, criterion, values.sum()
        if criterion < earlier * (1 + eps):
            break
    return rotation


def promax_rotation(loadings: np.ndarray, power: float = 4) -> np.ndarray:
    """The oblique map towards a power of the varimax loadings (Hendrickson and White, 1964)."""
    first = varimax_rotation(loadings)
    x = loadings @ first
    second = np.linalg.lstsq(x, x * np.abs(x) ** (power - 1), rcond=None)[0]
    return first @ second * np.sqrt(np.linalg.inv(second.T @ second).diagonal())
