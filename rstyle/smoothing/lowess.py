"""Cleveland's robust locally weighted regression (1979, and the program of 1981)."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, number
from rstyle.errors import RError
from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.progress import with_progress
from rstyle.objects import RList, Vector
from rstyle.smoothing.xy_coords import xy_coords

_BLOCK = 8192  # Points at a time, so that the working arrays stay in the processor's cache.


def lowess(x: Any, y: Any = None, f: Any = 2 / 3, iter: Any = 3, delta: Any = None) -> RList:
    """A smooth of y on x: local lines through the share `f` of the points nearest to each.

    >>> cars = data("cars")
    >>> head(lowess(cars.speed, cars.dist).y, 3)
    [1]  4.965459  4.965459 13.124495
    """
    xy = xy_coords(x, y)
    if not len(xy.x) or not np.isfinite([xy.x, xy.y]).all():
        raise RError("lowess needs finite 'x' and 'y'; drop the other rows first")
    order = np.argsort(xy.x, kind="stable")
    across, up = xy.x[order], xy.y[order]
    span, step = number(f, "f"), 0.01 * np.ptp(across) if delta is None else number(delta, "delta")
    if span <= 0 or step < 0:
        raise RError("'f' must be positive, and 'delta' must not be negative")
    neighbours = min(len(up), max(2, int(span * len(up) + 1e-7)))
    smooth = _robust_smooth(across, up, neighbours, count(iter, "iter"), step)
    return RList({"x": Vector(across), "y": Vector(smooth)})


def _robust_smooth(
    x: np.ndarray, y: np.ndarray, neighbours: int, rounds: int, step: float
) -> np.ndarray:
    anchors = _anchors(x, step)
    at = x[anchors]
    # The nearest neighbours are a run of x, which starts where moving it on would gain nothing.
    first = np.searchsorted(x[:-neighbours] + x[neighbours:], 2 * at)
    radii = np.maximum(at - x[first], x[first + neighbours - 1] - at)
    trust = np.ones(len(x))
    together = row_blocks(len(anchors), 1 + _BLOCK // len(x))
    for _ in range(rounds + 1):
        blocks = with_progress(together, "lowess", len(together))
        heights = [_local_lines(x, y, trust, anchors[some], radii[some]) for some in blocks]
        smooth = np.interp(x, at, np.concatenate(heights))
        misses = np.abs(y - smooth)
        cutoff = 6 * np.median(misses)
        if cutoff <= 1e-7 * misses.mean():
            break
        trust = _tapered(misses, cutoff, 2)
    return smooth


def _anchors(x: np.ndarray, step: float) -> np.ndarray:
    """The points at which a line is fitted: each is the farthest within `step` of the last."""
    anchors: list[Any] = [0]
    while x[anchors[-1]] < x[-1]:
        last = x[anchors[-1]]
        anchors.append(max(x.searchsorted(last, "right"), x.searchsorted(last + step, "right") - 1))
    return np.array(anchors)


@np.errstate(all="ignore")
def _local_lines(
    x: np.ndarray, y: np.ndarray, trust: np.ndarray, anchors: np.ndarray, radii: np.ndarray
) -> np.ndarray:
    """The height at each anchor of the weighted least-squares line through the points near it."""
    at = x[anchors]
    first, end = x.searchsorted((at - radii).min()), x.searchsorted((at + radii).max(), "right")
    sums = np.zeros((5, len(at)))
    for start in range(first, end, _BLOCK):
        near = slice(start, min(start + _BLOCK, end))
        offsets = x[near] - at[:, None]
        weights = trust[near] * _tapered(np.abs(offsets), radii[:, None], 3)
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
    # Points that are bunched together cannot support a slope.
    is_bunched = variance <= (0.001 * (x[-1] - x[0])) ** 2
    heights = np.where(is_bunched, level, level - centre * (product - centre * level) / variance)
    return np.where(sums[0] > 0, heights, y[anchors])


def _tapered(distances: np.ndarray, limit: Any, power: int) -> np.ndarray:
    """The biweight (power 2) or the tricube (3), exactly 1 and 0 very near its ends."""
    shares = distances / limit
    rest = 1 - shares * shares * (shares if power == 3 else 1)
    weights = rest * rest * (rest if power == 3 else 1)
    weights[distances <= 0.001 * limit] = 1
    weights[distances > 0.999 * limit] = 0
    return weights
