"""Cubic smoothing splines on a B-spline basis over [0, 1] (Hastie and Tibshirani 1990).

scipy's `make_smoothing_spline` has a knot at every point and the exact penalty, which puts it up to
2e-3 from R's fit.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement, pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from rstyle.errors import RError
from rstyle.numerics.compiled import Kernel
from rstyle.numerics.interpolation import with_straight_tails
from rstyle.numerics.optimisation.brent import Lowest, find_minimum

if TYPE_CHECKING:
    from scipy.interpolate import PPoly

_ORDER = 4
_PAIRS = list(combinations_with_replacement(range(_ORDER), 2))
_THIRD = 0.333  # R's penalty has this in place of 1/3.
_JUST_INSIDE = 1 - 1e-10  # R fits the last point here.
_KNOTS_BY_POINTS = {50: 50, 200: 100, 800: 140, 3200: 200}


def knot_count(points: int) -> int:
    """R's default number of knots for so many distinct points.

    >>> knot_count(49), knot_count(1000), knot_count(10**6)
    (49, 144, 215)
    """
    if points < 50:
        return points
    if points >= 3200:
        return int(200 + (points - 3200) ** 0.2)
    low, high = next(pair for pair in pairwise(_KNOTS_BY_POINTS) if points < pair[1])
    fewest, most = math.log2(_KNOTS_BY_POINTS[low]), math.log2(_KNOTS_BY_POINTS[high])
    return int(2 ** (fewest + (most - fewest) * (points - low) / (high - low)))


@dataclass(frozen=True, eq=False)
class Curve:
    """A cubic spline over `start` to `start + width`, and straight beyond. `knots` span [0, 1]."""

    knots: np.ndarray
    coefficients: np.ndarray
    start: float
    width: float

    def at(self, x: np.ndarray, derivative: int = 0) -> np.ndarray:
        """The height, or a derivative."""
        return self._pieces((x - self.start) / self.width, derivative) / self.width**derivative

    @cached_property
    def _pieces(self) -> "PPoly":
        from scipy.interpolate import BSpline, PPoly

        cubics = PPoly.from_spline(BSpline(self.knots, self.coefficients, _ORDER - 1))
        return with_straight_tails(PPoly(cubics.c[:, 3:-3], cubics.x[3:-3]))  # Less repeated knots.


class Basis:
    """The B-splines at rising points `x`, with their penalty. `inner` knots span [0, 1]."""

    def __init__(self, x: np.ndarray, inner: np.ndarray) -> None:
        from scipy.interpolate import BSpline

        self.start, self.width = x[0], x[-1] - x[0]
        self.knots = np.pad(inner, _ORDER - 1, mode="edge")
        self.size = len(self.knots) - _ORDER
        scaled = np.minimum((x - self.start) / self.width, _JUST_INSIDE)
        self.matrix = BSpline.design_matrix(scaled, self.knots, _ORDER - 1, extrapolate=True)
        # Each point has four splines that are not zero, of which `first` numbers the first.
        self.values = np.ascontiguousarray(self.matrix.data.reshape(-1, _ORDER).T)
        self.first = self.matrix.indices[::_ORDER].astype(np.intp)
        self.penalty = self._penalty(inner)

    def _penalty(self, inner: np.ndarray) -> np.ndarray:
        """The bands of the integrals of products of second derivatives."""
        from scipy.interpolate import BSpline

        # No two splines four apart overlap, so four sums of them show each one by itself.
        sums = BSpline(self.knots, np.eye(_ORDER)[np.arange(self.size) % _ORDER], _ORDER - 1)
        bends, pieces = sums(inner, 2), np.arange(len(inner) - 1)
        own = (pieces + np.arange(_ORDER)[:, None]) % _ORDER
        starts, rises = bends[pieces, own], bends[pieces + 1, own] - bends[pieces, own]

        def integral(i: int, j: int) -> np.ndarray:
            crossed = (starts[i] * rises[j] + starts[j] * rises[i]) / 2
            return np.diff(inner) * (starts[i] * starts[j] + crossed + rises[i] * rises[j] * _THIRD)

        return self._bands(pieces, integral)

    def _bands(self, first: np.ndarray, products: Callable[[int, int], np.ndarray]) -> np.ndarray:
        """Add up 4 by 4 blocks, as a symmetric matrix in LAPACK's lower banded form."""
        bands = np.zeros((_ORDER, self.size))
        for i, j in _PAIRS:
            sums = np.bincount(first, products(i, j), self.size - _ORDER + 1)
            bands[j - i, i : i + len(sums)] += sums
        return bands

    def cross_products(self, weights: np.ndarray) -> np.ndarray:
        """The bands of X'WX."""
        weighted = self.values * weights
        return self._bands(self.first, lambda i, j: weighted[i] * self.values[j])

    def curve(self, coefficients: np.ndarray) -> Curve:
        """The spline with these coefficients, in the units of `x`."""
        return Curve(self.knots, coefficients, self.start, self.width)


