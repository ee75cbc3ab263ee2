"""Profile-likelihood limits for the parameters of a mixed model.

A profile is the least deviance with one parameter held at a value. Each starts its search where
the last one ended, so it must be followed outwards from the estimate.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from rstyle.numerics.mixed.design import RandomDesign, lower_factor
from rstyle.numerics.mixed.estimate import Estimate, orthogonalised
from rstyle.numerics.mixed.laplace import LaplaceProblem, search
from rstyle.numerics.mixed.linear import LinearProblem
from rstyle.numerics.mixed.newton import Minimum, minimise

Search = Callable[[float, np.ndarray], Minimum]
"""The least deviance with the parameter at a value, from a start for all the others."""

TemplateAt = Callable[[np.ndarray], np.ndarray]

_MOST_STRIDES = 20


class Profile(NamedTuple):
    """One parameter: its estimate, the first stride away from that, and the values it can have."""

    search: Search
    start: np.ndarray
    estimate: float
    stride: float
    bounds: tuple[float, float] = (-np.inf, np.inf)

    def limits(self, least: float, z: float) -> list[float]:
        """Where the deviance is `z` squared above its `least`, or else the bounds."""
        return [self._limit(least, z, bound) for bound in self.bounds]

    def _limit(self, least: float, z: float, bound: float) -> float:
        from scipy.optimize import brentq

        start, inner, stride = self.start, self.estimate, self.stride

        @cache
        def excess(value: float) -> float:
            nonlocal start
            if value == self.estimate:
                return -z
            start, deviance, _ = self.search(value, start)
            return np.sqrt(np.maximum(deviance - least, 0)) - z

        for _ in range(_MOST_STRIDES):
            outer = float(np.clip(inner + np.copysign(stride, bound - inner), *self.bounds))
            if np.isnan(excess(outer)):
                return np.nan
            if excess(outer) > 0:
                return brentq(excess, inner, outer, xtol=1e-7 * self.stride)
            if outer == bound:
                break
            inner, stride = outer, 1.5 * stride
        return bound


def linear_profiles(problem: LinearProblem, estimate: Estimate) -> Iterator[Profile]:
    """For each variance parameter, `sigma`, and each fixed effect, of a fit that is not by REML."""
    design, rows = problem.pattern.design, len(problem.y)

    def deviance(template: np.ndarray, sigma: float) -> float:
        fit = problem.at(template)
        return problem.deviance(fit.log_det, fit.squares, sigma**2, rows)

    def with_covariance(template_at: TemplateAt, start: np.ndarray) -> Minimum:
        def at(point: np.ndarray) -> float:
            ratio = np.exp(point[-1])
            return deviance(template_at(point[:-1]) / ratio, ratio * estimate.sigma)

        return minimise(at, start)

    def with_sigma(value: float, start: np.ndarray) -> Minimum:
        return minimise(lambda point: deviance(design.template(point), value), start)

    def with_beta(row: np.ndarray, value: float, start: np.ndarray) -> Minimum:
        def at(point: np.ndarray) -> float:
            fit = problem.at(design.template(point))
            spread = np.linalg.solve(fit.rx.T, row)
            gap = row @ problem.least_squares + spread @ fit.triangle[:-1, -1] - value
            squares = fit.squares + gap**2 / (spread @ spread)
            return problem.deviance(fit.log_det, squares, squares / rows, rows)

        return minimise(at, start)

    point, sigma = design.point(estimate.template), estimate.sigma
    yield from _covariance_profiles(design, estimate, with_covariance, np.zeros(1))
    yield Profile(with_sigma, point, sigma, sigma / np.sqrt(rows), (sigma / 1e6, np.inf))
    for row, beta, error in zip(np.linalg.inv(problem.r), estimate.beta, _errors(estimate)):
        yield Profile(partial(with_beta, row), point, beta, error)


def laplace_profiles(problem: LaplaceProblem, estimate: Estimate) -> Iterator[Profile]:
    """For each variance parameter, and each fixed effect."""
    design, x = problem.pattern.design, problem.x @ problem.r

    def least(
        offset: np.ndarray, basis: np.ndarray, template_at: TemplateAt, start: np.ndarray
    ) -> Minimum:
        count = len(start) - basis.shape[1]
        return search(
            lambda point, steps: problem.modes(
                template_at(point[:count]), offset + basis @ point[count:], problem.start, steps
            ),
            start,
        )[0]

    def with_beta(j: int, basis: np.ndarray, value: float, start: np.ndarray) -> Minimum:
        # The other columns take up what they can of the change, so the start stays a good one.
        alone = x[:, j] - basis @ (x[:, j] @ basis) / len(x)
        offset = problem.offset + x @ estimate.beta + alone * (value - estimate.beta[j])
        return least(offset, basis, design.template, start)

    with_covariance = partial(least, problem.offset, problem.x)
    yield from _covariance_profiles(design, estimate, with_covariance, problem.r @ estimate.beta)
    start = np.concatenate([design.point(estimate.template), np.zeros(x.shape[1])])[:-1]
    for j, (beta, error) in enumerate(zip(estimate.beta, _errors(estimate))):
        basis, _ = orthogonalised(np.delete(x, j, axis=1))
        yield Profile(partial(with_beta, j, basis), start, beta, error)


def _errors(estimate: Estimate) -> np.ndarray:
    return estimate.sigma * np.linalg.norm(np.linalg.inv(estimate.rx), axis=1)


def _covariance_profiles(
    design: RandomDesign,
    estimate: Estimate,
    least: Callable[[TemplateAt, np.ndarray], Minimum],
    others: np.ndarray,
) -> Iterator[Profile]:
    """For each term's standard deviations and then its correlations. `others` start the rest."""

    def profile(held: _Held, stride: float, bounds: tuple[float, float]) -> Profile:
        def at(value: float, start: np.ndarray) -> Minimum:
            return least(partial(held.template, value), start)

        return Profile(at, np.concatenate([held.start, others]), held.estimate, stride, bounds)

    for term, root in enumerate(design.roots):
        for column in range(len(root)):
            held = _Held(design, estimate, term, [column])
            yield profile(held, (held.estimate + held.unit / 2) / 5, (0, np.inf))
        for pair in combinations(range(len(root)), 2):
            yield profile(_Held(design, estimate, term, list(pair)), 0.2, (-1, 1))


