"""Cleveland's robust locally weighted regression (1979, and the program of 1981).

statsmodels' `lowess` is no faster, and was not R's smooth on 26 of 200 random samples, some with
tied x and small spans: at worst it was off by more than the curve's own size.
"""

import numpy as np

from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.progress import with_progress

_BLOCK = 8192  # Points at a time, so that the working arrays stay in the processor's cache.


def robust_lines(
    x: np.ndarray, y: np.ndarray, neighbours: int, rounds: int, delta: float
) -> np.ndarray:
    """The smooth at rising `x`, refitted `rounds` times with less weight on large residuals."""
    anchors = _anchors(x, delta)
    at = x[anchors]
    # The nearest neighbours are a run of x, which starts where moving it on would gain nothing.
    first = np.searchsorted(x[:-neighbours] + x[neighbours:], 2 * at)
    radii = np.maximum(at - x[first], x[first + neighbours - 1] - at)
    robustness = np.ones(len(x))
    groups = row_blocks(len(anchors), 1 + _BLOCK // len(x))
    for _ in range(rounds + 1):
        blocks = with_progress(groups, "lowess", len(groups))
        heights = [_local_lines(x, y, robustness, anchors[some], radii[some]) for some in blocks]
        smooth = np.interp(x, at, np.concatenate(heights))
        residuals = np.abs(y - smooth)
        cutoff = 6 * np.median(residuals)
        if cutoff <= 1e-7 * residuals.mean():
            break
        robustness = tapered(residuals, cutoff, 2)
    return smooth


def _anchors(x: np.ndarray, delta: float) -> np.ndarray:
    """The points at which a line is fitted: each is the farthest within `delta` of the last."""
    anchors: list[int] = [0]
    while x[anchors[-1]] < x[-1]:
        last = x[anchors[-1]]
        next_distinct, beyond = x.searchsorted([last, last + delta], "right")
        anchors.append(max(next_distinct, beyond - 1))
    return np.array(anchors)


@np.errstate(all="ignore")
def _local_lines(
    x: np.ndarray, y: np.ndarray, robustness: np.ndarray, anchors: np.ndarray, radii: np.ndarray
) -> np.ndarray:
    """The height at each anchor of the weighted least-squares line through the points near it."""
    at = x[anchors]
    first, end = x.searchsorted((at - radii).min()), x.searchsorted((at + radii).max(), "right")
    sums = np.zeros((5, len(at)))
    for start in range(first, end, _BLOCK):
        near = slice(start, min(start + _BLOCK, end))
        offsets = x[near] - at[:, None]
        weights = robustness[near] * tapered(np.abs(offsets), radii[:, None], 3)
        moments = weights * offsets
        sums += (
            weights.sum(axis=1),
            moments.sum(axis=1),
            np.vecdot(moments, offsets),
            weights @ y[near],
            moments @ y[near],
        )
    centre, square, level, product = sums[1:] / sums[0]
    variance = square - centre**2
    # Points that are bunched groups cannot support a slope.
    is_bunched = variance <= (0.001 * (x[-1] - x[0])) ** 2
    heights = np.where(is_bunched, level, level - centre * (product - centre * level) / variance)
    return np.where(sums[0] > 0, heights, y[anchors])


def tapered(distances: np.ndarray, limit: float | np.ndarray, power: int) -> np.ndarray:
    """The biweight (power 2) or the tricube (3), exactly 1 and 0 very near its ends."""
    shares = distances / limit
    rest = 1 - shares * shares * (shares if power == 3 else 1)
    weights = rest * rest * (rest if power == 3 else 1)
    weights[distances <= 0.001 * limit] = 1
    weights[distances > 0.999 * limit] = 0
    return weights
