"""Interpolating splines, each found as its slopes at the points and evaluated by scipy."""

import math
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from scipy.interpolate import PPoly


def cubic_spline(x: np.ndarray, y: np.ndarray, at: np.ndarray) -> np.ndarray:
    """R's default spline through points with rising `x`.

    >>> x = np.arange(5.0)
    >>> cubic_spline(x, x**3, np.array([0.5, 3.5]))
    array([ 0.125, 42.875])
    """
    return interpolating_spline(x, y, "fmm")(at)


def interpolating_spline(x: np.ndarray, y: np.ndarray, method: str) -> "PPoly":
    """The spline through points with rising `x`, by one of the methods of R's `splinefun`."""
    from scipy.interpolate import CubicHermiteSpline, CubicSpline, PPoly

    if len(x) == 1:
        return PPoly(y[:, None], [x[0], x[0] + 1])
    if method == "periodic":
        return CubicSpline(x, y, bc_type="periodic")
    if method == "natural" or len(x) == 2:
        return with_straight_tails(CubicSpline(x, y, bc_type="natural"))
    secants = np.diff(y) / np.diff(x)
    if method == "monoH.FC":
        return with_straight_tails(CubicHermiteSpline(x, y, _fritsch_carlson_slopes(secants)))
    slopes = _fmm_slopes(x, secants)
    return CubicHermiteSpline(x, y, _hyman_slopes(slopes, secants) if method == "hyman" else slopes)


def with_straight_tails(cubics: "PPoly") -> "PPoly":
    """The same curve, which beyond each end goes on along its tangent."""
    from scipy.interpolate import PPoly

    ends = cubics.x[[0, -1]]
    heights, slopes, reach = cubics(ends), cubics(ends, 1), ends[1] - ends[0]
    before = [0, 0, slopes[0], heights[0] - reach * slopes[0]]
    powers = np.column_stack([before, cubics.c, [0, 0, slopes[1], heights[1]]])
    # The last point itself belongs to the last cubic.
    breaks = [ends[0] - reach], cubics.x[:-1], [np.nextafter(ends[1], np.inf), ends[1] + reach]
    return PPoly(powers, np.concatenate(breaks))


def _fmm_slopes(x: np.ndarray, secants: np.ndarray) -> np.ndarray:
    """Forsythe, Malcolm and Moler (1977): each end bends as the cubic through its four points."""
    from scipy.linalg import solve_banded

    widths = np.diff(x)
    second = np.diff(secants) / (x[2:] - x[:-2])
    third = np.diff(second) / (x[3:] - x[:-3]) if len(x) > 3 else np.zeros(1)
    diagonal = np.r_[-widths[0], 2 * (widths[:-1] + widths[1:]), -widths[-1]]
    turns = np.r_[widths[0] ** 2 * third[0], np.diff(secants), -(widths[-1] ** 2) * third[-1]]
    sixths = solve_banded((1, 1), [np.r_[0, widths], diagonal, np.r_[widths, 0]], turns)
    last = secants[-1] + widths[-1] * (sixths[-2] + 2 * sixths[-1])
    return np.append(secants - widths * (2 * sixths[:-1] + sixths[1:]), last)


def _hyman_slopes(slopes: np.ndarray, secants: np.ndarray) -> np.ndarray:
    """Hyman (1983): no slope may oppose the secants beside it, or be thrice the gentler."""
    before, after = np.r_[secants[0], secants], np.r_[secants, secants[-1]]
    limits = 3 * np.minimum(np.abs(before), np.abs(after))
    is_rising = np.where(before * after > 0, after, slopes) >= 0
    return np.where(is_rising, np.clip(slopes, 0, limits), np.clip(slopes, -limits, 0))


def _fritsch_carlson_slopes(secants: np.ndarray) -> np.ndarray:
    """Fritsch and Carlson (1980): mean secants, reduced wherever a piece would not be monotone."""
    slopes = np.r_[secants[0], (secants[:-1] + secants[1:]) / 2, secants[-1]].tolist()
    for k, secant in enumerate(secants.tolist()):
        if not secant:
            slopes[k] = slopes[k + 1] = 0.0
            continue
        alpha, beta = slopes[k] / secant, slopes[k + 1] / secant
        first, second = 2 * alpha + beta - 3, alpha + 2 * beta - 3
        if first > 0 and second > 0 and alpha * (first + second) < first * first:
            factor = 3 * secant / math.hypot(alpha, beta)
            slopes[k], slopes[k + 1] = factor * alpha, factor * beta
    return np.array(slopes)
