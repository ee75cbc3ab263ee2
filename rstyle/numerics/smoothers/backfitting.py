"""Weighted additive models by backfitting (Hastie and Tibshirani 1990; Hastie 1992).

The linear parts of all terms are fitted together, and each smoother gives only the rest.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rstyle.errors import RError, warn
from rstyle.format.rounding import round_significant
from rstyle.numerics.progress import with_progress
from rstyle.numerics.regression.least_squares import least_squares
from rstyle.numerics.smoothers.loess import Settings
from rstyle.numerics.smoothers.smoothing_spline import (
    Basis,
    Search,
    Smoother,
    WeightedBasis,
    knot_count,
)
from rstyle.numerics.smoothers.ties import Ties
from rstyle.numerics.smoothers.wide_loess import local_regression

_DIGITS_THAT_DIFFER = 6
_SEARCH = Search(high=2.0)


class Projection:
    """Weighted least squares on fixed columns, for one response after another."""

    def __init__(self, x: np.ndarray, weights: np.ndarray) -> None:
        self.weights = weights
        self.solution = least_squares(x, np.zeros(len(x)), weights).solution
        self.basis = np.asfortranarray(x @ self.solution.to_basis)

    def effects(self, y: np.ndarray) -> np.ndarray:
        return (self.weights * y) @ self.basis

    def fitted(self, y: np.ndarray) -> np.ndarray:
        return self.basis @ self.effects(y)

    def coefficients(self, y: np.ndarray) -> np.ndarray:
        return self.solution.to_basis @ self.effects(y)


class SmoothTerm:
    """A term's distinct values. `columns` is its polynomial, led by its `width` variables."""

    def __init__(self, columns: np.ndarray, width: int) -> None:
        keys = round_significant(columns[:, 0], _DIGITS_THAT_DIFFER)
        # R pools the tied rows of a curve, but not those of a surface.
        self.ties, self.width = Ties.of(keys if width == 1 else np.arange(len(keys))), width
        self.columns = columns[self.ties.firsts]
        if len(self.columns) < 4:
            raise RError(f"a smooth term needs at least 4 distinct values, not {len(self.columns)}")

    @cached_property
    def basis(self) -> Basis:
        """For a spline."""
        x = self.columns[:, 0]
        knots = knot_count(len(x))
        chosen = np.arange(knots) * (len(x) - 1) // (knots - 1)
        return Basis(x, (x[chosen] - x[0]) / (x[-1] - x[0]))


