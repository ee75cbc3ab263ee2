"""Weighted least squares.

A small problem is solved as R solves it, and a larger one through its cross products, where either
is safe. Any other is solved by reflections and refined: in extra precision, if it is ill
conditioned and fits in one block.
"""

import functools
import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rstyle.numerics.parallel import on_one_team, steady_rounding
from rstyle.numerics.regression.blocks import Block, Rows, blocks_of, over_blocks
from rstyle.numerics.regression.linpack import Reflected
from rstyle.numerics.regression.precise import SplitMatrix
from rstyle.numerics.regression.rounding import lost_to_rounding
from rstyle.numerics.regression.solution import Solution, solve
from rstyle.numerics.regression.triangle import (
    REFLECTIONS,
    Reducer,
    householder,
    is_small,
    quickest_reducer,
)

_ILL_CONDITIONED = 300
_MOST_REFINEMENTS = 4
_NEGLIGIBLE_SHARE_OF_RESIDUALS = 1e-12

# From coefficients to their residuals r and the gradient X'Wr.
Misfit = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]


class LeastSquares(NamedTuple):
    """`coefficients` are zero for aliased columns; `residuals` are not weighted."""

    solution: Solution
    coefficients: np.ndarray
    residuals: np.ndarray


@on_one_team
def least_squares(
    x: Rows, y: np.ndarray, weights: np.ndarray | None = None, tol: float = 1e-7
) -> LeastSquares:
    """Regress `y` on the columns of `x`.

    >>> least_squares(np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([1.0, 3, 5])).coefficients
    array([1., 2.])
    """
    steady_rounding(math.prod(x.shape))
    blocks = blocks_of(x)
    with np.errstate(all="ignore"):
        if is_small(x) and (fit := _as_in_r(x, y, weights, tol)) is not None:
            return fit
        for reducer in (quickest_reducer(x), REFLECTIONS):
            if (triangle := _triangle(x, y, weights, blocks, reducer)) is not None:
                break
        assert triangle is not None
        solution = solve(triangle, tol)
        if reducer is REFLECTIONS and len(blocks) == 1 and solution.condition > _ILL_CONDITIONED:
            return _polished(solution, x, y, weights)
        return _refined(solution, _blocked_misfit(x, y, weights, blocks), weights)


def _as_in_r(x: Rows, y: np.ndarray, weights: np.ndarray | None, tol: float) -> LeastSquares | None:
    """The fit with R's rounding; None if it needs more care than that."""
    if not all(x.shape) or (weights is not None and not weights.all()):
        return None
    reflected = Reflected.of(Block(x, slice(0, len(y))).complete(y, weights).both)
    solution = solve(REFLECTIONS.triangle(reflected.triangle()), tol)
    if solution.rank < solution.columns or solution.condition > _ILL_CONDITIONED:
        return None
    residuals = reflected.residuals()
    if weights is not None:
        residuals /= np.sqrt(weights)
    return LeastSquares(solution, reflected.coefficients(), residuals)


def _triangle(
    x: Rows, y: np.ndarray, weights: np.ndarray | None, blocks: list[slice], reducer: Reducer
) -> np.ndarray | None:
    def reduced(rows: slice) -> np.ndarray:
        own_weights = None if weights is None else weights[rows]
        return reducer.reduce(Block(x, rows).complete(y[rows], own_weights))

    return reducer.triangle(functools.reduce(reducer.combine, over_blocks(reduced, blocks)))


def _polished(
    solution: Solution, x: Rows, y: np.ndarray, weights: np.ndarray | None
) -> LeastSquares:
    both = Block(x, slice(0, len(y))).complete(y, None).both
    precise = SplitMatrix(both, lost_to_rounding(both))

    def misfit(coefficients: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        residuals = precise.times(np.append(-coefficients, 1.0))
        weighted = residuals if weights is None else weights * residuals
        return residuals, precise.transposed_times(weighted)[:-1]

    # X times the inverse should be orthonormal; what it lacks corrects the inverse.
    basis = precise.times(np.vstack([solution.to_basis, np.zeros(solution.rank)]))
    if weights is not None:
        basis *= np.sqrt(weights)[:, None]
    correction = householder(basis)
    correction *= np.sign(correction.diagonal())[:, None]
    inverse = solution.inverse @ np.linalg.inv(correction)
    return _refined(replace(solution, known_inverse=inverse), misfit, weights)


def _blocked_misfit(
    x: Rows, y: np.ndarray, weights: np.ndarray | None, blocks: list[slice]
) -> Misfit:
    residuals = np.empty(len(y))

    def misfit(coefficients: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        def gradient(rows: slice) -> np.ndarray:
            block = x[rows]
            left = np.subtract(y[rows], block.dot(coefficients), out=residuals[rows])
            return (left if weights is None else weights[rows] * left).dot(block)

        return residuals, np.asarray(sum(over_blocks(gradient, blocks)))

    return misfit


def _refined(solution: Solution, misfit: Misfit, weights: np.ndarray | None) -> LeastSquares:
    """Correct the coefficients by regressing their residuals, until that changes nothing."""
    coefficients, previous = solution.expanded(solution.inverse @ solution.effects), np.inf
    for _ in range(_MOST_REFINEMENTS):
        residuals, gradient = misfit(coefficients)
        squares = residuals @ (residuals if weights is None else weights * residuals)
        missed = gradient[solution.kept] @ solution.inverse
        size = np.sqrt(missed @ missed)
        if not size < previous / 2:
            break
        coefficients = coefficients + solution.expanded(solution.inverse @ missed)
        if size <= _NEGLIGIBLE_SHARE_OF_RESIDUALS * np.sqrt(squares):
            break
        previous = size
    if solution.rank == solution.columns < len(solution.rotated):
        # Cross products give this corner by subtraction, which is inexact for a close fit.
        rotated = solution.rotated.copy()
        rotated[-1, -1] = np.sqrt(squares)
        solution = Solution(rotated, solution.kept, solution.tol, solution.inverse)
    return LeastSquares(solution, coefficients, residuals)
