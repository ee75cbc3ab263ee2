"""Cleveland's robust locally weighted regression (1979, and the program of 1981)."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, number
from rstyle.errors import RError
from rstyle.graphics.elements.coordinates import xy_coords
from rstyle.numerics.progress import with_progress
from rstyle.objects import RList, Vector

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
    for _ in range(rounds + 1):
        fits = with_progress(zip(anchors, radii), "lowess", len(anchors))
        smooth = np.interp(x, at, [_local_line(x, y, trust, i, radius) for i, radius in fits])
        misses = np.abs(y - smooth)
        cutoff = 6 * np.median(misses)
        if cutoff <= 1e-7 * misses.mean():
            break
        trust = _tapered(misses, cutoff, 2)
    return smooth


def _anchors(x: np.ndarray, step: float) -> list[int]:
    """The points at which a line is fitted: each is the farthest within `step` of the last."""
    anchors = [0]
    while x[anchors[-1]] < x[-1]:
        beyond = np.searchsorted(x, x[anchors[-1]] + np.array([0, step]), side="right")
        anchors.append(max(beyond[0], beyond[1] - 1))
    return anchors


def _local_line(x: np.ndarray, y: np.ndarray, trust: np.ndarray, i: int, radius: float) -> float:
    """The height at `x[i]` of the weighted least-squares line through the points near it."""
    first, end = np.searchsorted(x, x[i] - radius), np.searchsorted(x, x[i] + radius, "right")
    sums = np.zeros(5)
    for start in range(first, end, _BLOCK):
        near = slice(start, min(start + _BLOCK, end))
        offsets = x[near] - x[i]
        weights = trust[near] * (_tapered(np.abs(offsets), radius, 3) if radius else 1)
        moments = weights * offsets
        sums += (
            weights.sum(),
            moments.sum(),
            moments @ offsets,
            weights @ y[near],
            moments @ y[near],
        )
    if not sums[0] > 0:
        return y[i]
    centre, square, level, product = sums[1:] / sums[0]
    variance = square - centre**2
    # Points that are bunched together cannot support a slope.
    if variance <= (0.001 * (x[-1] - x[0])) ** 2:
        return level
    return level - centre * (product - centre * level) / variance


def _tapered(distances: np.ndarray, limit: float, power: int) -> np.ndarray:
    """The biweight (power 2) or the tricube (3), exactly 1 and 0 very near its ends."""
    shares = distances / limit
    rest = 1 - shares * shares * (shares if power == 3 else 1)
    weights = rest * rest * (rest if power == 3 else 1)
    weights[distances <= 0.001 * limit] = 1
    weights[distances > 0.999 * limit] = 0
    return weights
