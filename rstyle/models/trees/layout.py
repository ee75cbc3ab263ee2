"""Where a tree's nodes go on the page, and the lines that join them."""

from typing import NamedTuple

import numpy as np

from rstyle.graphics import lines
from rstyle.numerics.trees.preorder import children_sums

_LEAST_LEVELS = 4


class Layout(NamedTuple):
    """The options of `plot(tree)` that move its nodes."""

    uniform: bool = False
    branch: float = 1
    nspace: float | None = None  # None leaves the tree uncompressed
    minbranch: float = 0.3
    relative: bool = True  # whether heights fall from 1, or are the deviances or depths themselves

    def places(self, nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each node's x and y."""
        return _across(nodes, self.nspace), self._heights(nodes)

    def shoulders(self, nodes: np.ndarray, x: np.ndarray) -> np.ndarray:
        """For each node, the x at which its line leaves the level of its parent."""
        above = x[nodes["parent"]]
        return above + self.branch * (x - above)

    def _heights(self, nodes: np.ndarray) -> np.ndarray:
        depths, parents, risks = nodes["depth"], nodes["parent"], nodes["risk"]
        if self.uniform:
            levels = max(depths.max(), _LEAST_LEVELS)
            return (1 + depths.max() - depths) / levels if self.relative else 0.0 - depths
        drops = (risks - children_sums(nodes, risks)) / (risks[0] or 1)
        drops[np.isclose(drops, 0)] = self.minbranch * drops[nodes["right"] > 0].mean()
        y = np.ones(len(nodes))
        for index, parent in enumerate(parents[1:].tolist(), start=1):
            y[index] = y[parent] - drops[parent]
        return y if self.relative else y * risks[0]


def _across(nodes: np.ndarray, nspace: float | None) -> np.ndarray:
    """Leaves one apart and parents midway; compressed, subtrees slide under their neighbours."""
    x = np.cumsum(nodes["right"] == 0).astype(float)
    reach = np.zeros(len(nodes))  # half the width of each node's shoulders
    ends = np.arange(1, len(nodes) + 1)  # of each subtree
    for index in np.flatnonzero(nodes["right"])[::-1]:
        right = nodes["right"][index]
        ends[index] = ends[right]
        if nspace is not None:
            halves = slice(index + 1, right), slice(right, ends[right])
            x[halves[1]] -= _narrowest_gap(nodes["depth"], x, reach, *halves) - 1
            reach[index] = nspace * (x[right] - x[index + 1]) / 2
        x[index] = (x[index + 1] + x[right]) / 2
    return x


def _narrowest_gap(
    depths: np.ndarray, x: np.ndarray, reach: np.ndarray, left: slice, right: slice
) -> float:
    """The least room between two subtrees at any depth."""
    edges = np.full((2, depths[left.start : right.stop].max() + 1), np.inf)
    np.minimum.at(edges[0], depths[left], -(x[left] + reach[left]))
    np.minimum.at(edges[1], depths[right], x[right] - reach[right])
    return edges.sum(axis=0).min()


def draw_branches(
    nodes: np.ndarray, x: np.ndarray, y: np.ndarray, shoulders: np.ndarray, **pars: object
) -> None:
    """Join each node to its parent: along to the shoulder, then down."""
    parents, gaps = nodes["parent"], np.full(len(nodes), np.nan)
    across = np.column_stack([x[parents], shoulders, x, gaps])[1:]
    up = np.column_stack([y[parents], y[parents], y, gaps])[1:]
    lines(across.ravel(), up.ravel(), **pars)
