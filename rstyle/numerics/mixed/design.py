"""The random effects' design Z, stored by grouping factor so that it is linear in the rows."""

from collections.abc import Sequence
from itertools import accumulate, pairwise, product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csc_array

# The covariance parameters are searched as asinh(theta / this), which is a logarithm for a large
# theta but passes smoothly through zero. The likelihood is even in each column of a template, so
# the search needs no bounds.
_SMALL_THETA = 0.25
_NEGLIGIBLE_THETA = 1e-6


class Term(NamedTuple):
    """The columns `z` have correlated effects, at each level of a factor with these `codes`."""

    factor: str
    codes: np.ndarray
    levels: int
    z: np.ndarray


class Grouping(NamedTuple):
    """All the terms of one factor: their rows of the template, and their places in `u`."""

    codes: np.ndarray
    levels: int
    columns: slice
    effects: slice

    @property
    def width(self) -> int:
        return self.columns.stop - self.columns.start

    def places(self, levels: np.ndarray) -> np.ndarray:
        """Where in `u` these levels' effects are, with a row for each column."""
        return self.effects.start + self.levels * np.arange(self.width)[:, None] + levels


class Crossing(NamedTuple):
    """The blocks of Z'WZ where two factors meet: one for each pair of levels that occurs."""

    left: Grouping
    right: Grouping
    left_levels: np.ndarray
    right_levels: np.ndarray
    summing: "csc_array"

    @classmethod
    def of(cls, left: Grouping, right: Grouping, z: np.ndarray) -> "Crossing":
        if left is right:
            pairs, codes = np.arange(left.levels) * (left.levels + 1), left.codes
        else:
            pairs, codes = np.unique(left.codes * right.levels + right.codes, return_inverse=True)
        products = (z[:, left.columns, None] * z[:, None, right.columns]).reshape(len(z), -1)
        places = codes[:, None] + len(pairs) * np.arange(products.shape[1])
        summing = _by_columns(products, places, len(pairs) * products.shape[1])
        return cls(left, right, *np.divmod(pairs, right.levels), summing)

    def places(self) -> np.ndarray:
        """The row and the column in Z'WZ of each number in the blocks."""
        rows, columns = self.left.places(self.left_levels), self.right.places(self.right_levels)
        return np.reshape(np.broadcast_arrays(rows[:, None], columns), (2, -1))

    def scaled(self, sums: np.ndarray, template: np.ndarray) -> np.ndarray:
        """The blocks of Lambda'Z'WZ Lambda, with the pairs of levels on the last axis."""
        left, right = (template[each.columns, each.columns] for each in (self.left, self.right))
        return right.T @ (left.T @ sums.reshape(len(left), -1)).reshape(len(left), len(right), -1)