class Search(NamedTuple):
    """Where and how closely to look for `spar`."""

    low: float = -1.5
    high: float = 1.5
    tol: float = 1e-4
    eps: float = 2e-8
    maxit: float = 500


class WeightedBasis:
    """A basis with a weight at each point: all that a smoother needs but the penalty's size."""

    def __init__(self, basis: Basis, weights: np.ndarray) -> None:
        self.basis, self.weights = basis, weights
        self.cross_products = basis.cross_products(weights)
        self.ratio = float(self.cross_products[0, 2:-3].sum() / basis.penalty[0, 2:-3].sum())

    def right_side(self, y: np.ndarray) -> np.ndarray:
        """X'Wy."""
        return self.basis.matrix.T @ (self.weights * y)

    def at_spar(self, spar: float) -> "Smoother":
        """The smoother for R's scale-free parameter."""
        return Smoother(self, self.ratio * 16 ** (6 * spar - 2))

    def search(
        self, criterion: Callable[["Smoother"], float], settings: Search
    ) -> tuple["Smoother", Lowest]:
        """The best `spar`, with the smoother at the last one tried, which is the one R keeps."""
        tried: list[Smoother] = []

        def at(spar: float) -> float:
            tried[:] = [self.at_spar(spar)]
            return criterion(tried[0])

        best = find_minimum(at, *settings)
        return tried[0], best


class Smoother:
    """Solves (X'WX + penalty * Omega) c = X'Wy for any y."""

    def __init__(self, weighted: WeightedBasis, penalty: float) -> None:
        from scipy.linalg.lapack import dpbtrf

        self.weighted, self.penalty = weighted, penalty
        bands = weighted.cross_products + penalty * weighted.basis.penalty
        self._factor, failure = dpbtrf(bands, lower=True)
        if failure or not np.isfinite(self._factor).all():
            raise RError(
                f"the spline cannot be fitted at lambda = {penalty:.3g}: the smoothing parameter "
                "is too small or too large, or some x are almost equal"
            )

    def coefficients(self, right_side: np.ndarray) -> np.ndarray:
        """Of the B-splines."""
        from scipy.linalg.lapack import dpbtrs

        return dpbtrs(self._factor, right_side, lower=True)[0]

    @cached_property
    def _inverse(self) -> np.ndarray:
        return _bands_of_inverse.sized(30 * self._factor.shape[1])(self._factor)

    @cached_property
    def df(self) -> float:
        """The trace of the smoother matrix, from the bands alone."""
        sums = (self._inverse * self.weighted.cross_products).sum(axis=1)
        return float(sums[0] + 2 * sums[1:].sum())

    @cached_property
    def leverages(self) -> np.ndarray:
        """The diagonal of the smoother matrix."""
        basis = self.weighted.basis
        total = np.zeros(len(basis.first))
        for i, j in _PAIRS:
            entries = (1 + (i != j)) * self._inverse[j - i, i:]
            total += entries[basis.first] * basis.values[i] * basis.values[j]
        return total * self.weighted.weights

    def distance_from(self, df: float) -> float:
        """R's criterion for a search after given degrees of freedom."""
        return 3 + (df - self.df) ** 2


@Kernel
def _bands_of_inverse(factor: np.ndarray) -> np.ndarray:
    """The bands of a matrix's inverse from its Cholesky factor (Hutchinson and de Hoog 1985)."""
    size = factor.shape[1]
    inverse = np.zeros((_ORDER, size))
    for j in range(size - 1, -1, -1):
        reach = min(_ORDER, size - j)
        for band in range(reach - 1, -1, -1):
            total = 0.0 if band else 1 / factor[0, j]
            for k in range(1, reach):
                total -= factor[k, j] * inverse[abs(k - band), j + min(k, band)]
            inverse[band, j] = total / factor[0, j]
    return inverse
