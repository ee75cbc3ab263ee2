"""Local polynomials with a normal kernel, on binned data (Fan and Marron, 1994)."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rstyle.format.nan import NaN

REACH = 4
"""How many bandwidths from its centre the kernel ends."""


class Bins(NamedTuple):
    """At each point of an even grid: how much of the data is there, and its total of y."""

    counts: np.ndarray
    totals: np.ndarray
    step: float


def local_fits(
    bins: Bins, widths: np.ndarray | float, degree: int, derivative: int = 0
) -> np.ndarray:
    """The estimate at each grid point; NaN where too few points are near."""
    kernels = _equivalent_kernels(bins, widths, degree, derivative)
    return np.array([weights @ bins.totals[near] for _, near, weights in kernels])


def residual_df(bins: Bins, width: float) -> float:
    """n - 2 tr(S) + tr(SS'), for the local linear smoother S."""
    return sum(
        bins.counts[i] * (1 - 2 * weights[i - near.start] + weights**2 @ bins.counts[near])
        for i, near, weights in _equivalent_kernels(bins, width, degree=1, derivative=0)
    )


def _equivalent_kernels(
    bins: Bins, widths: np.ndarray | float, degree: int, derivative: int
) -> Iterator[tuple[int, slice, np.ndarray]]:
    """Each grid point, those near it, and the weight that a y at each has in its estimate."""
    size = len(bins.counts)
    for i, width in enumerate(np.broadcast_to(widths, size)):
        reach = int(REACH * width / bins.step)
        near = slice(max(i - reach, 0), min(i + reach + 1, size))
        distances = np.arange(near.start - i, near.stop - i) * bins.step / width
        if np.count_nonzero(bins.counts[near]) <= degree:
            yield i, near, np.full(len(distances), NaN)
            continue
        powers = np.vander(distances, degree + 1, increasing=True)
        weighted = powers.T * np.exp(-(distances**2) / 2)
        weights = np.linalg.solve(weighted * bins.counts[near] @ powers, weighted)[derivative]
        yield i, near, weights * math.factorial(derivative) / width**derivative
