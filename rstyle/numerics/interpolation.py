"""The cubic spline of Forsythe, Malcolm and Moler, which is R's default."""

import numpy as np


def cubic_spline(x: np.ndarray, y: np.ndarray, at: np.ndarray) -> np.ndarray:
    """Interpolate a few points with rising `x`. Each end bends as the cubic through four points.

    >>> x = np.arange(5.0)
    >>> cubic_spline(x, x**3, np.array([0.5, 3.5]))
    array([ 0.125, 42.875])
    """
    widths = np.diff(x)
    slopes = np.diff(y) / widths
    bends = _second_derivatives(x, widths, slopes) if len(x) > 2 else np.zeros(2)
    piece = np.clip(np.searchsorted(x, at) - 1, 0, len(widths) - 1)
    after, before = at - x[piece], x[piece + 1] - at
    width = widths[piece]
    sag = bends[piece] * (width + before) + bends[piece + 1] * (width + after)
    return y[piece] + after * (slopes[piece] - before * sag / (6 * width))


def _second_derivatives(x: np.ndarray, widths: np.ndarray, slopes: np.ndarray) -> np.ndarray:
    second = np.diff(slopes) / (x[2:] - x[:-2])
    third = np.diff(second) / (x[3:] - x[:-3]) if len(x) > 3 else np.zeros(1)
    system = np.diag(widths, -1) + np.diag(widths, 1)
    system += np.diag([-widths[0], *2 * (widths[:-1] + widths[1:]), -widths[-1]])
    ends = widths[0] ** 2 * third[0], -(widths[-1] ** 2) * third[-1]
    return np.linalg.solve(system, 6 * np.array([ends[0], *np.diff(slopes), ends[1]]))
