"""Kernel-weighted means of y at rising points, from rising x. NaN where there is no weight."""

import numpy as np

from rstyle.numerics.parallel import in_threads, row_blocks
from rstyle.numerics.progress import with_progress

_NORMAL_CUTOFF = 4
_POINTS_PER_BLOCK, _ROWS_PER_BLOCK = 32, 2048  # So that the weights stay in the processor's cache.


def box_means(x: np.ndarray, y: np.ndarray, at: np.ndarray, radius: float) -> np.ndarray:
    """The mean within `radius` of each point."""
    first, end = x.searchsorted(at - radius), x.searchsorted(at + radius, "right")
    # Extended precision, where there is any, keeps small windows exact among large totals.
    totals = np.concatenate([[0], np.cumsum(y, dtype=np.longdouble)])
    return _means((totals[end] - totals[first]).astype(float), end - first)


def normal_means(x: np.ndarray, y: np.ndarray, at: np.ndarray, scale: float) -> np.ndarray:
    """With normal weights of standard deviation `scale`, cut off at four of those."""
    radius = _NORMAL_CUTOFF * scale
    first, end = x.searchsorted(at - radius), x.searchsorted(at + radius, "right")

    def of_block(points: slice) -> np.ndarray:
        lows, highs, sums = first[points, None], end[points, None], np.zeros((2, len(at[points])))
        for start in range(lows.min(), highs.max(), _ROWS_PER_BLOCK):
            stop = min(start + _ROWS_PER_BLOCK, highs.max())
            weights = np.square(x[start:stop] - at[points, None])
            np.exp(np.multiply(weights, -0.5 / scale**2, out=weights), out=weights)
            if start < lows.max() or stop > highs.min():
                rows = np.arange(start, stop)
                weights *= (lows <= rows) & (rows < highs)
            sums += np.einsum("ij,j->i", weights, y[start:stop]), weights.sum(axis=1)
        return _means(*sums)

    blocks = row_blocks(len(at), _POINTS_PER_BLOCK)
    return np.concatenate(
        [[], *with_progress(in_threads(of_block, blocks), "ksmooth", len(blocks))]
    )


def _means(totals: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return np.divide(totals, weights, out=np.full(len(totals), np.nan), where=weights > 0)
