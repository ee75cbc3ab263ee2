"""How a series varies with its own past, or with another's."""

import numpy as np


def centred(x: np.ndarray) -> np.ndarray:
    """The values less the mean of those that are not NA."""
    return x - x[~np.isnan(x)].mean()


def lagged_covariances(x: np.ndarray, y: np.ndarray, last: int) -> np.ndarray:
    """The mean of `x[t + lag] * y[t]` for each lag from 0 to `last`.

    With gaps, R divides by the complete pairs plus the lag, which statsmodels does not offer.
    """
    lags, n, has_x, has_y = np.arange(last + 1), len(x), ~np.isnan(x), ~np.isnan(y)
    x, y = np.where(has_x, x, 0), np.where(has_y, y, 0)
    pairs = np.array([np.count_nonzero(has_x[lag:] & has_y[: n - lag]) for lag in lags])
    sums = np.array([np.einsum("i,i", x[lag:], y[: n - lag]) for lag in lags])
    return np.where(pairs > 0, sums, np.nan) / np.maximum(pairs + lags, 1)
