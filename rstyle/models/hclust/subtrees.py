"""Parts of a dendrogram: its branches, and what lies above and below a cut."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from rstyle.base import cut, labels
from rstyle.base.arguments import count, number, text_vector
from rstyle.errors import RError
from rstyle.models.hclust.dendrogram import Dendrogram, order_dendrogram
from rstyle.objects import Matrix, Positions, RList, Vector
from rstyle.objects.protocol import extract_item


@labels.register
def _labels(object: Dendrogram) -> Vector:
    """A dendrogram gives its leaves' labels, or else their numbers, from left to right."""
    names = object.tree.labels
    return order_dendrogram(object) if names is None else names.at(object.tree.order.values - 1)


@extract_item.register
def _branch(x: Dendrogram, key: object) -> Dendrogram:
    if (side := count(key, "i", least=1)) > 2 or not len(x.tree.height):
        raise RError("subscript out of bounds: a dendrogram has two branches, and a leaf none")
    return _subtree(x, x.tree.merge.values[-1, side - 1])


@cut.register  # type: ignore[arg-type]
def _cut(x: Dendrogram, h: float) -> RList:
    """A dendrogram gives the tree `upper` above the height `h`, and the list `lower` under it."""
    h, heights = number(h, "h"), x.tree.height.values
    if not len(heights):
        raise RError("a leaf cannot be cut")
    ends, upper = _walk(
        x, len(heights), lambda node: node < len(heights) and heights[node - 1] <= h
    )
    names = text_vector(f"Branch {i + 1}" for i in range(len(ends)))
    bases = np.where(ends > 0, heights[np.maximum(ends, 1) - 1], 0)
    tree = replace(upper.tree, labels=names)
    lower = RList(_subtree(x, node) for node in ends)
    return RList({"upper": replace(upper, tree=tree, bases=bases), "lower": lower})


def _subtree(x: Dendrogram, root: int) -> Dendrogram:
    ends, part = _walk(x, root, lambda node: False)
    rows, names = -ends - 1, x.tree.labels
    return replace(
        part,
        tree=replace(part.tree, labels=None if names is None else names.at(rows)),
        numbers=rows + 1 if x.numbers is None else x.numbers[rows],
        bases=None if x.bases is None else x.bases[rows],
    )


def _walk(x: Dendrogram, root: int, is_end: Callable[[int], bool]) -> tuple[np.ndarray, Dendrogram]:
    """The nodes at which the tree under `root` ends, from left to right, and that tree."""
    merges, pending, ends, inner = x.tree.merge.values, [int(root)], [], []
    while pending:
        if (node := pending.pop()) < 0 or is_end(node):
            ends.append(node)
        else:
            inner.append(node)
            pending += merges[node - 1, ::-1].tolist()
    steps = np.sort(np.array(inner, dtype=np.intp))
    renumbered = {node: -i for i, node in enumerate(ends, 1)} | {
        n: i for i, n in enumerate(steps, 1)
    }
    pairs = np.array([renumbered[node] for node in merges[steps - 1].flat], np.int64).reshape(-1, 2)
    order = Positions(np.arange(1, len(ends) + 1))
    tree = replace(x.tree, merge=Matrix(pairs), height=x.tree.height.at(steps - 1), order=order)
    colours = {new: x.edge_colours[old] for old, new in renumbered.items() if old in x.edge_colours}
    return np.array(ends), Dendrogram(tree, x.hang, edge_colours=colours)