class RandomDesign:
    """Z and the pattern of Lambda, for terms of which the first has the most levels.

    A `template` is the block diagonal of the terms' relative covariance factors. It refers to
    columns that have been made orthonormal within each term, so units and origins do not matter.
    """

    def __init__(self, terms: Sequence[Term]) -> None:
        factors = {term.factor: term for term in terms}
        order = sorted(range(len(terms)), key=lambda i: list(factors).index(terms[i].factor))
        spans = dict(zip(order, _slices([terms[i].z.shape[1] for i in order])))
        self.spans = [spans[i] for i in range(len(terms))]
        self.roots = [_root_of_moments(term.z) for term in terms]
        z = np.hstack([terms[i].z @ np.linalg.inv(self.roots[i]).T for i in order])
        self.width = z.shape[1]

        widths = [sum(t.z.shape[1] for t in terms if t.factor == name) for name in factors]
        counts = [width * term.levels for width, term in zip(widths, factors.values())]
        self.groupings = [
            Grouping(term.codes, term.levels, *where)
            for term, *where in zip(factors.values(), _slices(widths), _slices(counts))
        ]
        self._owners = [self.groupings[list(factors).index(term.factor)] for term in terms]
        places = np.vstack([each.places(each.codes) for each in self.groupings]).T
        self.size = sum(counts)
        self.zt = _by_columns(z, places, self.size)
        self.z = self.zt.T

        first, *rest = self.groupings
        pairs = [*product([first], self.groupings), *product(rest, rest)]
        self.crossings = [Crossing.of(left, right, z) for left, right in pairs]
        self._lower = np.nonzero(self.joined([np.tri(len(root)) for root in self.roots]))

    def cross_products(self, weights: np.ndarray) -> list[np.ndarray]:
        """Z'WZ, as the numbers of each crossing."""
        return [crossing.summing @ weights for crossing in self.crossings]

    def times(self, template: np.ndarray, u: np.ndarray) -> np.ndarray:
        """Lambda times a vector or a matrix. The transposed template gives Lambda'."""
        parts = [
            (template[each.columns, each.columns] @ u[each.effects].reshape(each.width, -1)).ravel()
            for each in self.groupings
        ]
        return (np.concatenate(parts) if len(parts) > 1 else parts[0]).reshape(u.shape)

    def joined(self, blocks: Sequence[np.ndarray]) -> np.ndarray:
        """The template that has a block for each term."""
        template = np.zeros((self.width, self.width))
        for span, block in zip(self.spans, blocks):
            template[span, span] = block
        return template

    @property
    def start(self) -> np.ndarray:
        """The point of the search at which the template is the identity."""
        return self.point(np.eye(self.width))

    def point(self, template: np.ndarray) -> np.ndarray:
        """The point of the search that has this template."""
        return np.arcsinh(template[self._lower] / _SMALL_THETA)

    def template(self, point: np.ndarray) -> np.ndarray:
        """The template at a point of the search."""
        template = np.zeros((self.width, self.width))
        template[self._lower] = _SMALL_THETA * np.sinh(point)
        return template

    def settled(self, point: np.ndarray) -> np.ndarray:
        """The point, with what has all but reached the boundary put on it."""
        return np.where(np.abs(point) * _SMALL_THETA < _NEGLIGIBLE_THETA, 0.0, point)

    def factors(self, template: np.ndarray) -> list[np.ndarray]:
        """Each term's lower triangular covariance factor, for its columns as they were given."""
        blocks = zip(self.roots, self.spans)
        return [lower_factor(np.linalg.solve(root.T, template[at, at])) for root, at in blocks]

    def effects(self, template: np.ndarray, u: np.ndarray) -> list[np.ndarray]:
        """Each term's `b`, with a row for each level."""
        return [
            (loading @ u[grouping.effects].reshape(grouping.width, -1)).T
            for grouping, loading in self.loadings(template)
        ]

    def loadings(self, template: np.ndarray) -> list[tuple[Grouping, np.ndarray]]:
        """Each term's factor, and the matrix that takes a level's `u` to the term's `b`."""
        return [
            (grouping, np.linalg.solve(root.T, template[span, grouping.columns]))
            for root, span, grouping in zip(self.roots, self.spans, self._owners)
        ]


def lower_factor(factor: np.ndarray) -> np.ndarray:
    """The Cholesky factor of `factor @ factor.T`, even where that is singular."""
    lower = np.asarray(np.linalg.qr(factor.T, mode="r")).T
    return lower * np.where(lower.diagonal() < 0, -1, 1) + 0.0


def _root_of_moments(z: np.ndarray) -> np.ndarray:
    """The Cholesky factor of z'z / n; if the columns are collinear, only their sizes."""
    root = lower_factor(z.T) / np.sqrt(len(z))
    sizes = np.linalg.norm(root, axis=1)
    if len(z) >= z.shape[1] and (root.diagonal() > 1e-9 * sizes).all():
        return root
    return np.diag(np.where(sizes > 0, sizes, 1.0))


def _slices(lengths: Sequence[int]) -> list[slice]:
    return [slice(*ends) for ends in pairwise(accumulate(lengths, initial=0))]


def _by_columns(values: np.ndarray, places: np.ndarray, height: int) -> "csc_array":
    """The sparse matrix whose column `i` has `values[i]` in the rows `places[i]`."""
    from scipy.sparse import csc_array

    starts = np.arange(0, values.size + 1, values.shape[1])
    return csc_array((values.ravel(), places.ravel(), starts), shape=(height, len(values)))
