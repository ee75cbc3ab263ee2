"""Means of groups of rows, and the deviations from them in condensed form.

The signs of R's discriminants come from Householder reflections of the p columns of deviations.
Those depend only on the first p rows and on the cross products of the rest, so a tall matrix can be
replaced by its first p rows above a triangle, with the same singular vectors and the same signs.
"""

import numpy as np
from numpy.typing import NDArray

from rstyle.numerics.parallel import row_blocks, steady_rounding
from rstyle.numerics.regression.blocks import Rows, over_blocks
from rstyle.numerics.regression.triangle import (
    CROSS_PRODUCTS,
    REFLECTIONS,
    NotFiniteError,
    triangle_of,
)
from rstyle.numerics.summation import refined_means
from rstyle.numerics.typing import Floats, Indices

_BLOCK_CELLS = 200_000
_LEAST_BLOCK_ROWS = 4096
_WORST_CANCELLATION = 1e3
_FEW_GROUPS = 32


def blocks_of(x: Rows) -> list[slice]:
    """Blocks that fit in the cache if they can, but are tall enough to repay a call per column."""
    rows, columns = x.shape
    return row_blocks(rows, max(_BLOCK_CELLS // max(columns, 8), _LEAST_BLOCK_ROWS, 2 * columns))


class Groups:
    """The rows of `x`, each in the group that `labels` gives from 0. No group is empty.

    `condensed` holds the deviations from `means`: one matrix if `pooled`, else one for each group.
    """

    @np.errstate(all="ignore")
    def __init__(self, x: Rows, labels: Indices, pooled: bool) -> None:
        steady_rounding(x.shape[0] * x.shape[1])
        self.x, self.labels = x, labels
        self.counts = np.bincount(labels)
        self._part_count = 1 if pooled else len(self.counts)
        narrow = labels.astype(np.min_scalar_type(len(self.counts)))  # These sort fastest.
        self._parts = np.zeros_like(narrow) if pooled else narrow
        self._blocks = blocks_of(x)
        self.condensed = self._at_once() if len(self._blocks) == 1 else self._by_blocks()

    def deviations(self, rows: slice) -> Floats:
        """Rows less the means of their groups."""
        return self._less(self.means, rows)

    def _less(self, centres: Floats, rows: slice) -> Floats:
        own = centres.T.take(self.labels[rows], axis=1).T
        return np.subtract(self.x[rows], own, out=own)

    def _set_means(self, means: Floats) -> None:
        if not np.isfinite(means).all():
            raise NotFiniteError
        self.means = means

    def _at_once(self) -> list[Floats]:
        members = _split(self.x[:], self.labels, len(self.counts))
        self._set_means(np.array([refined_means(rows) for rows in members]))
        return _split(self.deviations(slice(None)), self._parts, self._part_count)

    def _by_blocks(self) -> list[Floats]:
        """One pass, about a member of each group, so that a constant column stays exact."""
        members = np.empty(len(self.counts), dtype=np.intp)
        members[self.labels] = np.arange(len(self.labels))
        origins = np.vstack([self.x[row : row + 1] for row in members.tolist()])
        on_top = np.zeros(len(self.labels), dtype=bool)
        for part in range(self._part_count):
            on_top[np.flatnonzero(self._parts == part)[: self.x.shape[1]]] = True

        sums, products, top_rows = self._moments(origins, on_top)
        shifts = sums / self.counts[:, None]
        self._set_means(origins + shifts)
        tops = _split(top_rows - shifts[self.labels[on_top]], self._parts[on_top], self._part_count)
        between = np.split(shifts * np.sqrt(self.counts)[:, None], self._part_count)
        quick = (_remainder(*each) for each in zip(products, between, tops))
        triangles = [triangle for triangle in quick if triangle is not None]
        if len(triangles) < len(tops):
            triangles = self._reflected(on_top)
        return [np.vstack(pair) for pair in zip(tops, triangles)]

    def _moments(self, origins: Floats, on_top: NDArray[np.bool_]) -> tuple[Floats, Floats, Floats]:
        """About `origins`: each group's sums, each part's cross products, and the top rows."""

        def of_block(rows: slice) -> tuple[Floats, Floats, Floats]:
            block = self._less(origins, rows)
            pieces = _split(block, self._parts[rows], self._part_count)
            sums = _group_sums(block, self.labels[rows], len(self.counts))
            return (
                sums,
                np.array([np.dot(a.T, a) for a in pieces]),
                block[np.flatnonzero(on_top[rows])],
            )

        blocks = over_blocks(of_block, self._blocks)
        sums, products, *top_rows = next(blocks)
        for more_sums, more_products, more_rows in blocks:
            sums += more_sums
            products += more_products
            top_rows.append(more_rows)
        return sums, products, np.vstack(top_rows)

    def _reflected(self, on_top: NDArray[np.bool_]) -> list[Floats]:
        """The triangles by a second, slower pass, which loses no digits."""

        def of_block(rows: slice) -> list[Floats]:
            block = self.deviations(rows)
            block[on_top[rows]] = 0
            return list(map(triangle_of, _split(block, self._parts[rows], self._part_count)))

        blocks = over_blocks(of_block, self._blocks)
        triangles = next(blocks)
        for more in blocks:
            triangles = list(map(REFLECTIONS.combine, triangles, more))
        return triangles


def _group_sums(x: Floats, labels: Indices, count: int) -> Floats:
    if count > _FEW_GROUPS:
        return np.transpose([np.bincount(labels, column, count) for column in x.T])
    return np.dot(np.eye(count).take(labels, axis=1), x)


def _remainder(products: Floats, between: Floats, top: Floats) -> Floats | None:
    """The triangle of `products` less those of two matrices; None if that costs too many digits."""
    rest = products - between.T @ between - top.T @ top
    if not (rest.diagonal() * _WORST_CANCELLATION > products.diagonal()).all():
        return None
    # A regression's triangle ends with the response, for which zeros stand in.
    triangle = CROSS_PRODUCTS.triangle(np.pad(rest, (0, 1)))
    return None if triangle is None else triangle[:-1, :-1]


def _split(x: Floats, parts: NDArray[np.integer], count: int) -> list[Floats]:
    if count == 1:
        return [x]
    ends = np.bincount(parts, minlength=count).cumsum()[:-1]
    return [x.T.take(rows, axis=1).T for rows in np.split(np.argsort(parts, kind="stable"), ends)]