class TermSmoother(ABC):
    """A term's smoother under one set of weights."""

    def __init__(self, term: SmoothTerm, weights: np.ndarray) -> None:
        self.term, self.weights, self.totals = term, weights, term.ties.totals(weights)
        # Centred, so that a variable such as the year leaves the polynomial well conditioned.
        self._centre = term.columns.mean(axis=0)
        self._polynomial = Projection(self._design(term.columns), self.totals)

    @abstractmethod
    def _smooth(self, means: np.ndarray, is_first_pass: bool) -> np.ndarray:
        """The whole smooth at each distinct value."""

    @abstractmethod
    def _surface(self, means: np.ndarray) -> tuple[np.ndarray, Callable[[np.ndarray], np.ndarray]]:
        """The smooth that predictions use: at each distinct value, and as a function."""

    @property
    @abstractmethod
    def _leverages(self) -> np.ndarray: ...

    def _design(self, columns: np.ndarray) -> np.ndarray:
        return np.column_stack([np.ones(len(columns)), columns - self._centre])

    def _means(self, y: np.ndarray) -> np.ndarray:
        return self.term.ties.means(y, self.weights, self.totals)

    def nonlinear(self, y: np.ndarray, is_first_pass: bool) -> np.ndarray:
        """The smooth of `y` at each row, less its own polynomial part."""
        smooth = self._smooth(self._means(y), is_first_pass)
        return (smooth - self._polynomial.fitted(smooth))[self.term.ties.groups]

    def predictor(self, y: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        """`nonlinear`, as a function of new rows of the term's columns."""
        smooth, surface = self._surface(self._means(y))
        intercept, *slopes = self._polynomial.coefficients(smooth)
        constant = intercept - self._centre @ slopes
        return lambda columns: surface(columns[:, : self.term.width]) - columns @ slopes - constant

    @property
    def df(self) -> float:
        """The degrees of freedom beyond the polynomial's."""
        return float(self._leverages.sum() - self._polynomial.solution.rank)

    @property
    def variances(self) -> np.ndarray:
        """Roughly, of the nonlinear part at each row, for a unit dispersion."""
        own = self._leverages / np.where(self.totals > 0, self.totals, np.inf)
        return (own - np.square(self._polynomial.basis).sum(axis=1))[self.term.ties.groups]


class SplineSmoother(TermSmoother):
    """For `s(x, df)`, or with `df` 0 for `s(x, spar=)`.

    R's search for `spar` ends just beside its best point. R predicts from there, and fits from
    there too; but if every smooth term is a spline, it `uses_best` after the first pass.
    """

    def __init__(
        self, term: SmoothTerm, weights: np.ndarray, df: float, spar: float, uses_best: bool
    ) -> None:
        super().__init__(term, weights)
        self._weighted = weighted = WeightedBasis(term.basis, self.totals)
        if df:
            self._last, best = weighted.search(lambda each: each.distance_from(df + 1), _SEARCH)
            self._fitting = weighted.at_spar(best.x) if uses_best else self._last
        else:
            self._last = self._fitting = weighted.at_spar(spar)

    def _coefficients(self, smoother: Smoother, means: np.ndarray) -> np.ndarray:
        return smoother.coefficients(self._weighted.right_side(means))

    def _smooth(self, means: np.ndarray, is_first_pass: bool) -> np.ndarray:
        smoother = self._last if is_first_pass else self._fitting
        return self.term.basis.matrix @ self._coefficients(smoother, means)

    def _surface(self, means: np.ndarray) -> tuple[np.ndarray, Callable[[np.ndarray], np.ndarray]]:
        coefficients = self._coefficients(self._last, means)
        curve = self.term.basis.curve(coefficients)
        return self.term.basis.matrix @ coefficients, lambda x: curve.at(x[:, 0])

    @property
    def _leverages(self) -> np.ndarray:
        return self._fitting.leverages


class LoessSmoother(TermSmoother):
    """For `lo(...)`."""

    def __init__(self, term: SmoothTerm, weights: np.ndarray, span: float, degree: int) -> None:
        super().__init__(term, weights)
        neither = (False,) * term.width
        x, settings = term.columns[:, : term.width], Settings(span, degree, neither, neither)
        self._local = local_regression(x, np.zeros(len(x)), self.totals, settings)

    def _smooth(self, means: np.ndarray, is_first_pass: bool) -> np.ndarray:
        return self._local.of_response(means).fitted

    def _surface(self, means: np.ndarray) -> tuple[np.ndarray, Callable[[np.ndarray], np.ndarray]]:
        local = self._local.of_response(means)
        if self.term.width == 1:
            return local.fitted, local.at

        def surface(x: np.ndarray) -> np.ndarray:
            inside = np.clip(x, local.x.min(axis=0), local.x.max(axis=0))
            known = local.covers(inside)
            if (inside != x)[known].any():
                warn("some rows are beyond the range of a lo() surface, and take its edge's value")
            heights = np.full(len(x), np.nan)
            heights[known] = local.at(inside[known])
            return heights

        return local.fitted, surface

    @property
    def _leverages(self) -> np.ndarray:
        return self._local.statistics.leverages


class Backfit(NamedTuple):
    """`linear_response` is what the linear part was last fitted to; `smooths` has a row a term."""

    linear_response: np.ndarray
    smooths: np.ndarray
    residuals: np.ndarray
    iterations: int


def backfit(
    y: np.ndarray,
    linear: Projection,
    smoothers: Sequence[TermSmoother],
    start: np.ndarray,
    tolerance: float,
    most_iterations: int,
) -> Backfit:
    """Fit the linear part and then each smooth to what the others leave, until they settle."""
    smooths, weights, total = start.copy(), linear.weights, start.sum(axis=0)
    for iteration in with_progress(range(1, most_iterations + 1), "backfitting"):
        linear_response, change = y - total, 0.0
        residuals = linear_response - linear.fitted(linear_response)
        for smooth, smoother in zip(smooths, smoothers):
            step = smoother.nonlinear(residuals + smooth, iteration == 1) - smooth
            smooth += step
            residuals -= step
            change += weights @ np.square(step)
        total = smooths.sum(axis=0)
        if change / weights.sum() <= tolerance**2 * (weights @ np.square(total)):
            break
    else:
        warn(f"backfitting convergence not obtained in {most_iterations} iterations")
    return Backfit(linear_response, smooths, residuals, iteration)
