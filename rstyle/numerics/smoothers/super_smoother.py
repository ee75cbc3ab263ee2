"""Friedman's (1984) running lines, with the span chosen at each point by cross-validation."""

import numpy as np

_SPANS = np.array([0.05, 0.2, 0.5])
_SMALL = 1e-7


def running_lines(
    x: np.ndarray, y: np.ndarray, weights: np.ndarray, span: float
) -> tuple[np.ndarray, np.ndarray]:
    """For rising `x`: the smooth, and the size of each point's residual when it is left out."""
    size = len(x)
    reach = max(int(span * size / 2 + 0.5), 2)
    starts = np.clip(np.arange(size) - reach, 0, max(size - 2 * reach - 1, 0))
    ends = np.minimum(starts + 2 * reach + 1, size)

    def in_windows(values: np.ndarray) -> np.ndarray:
        totals = np.append(0, np.cumsum(weights * values))
        return totals[ends] - totals[starts]

    u, total = x - x.mean(), in_windows(np.ones(size))
    centre, level = in_windows(u) / total, in_windows(y - y.mean()) / total
    squares = in_windows(u**2) - total * centre**2
    squares[squares <= (1e-3 * _spread(x)) ** 2] = np.inf
    slopes = (in_windows(u * (y - y.mean())) - total * centre * level) / squares
    smooth = y.mean() + level + slopes * (u - centre)
    left = 1 - weights * (1 / total + (u - centre) ** 2 / squares)
    errors = np.abs(y - smooth) / np.where(left > _SMALL, left, np.inf)
    # A point that alone fixes its line has no such residual, and takes its neighbour's.
    errors = errors[np.maximum.accumulate(np.where(left > _SMALL, np.arange(size), 0))]
    ties = np.unique(x, return_inverse=True)[1]
    return (np.bincount(ties, weights * smooth) / np.bincount(ties, weights))[ties], errors


def _spread(x: np.ndarray) -> float:
    """The distance between the quartiles, or if they are equal the range."""
    quarter = max(len(x) // 4, 1)
    return float(x[min(3 * quarter, len(x)) - 1] - x[quarter - 1]) or float(np.ptp(x))


def super_smooth(x: np.ndarray, y: np.ndarray, weights: np.ndarray, bass: float) -> np.ndarray:
    """A `bass` from 0 to 10 favours the widest span more and more."""

    def smoothed(values: np.ndarray, span: float) -> np.ndarray:
        return running_lines(x, values, weights, span)[0]

    fine, middle, wide = _SPANS
    fits, errors = zip(*(running_lines(x, y, weights, span) for span in _SPANS))
    costs = np.array([smoothed(each, middle) for each in errors])
    spans, least = _SPANS[costs.argmin(axis=0)], costs.min(axis=0)
    if bass:
        ratios = np.divide(least, costs[2], np.ones(len(x)), where=least > 0)
        spans += (wide - spans) * np.maximum(ratios, _SMALL) ** (10 - bass) * (ratios < 1)
    excess = np.clip(smoothed(spans, middle), fine, wide) - middle
    shares = np.where(excess >= 0, excess / (wide - middle), excess / (fine - middle))
    return smoothed(fits[1] + shares * (np.where(excess >= 0, fits[2], fits[0]) - fits[1]), fine)
