"""Means of groups of rows, and the deviations from them in condensed form.

The signs of R's discriminants come from Householder reflections of the p columns of deviations.
Those depend only on the first p rows and on the cross products of the rest, so a tall matrix can be
replaced by its first p rows above a triangle, with the same singular vectors and the same signs.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from rstyle.numerics.regression.triangle import (
    NotFiniteError,
    Rows,
    blocks_of,
    from_cross_products,
    householder,
    merged,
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

        def reduced(reduce: Callable[[Floats], Floats], rows: slice) -> list[tuple[Floats, Floats]]:
            """For each part, those of its first p rows in this block, and the others reduced."""
            pieces = _split(self.deviations(rows), parts[rows], count)
            cuts = [np.count_nonzero((rows.start <= head) & (head < rows.stop)) for head in heads]
            return [(piece[:cut].copy(), reduce(piece[cut:])) for piece, cut in zip(pieces, cuts)]

        tops: list[list[Floats]] = [[] for _ in heads]
        products = np.zeros((count, self.x.shape[1] + 1, self.x.shape[1] + 1))
        for block in over_blocks(lambda rows: reduced(lambda a: a.T @ a, rows), self.blocks):
            for part, (top, product) in enumerate(block):
                tops[part].append(top)
                with np.errstate(all="ignore"):
                    products[part, :-1, :-1] += product
        triangles = [_triangle(product) for product in products]
        if any(triangle is None for triangle in triangles):
            blocks = over_blocks(lambda rows: reduced(householder, rows), self.blocks)
            triangles = [merged(piece for _, piece in part) for part in zip(*blocks)]
        return [np.vstack([*top, triangle]) for top, triangle in zip(tops, triangles)]


def _triangle(products: Floats) -> Floats | None:
    """The last row and column stand for a response, of which there is none here."""
    triangle = from_cross_products(products)
    return None if triangle is None else triangle[:-1, :-1]


def _split(x: Floats, parts: NDArray[np.integer], count: int) -> list[Floats]:
    if count == 1:
        return [x]
    in_order = x.T.take(np.argsort(parts, kind="stable"), axis=1).T
    return np.split(in_order, np.bincount(parts, minlength=count).cumsum()[:-1])
