"""Means of groups of rows, and the deviations from them in condensed form.

The signs of R's discriminants come from Householder reflections of the p columns of deviations.
Those depend only on the first p rows and on the cross products of the rest, so a tall matrix can be
replaced by its first p rows above a triangle, with the same singular vectors and the same signs.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rstyle.numerics.regression.triangle import (
    CROSS_PRODUCTS,
    REFLECTIONS,
    NotFiniteError,
    Reducer,
    Rows,
    blocks_of,
    over_blocks,
)
from rstyle.numerics.summation import refined_means

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


class Groups:
    """The rows of `x`, each in the group that `labels` gives from 0. No group is empty."""

    def __init__(self, x: Rows, labels: Indices) -> None:
        self.x, self.labels = x, labels
        self.counts = np.bincount(labels)
        self.blocks = blocks_of(x)
        self.means = self._exact_means() if len(self.blocks) == 1 else self._blocked_means()
        if not np.isfinite(self.means).all():
            raise NotFiniteError

    def deviations(self, rows: slice) -> Floats:
        """Rows less the means of their groups."""
        return self._less(self.means, rows)

    def pooled(self) -> Floats:
        """The deviations of all groups together, condensed."""
        (deviations,) = self._condensed(np.zeros(len(self.labels), dtype=np.uint8), 1)
        return deviations

    def separate(self) -> list[Floats]:
        """The deviations of each group, condensed."""
        narrow = self.labels.astype(np.min_scalar_type(len(self.counts)))  # These sort fastest.
        return self._condensed(narrow, len(self.counts))

    def _less(self, centres: Floats, rows: slice) -> Floats:
        own = centres.T.take(self.labels[rows], axis=1).T
        return np.subtract(self.x[rows], own, out=own)

    def _exact_means(self) -> Floats:
        members = _split(self.x[self.blocks[0]], self.labels, len(self.counts))
        return np.array([refined_means(rows) for rows in members])

    def _blocked_means(self) -> Floats:
        """Sums are taken about a member of each group, so that a constant column stays exact."""
        groups = np.arange(len(self.counts))
        members = np.empty(len(groups), dtype=np.intp)
        members[self.labels] = np.arange(len(self.labels))
        origins = np.vstack([self.x[row : row + 1] for row in members.tolist()])

        def sums(rows: slice) -> Floats:
            return (groups[:, None] == self.labels[rows]).astype(float) @ self._less(origins, rows)

        with np.errstate(all="ignore"):
            return origins + sum(over_blocks(sums, self.blocks)) / self.counts[:, None]

    def _condensed(self, parts: NDArray[np.integer], count: int) -> list[Floats]:
        if len(self.blocks) == 1:
            return _split(self.deviations(self.blocks[0]), parts, count)
        heads = [np.flatnonzero(parts == part)[: self.x.shape[1]] for part in range(count)]
        return self._reduced(parts, heads, _CROSS_PRODUCTS) or self._reduced(
            parts, heads, REFLECTIONS
        )

    @np.errstate(all="ignore")
    def _reduced(
        self, parts: NDArray[np.integer], heads: list[Indices], reducer: Reducer
    ) -> list[Floats]:
        """Each part's rows at `heads` above a triangle; nothing if that would lose digits."""

        def reduce(rows: slice) -> list[tuple[Floats, Floats]]:
            pieces = _split(self.deviations(rows), parts[rows], len(heads))
            cuts = [np.count_nonzero((rows.start <= head) & (head < rows.stop)) for head in heads]
            return [(a[:cut].copy(), reducer.reduce(a[cut:])) for a, cut in zip(pieces, cuts)]

        blocks = over_blocks(reduce, self.blocks)
        tops, rests = map(list, zip(*next(blocks)))
        for block in blocks:
            for part, (top, rest) in enumerate(block):
                tops[part] = np.vstack([tops[part], top])
                rests[part] = reducer.combine(rests[part], rest)
        triangles = [reducer.triangle(rest) for rest in rests]
        if any(triangle is None for triangle in triangles):
            return []
        return [np.vstack(pair) for pair in zip(tops, triangles)]


def _cholesky(products: Floats) -> Floats | None:
    """A regression's triangle ends with the response, for which zeros stand in."""
    triangle = CROSS_PRODUCTS.triangle(np.pad(products, (0, 1)))
    return None if triangle is None else triangle[:-1, :-1]


_CROSS_PRODUCTS = replace(CROSS_PRODUCTS, triangle=_cholesky)


def _split(x: Floats, parts: NDArray[np.integer], count: int) -> list[Floats]:
    if count == 1:
        return [x]
    in_order = x.T.take(np.argsort(parts, kind="stable"), axis=1).T
    return np.split(in_order, np.bincount(parts, minlength=count).cumsum()[:-1])
