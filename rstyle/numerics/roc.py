"""The arithmetic of ROC curves, for the interfaces of pROC, ROCR and ROSE."""

import numpy as np

from rstyle.numerics.summation import column_sums
from rstyle.numerics.typing import Floats


def thresholds_between(distinct: Floats) -> Floats:
    """A threshold midway between each two neighbouring scores, and one beyond each end.

    >>> thresholds_between(np.array([1.0, 2.0, 3.0]))
    array([-inf,  1.5,  2.5,  inf])
    """
    return np.concatenate([[-np.inf], (distinct[:-1] + distinct[1:]) / 2, [np.inf]])


def count_above(scores: Floats, thresholds: Floats, inclusive: bool = True) -> Floats:
    """How many of the scores are above each threshold, or if `inclusive` equal to it."""
    below = np.searchsorted(np.sort(scores), thresholds, side="left" if inclusive else "right")
    return (len(scores) - below).astype(np.float64)


def area_under(x: Floats, y: Floats, low: float = -np.inf, high: float = np.inf) -> float:
    """The area under the line through some points, in order of x, from `low` to `high`.

    >>> area_under(np.array([0.0, 0.0, 1.0]), np.array([0.0, 0.5, 1.0]), high=0.5)
    0.3125
    """
    if x[0] > x[-1]:
        x, y = x[::-1], y[::-1]
    steps = np.flatnonzero(x[1:] > x[:-1])
    x0, x1, y0, y1 = x[steps], x[steps + 1], y[steps], y[steps + 1]
    left, right = np.clip(x0, low, high), np.clip(x1, low, high)
    slope = (y1 - y0) / (x1 - x0)
    heights = (y0 + slope * (left - x0)) + (y1 - slope * (x1 - right))
    return float(column_sums(heights * (right - left))) / 2


def placements(scores: Floats, others: Floats) -> Floats:
    """The share of `others` that lie above each score; a tie counts as a half."""
    twice = count_above(others, scores) + count_above(others, scores, inclusive=False)
    return twice / (2 * len(others))


def full_area(controls: Floats, cases: Floats) -> float:
    """The chance that a case scores above a control, which is the area under the whole curve."""
    return float(placements(controls, cases).mean())


def delong_variance(controls: Floats, cases: Floats) -> float:
    """The variance of the full area, by DeLong, DeLong and Clarke-Pearson (1988)."""
    pairs = ((controls, cases), (cases, controls))
    return float(sum(placements(own, others).var(ddof=1) / len(own) for own, others in pairs))


def upper_hull(x: Floats, y: Floats) -> list[int]:
    """The positions of the corners of the upper convex hull of points that rise in x and y."""
    points = list(zip(x.tolist(), y.tolist()))
    corners: list[int] = []
    for i, (x2, y2) in enumerate(points):
        while len(corners) > 1:
            (x0, y0), (x1, y1) = points[corners[-2]], points[corners[-1]]
            if (x1 - x0) * (y2 - y0) < (y1 - y0) * (x2 - x0):
                break
            corners.pop()
        corners.append(i)
    return corners
