"""Solves with Lambda'Z'WZ Lambda + I, the precision of the spherical random effects.

The first factor's part is block diagonal, and is eliminated for all its levels at once. Only the
other factors' Schur complement needs a general factorisation, and with nesting that stays sparse.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from rstyle.numerics.mixed.design import Crossing, RandomDesign

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Array: TypeAlias = "np.ndarray | csr_array"

_CHEAP_PRODUCT = 5e6
_DENSE_SHARE = 0.1
_CELLS_AT_ONCE = 2**21


class _Layout(NamedTuple):
    """Where the numbers of some crossings go in a matrix."""

    rows: np.ndarray
    columns: np.ndarray
    shape: tuple[int, int]
    is_dense: bool

    def filled(self, blocks: Sequence[np.ndarray]) -> Array:
        from scipy.sparse import csr_array

        values = np.concatenate([block.ravel() for block in blocks])
        if not self.is_dense:
            return csr_array((values, (self.rows, self.columns)), shape=self.shape)
        matrix = np.zeros(self.shape)
        matrix[self.rows, self.columns] = values
        return matrix


class Pattern:
    """What the precision's structure is, whatever the weights and the template."""

    def __init__(self, design: RandomDesign) -> None:
        self.design = design
        self.first = design.groupings[0].effects.stop
        self.others = others = design.size - self.first
        if others:
            count = len(design.groupings)
            rows, columns = _places(design.crossings[1:count])
            cells = self.first * others
            is_dense = cells * others < _CHEAP_PRODUCT or len(rows) > _DENSE_SHARE * cells
            self.coupling = _Layout(rows, columns - self.first, (self.first, others), is_dense)
            rows, columns = _places(design.crossings[count:]) - self.first
            self.corner = _Layout(rows, columns, (others, others), is_dense)


class Precision:
    """The matrix in factored form, given `design.cross_products` and a template."""

    def __init__(self, pattern: Pattern, products: list[np.ndarray], template: np.ndarray) -> None:
        self._pattern, crossings = pattern, pattern.design.crossings
        blocks = [each.scaled(sums, template) for each, sums in zip(crossings, products)]
        for crossing, block in zip(crossings, blocks):
            if crossing.left is crossing.right:
                block.reshape(len(block) ** 2, -1)[:: len(block) + 1] += 1
        self._inverse, self.log_det = _inverted(blocks[0])
        if pattern.others:
            count = len(pattern.design.groupings)
            solved = [
                np.einsum("abl,bcl->acl", self._inverse[..., crossing.left_levels], block)
                for crossing, block in zip(crossings[1:count], blocks[1:count])
            ]
            self._multipliers = pattern.coupling.filled(solved)
            eliminated = pattern.coupling.filled(blocks[1:count]).T @ self._multipliers
            self._solve_rest, log_det = _factored(
                pattern.corner.filled(blocks[count:]) - eliminated
            )
            self.log_det += log_det

    def solve(self, right: np.ndarray) -> np.ndarray:
        """The inverse times a vector or a matrix."""
        top, (width, _, levels) = right[: self._pattern.first], self._inverse.shape
        solved = np.einsum("abl,blr->alr", self._inverse, top.reshape(width, levels, -1))
        if not self._pattern.others:
            return solved.reshape(top.shape)
        rest = self._solve_rest(right[len(top) :] - self._multipliers.T @ top)
        return np.concatenate([solved.reshape(top.shape) - self._multipliers @ rest, rest])

    def diagonal_blocks(self) -> list[np.ndarray]:
        """For each factor, the inverse's block for each level, with the levels on the last axis."""
        pattern, (first, *rest) = self._pattern, self._pattern.design.groupings
        blocks = [self._inverse.copy(), *(np.empty((g.width, g.width, g.levels)) for g in rest)]
        for grouping, block in zip(rest, blocks[1:]):
            step = max(1, _CELLS_AT_ONCE // (pattern.design.size * grouping.width))
            for start in range(0, grouping.levels, step):
                levels = np.arange(start, min(start + step, grouping.levels))
                places = grouping.places(levels) - pattern.first
                units = np.zeros((pattern.others, places.size))
                units[places.ravel(), np.arange(places.size)] = 1
                columns = self._solve_rest(units)
                own = np.arange(places.size).reshape(places.shape)
                block[..., levels] = columns[places[:, None], own]
                left, right = (
                    (self._multipliers @ each).reshape(first.width, first.levels, -1)
                    for each in (columns, units)
                )
                blocks[0] += np.einsum("alr,blr->abl", left, right)
        return blocks


def _places(crossings: Sequence[Crossing]) -> np.ndarray:
    return np.hstack([crossing.places() for crossing in crossings])


def _inverted(blocks: np.ndarray) -> tuple[np.ndarray, float]:
    """Gauss-Jordan inverses along the last axis, in place, and their summed log determinant."""
    log_det = 0.0
    for j, row in enumerate(blocks):
        column = blocks[:, j].copy()
        log_det += np.log(column[j]).sum()
        blocks[:, j], row[j] = 0, 1
        row /= column[j]
        column[j] = 0
        blocks -= column[:, None] * row
    return blocks, log_det


def _factored(matrix: Array) -> tuple[Callable[[np.ndarray], np.ndarray], float]:
    """A solver for a positive definite matrix, and its log determinant."""
    from scipy.linalg.lapack import dpotrf, dpotrs

    if not isinstance(matrix, np.ndarray):
        size = matrix.shape[0]
        if size**3 > _CHEAP_PRODUCT and matrix.nnz < _DENSE_SHARE * size**2:
            from scipy.sparse.linalg import splu

            lu = splu(matrix.tocsc(), "MMD_AT_PLUS_A", 0, options={"SymmetricMode": True})
            return lu.solve, np.log(lu.U.diagonal()).sum()
        matrix = matrix.toarray()
    root, failed = dpotrf(matrix.T, lower=True, overwrite_a=True)
    log_det = np.nan if failed else 2 * np.log(root.diagonal()).sum()
    return lambda right: dpotrs(root, right, lower=True)[0], log_det