class _Held:
    """Templates with one column's standard deviation held, or else two columns' correlation.

    With those `columns` first in the term's Cholesky factor, the constraint is on its corner alone.
    """

    def __init__(
        self, design: RandomDesign, estimate: Estimate, term: int, columns: list[int]
    ) -> None:
        self._design, self._span, root = design, design.spans[term], design.roots[term]
        order = [*columns, *(j for j in range(len(root)) if j not in columns)]
        sizes = np.linalg.norm(root[order], axis=1)
        self._whiten = root[order].T / sizes
        self.unit, self._is_pair = estimate.sigma / sizes[0], len(columns) == 2

        template, first = estimate.template.copy(), self._span.start
        factor = lower_factor(np.linalg.solve(self._whiten, template[self._span, self._span]))
        self.estimate = factor[0, 0] * self.unit
        if self._is_pair:
            second = np.hypot(*factor[1, :2])
            self.estimate = factor[1, 0] / second if second else 0.0
            factor[0, 0], factor[1, 1] = np.sqrt([factor[0, 0], second])
        template[self._span, self._span] = factor
        marked = np.zeros_like(template)
        marked[first + self._is_pair, first] = 1
        self._free = design.point(marked) == 0
        self.start = design.point(template)[self._free]

    def template(self, value: float, free: np.ndarray) -> np.ndarray:
        point = np.zeros(len(self._free))
        point[self._free] = free
        template = self._design.template(point)
        factor = template[self._span, self._span]
        if self._is_pair:  # Squares, since a negative deviation would reverse the correlation.
            factor[0, 0] **= 2
            factor[1, :2] = factor[1, 1] ** 2 * np.array([value, np.sqrt(1 - value**2)])
        else:
            factor[0, 0] = value / self.unit
        factor[...] = self._whiten @ factor
        return template
