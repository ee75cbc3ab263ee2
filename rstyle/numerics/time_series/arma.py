"""The polynomials of an ARMA process, and the moments that they imply.

The process is x[t] = phi[0] x[t-1] + ... + e[t] + theta[0] e[t-1] + ..., with var(e) = 1.
"""

import numpy as np

from rstyle.numerics.compiled import jitable


@jitable
def with_season(plain: np.ndarray, seasonal: np.ndarray, period: int, sign: float) -> np.ndarray:
    """The coefficients of a product of two polynomials; `sign` is -1 for AR and 1 for MA."""
    product = np.zeros(len(plain) + period * len(seasonal))
    for i in range(len(plain)):
        product[i] = plain[i]
    for j in range(len(seasonal)):
        lag = (j + 1) * period
        product[lag - 1] += seasonal[j]
        for i in range(len(plain)):
            product[lag + i] += sign * plain[i] * seasonal[j]
    return product


@jitable
def from_unbounded(free: np.ndarray) -> np.ndarray:
    """The stationary autoregression whose partial autocorrelations are tanh(free): Jones (1980)."""
    phi = np.empty(len(free))
    for k in range(len(free)):
        phi[k], before = np.tanh(free[k]), phi.copy()
        for i in range(k):
            phi[i] -= phi[k] * before[k - 1 - i]
    return phi


def to_unbounded(phi: np.ndarray) -> np.ndarray:
    """The inverse of `from_unbounded`."""
    partial = phi.copy()
    for k in range(len(phi) - 1, 0, -1):
        partial[:k] = (partial[:k] + partial[k] * partial[k - 1 :: -1]) / (1 - partial[k] ** 2)
    return np.arctanh(partial)


def recursion(shocks: np.ndarray, phi: np.ndarray, past: np.ndarray) -> np.ndarray:
    """The autoregression that `shocks` drive, after the values in `past`, the latest first."""
    from scipy.signal import lfilter

    carried = np.array([phi[k:] @ past[: len(past) - k] for k in range(len(past))])
    return lfilter([1], np.append(1, -phi), shocks, zi=carried)[0] if len(phi) else shocks


def is_stationary(phi: np.ndarray) -> bool:
    """Whether an autoregression forgets its past. Of `-theta`, whether that is invertible."""
    with np.errstate(all="ignore"):
        return bool(np.isfinite(to_unbounded(phi)).all())


def made_invertible(theta: np.ndarray) -> np.ndarray:
    """The moving average with the same autocorrelations and no root inside the unit circle."""
    if is_stationary(-theta):
        return theta
    inverse_roots = np.roots(np.append(1, theta))
    is_inside = np.abs(inverse_roots) > 1
    inverse_roots[is_inside] = 1 / inverse_roots[is_inside]
    return np.poly(inverse_roots)[1:].real


@jitable
def stationary_covariance(phi: np.ndarray, loading: np.ndarray) -> np.ndarray:
    """The P for which P = TPT' + RR', where T has `phi` beside a shift and R is `loading`.

    Each cell follows from the one below and to its right, and from the first row. So only that row
    takes a system of equations.
    """
    size = len(phi)
    system, known = np.eye(size), np.zeros(size)
    for j in range(size):
        for k in range(size - j):
            known[j] += loading[k] * loading[j + k]
            system[j, 0] -= phi[k] * phi[j + k]
            if j + k + 1 < size:
                system[j, j + k + 1] -= phi[k]
            if k + 1 < size:
                system[j, k + 1] -= phi[j + k]
    solved, covariance = np.linalg.solve(system, known), np.zeros((size + 1, size + 1))
    for i in range(size - 1, -1, -1):
        for j in range(size - 1, i - 1, -1):
            cell = covariance[i + 1, j + 1] + loading[i] * loading[j] + phi[i] * phi[j] * solved[0]
            cell += phi[i] * solved[j + 1] if j + 1 < size else 0.0
            cell += phi[j] * solved[i + 1] if i + 1 < size else 0.0
            covariance[i, j] = covariance[j, i] = cell
    return covariance[:size, :size]
