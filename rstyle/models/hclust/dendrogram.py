"""Other views of a hierarchy: as a dendrogram, and as the distances that it implies."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from rstyle.base.arguments import number
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_number
from rstyle.generics import plot, text
from rstyle.graphics import points, segments, strheight, strwidth
from rstyle.graphics.charts.plot_default import with_defaults
from rstyle.models.hclust.distances import Distances, as_dist
from rstyle.models.hclust.fit import HclustFit, as_hclust
from rstyle.models.hclust.plots import branches, leaf_names
from rstyle.objects import Matrix, Positions, RList, Vector, as_r, as_vector, report
from rstyle.objects.protocol import Subsettable
from rstyle.syntax.names import quote_string
from rstyle.typing import ListLike


@dataclass(frozen=True, repr=False, eq=False)
class Dendrogram(Subsettable):
    """A hierarchy that is drawn without titles, and with its leaves at height 0 by default.

    A part of another has the `numbers` that its leaves had there, and perhaps their `bases`.
    `edge_colours` go by the number in `merge` of the node under the edge.
    """

    r_class = "dendrogram"

    tree: HclustFit
    hang: float
    numbers: np.ndarray | None = None
    bases: np.ndarray | None = None
    edge_colours: dict[int, str] = field(default_factory=dict)

    def structure(self, max_level: float, digits: int, last: str) -> str:
        """What `str_` prints: a line for each node, down to `max_level`."""
        merges, names, lines = self.tree.merge.values, _leaf_names(self), []
        sizes = {-leaf: 1 for leaf in range(1, len(names) + 1)}
        for step, (left, right) in enumerate(merges.tolist(), start=1):
            sizes[step] = sizes[left] + sizes[right]
        pending = [(len(merges) or -1, "", " ")]
        while pending:
            node, stem, indent = pending.pop()
            if node < 0:
                name = names.values[-node - 1]
                shown, colour = (
                    quote_string(name) if isinstance(name, str) else name,
                    self.edge_colours.get(node),
                )
                lines.append(
                    f"{stem}--leaf {shown} " + (f"( edgePar.col = {colour} )" if colour else "")
                )
                continue
            height = format_number(self.tree.height[node - 1], digits)
            is_last = len(indent) // 3 >= max_level
            figures = f"2 branches and {sizes[node]} members at h = {height}"
            lines.append(f"{stem}--[dendrogram w/ {figures}]" + " .." * is_last)
            if not is_last:
                left, right = merges[node - 1]
                pending += [
                    (right, f"{indent} {last}", f"{indent}   "),
                    (left, f"{indent} |", f"{indent} | "),
                ]
        return "\n".join(lines)


def as_dendrogram(object: HclustFit, hang: float = -1) -> Dendrogram:
    """The result of `hclust` as R's other kind of tree.

    Parameters
    ----------
    object : HclustFit
        From `hclust`.
    hang : float
        How far leaves hang below their merge, as a share of the height; if negative, down to 0.

    Returns
    -------
    Dendrogram
        It serves for `plot`, `labels`, `cut` and `cophenetic`; `.r.item[1]` is its left branch.

    Examples
    --------
    >>> as_dendrogram(hclust(dist(c(1, 2, 6))))
    'dendrogram' with 2 branches and 3 members total, at height 5
    """
    return Dendrogram(as_hclust(object), hang)


@as_hclust.register
def _as_hclust(x: Dendrogram) -> HclustFit:
    return x.tree


def order_dendrogram(x: Dendrogram) -> Positions:
    """The observations as their leaves stand, from left to right.

    >>> order_dendrogram(as_dendrogram(hclust(dist(c(1, 2, 6)))))
    [1] 3 1 2
    """
    order, numbers = as_hclust(x).order, getattr(x, "numbers", None)
    return order if numbers is None else Positions(numbers[order.values - 1])


@report.register
def _report(x: Dendrogram, digits: int | None = None) -> str:
    if not len(x.tree.height):
        height = format_number(0.0 if x.bases is None else x.bases[0], digits)
        return f"'dendrogram' leaf '{_leaf_names(x)[0]}', at height {height} "
    members, height = len(x.tree.order), format_number(x.tree.height[-1], digits)
    return f"'dendrogram' with 2 branches and {members} members total, at height {height} "


@plot.register
def _plot(
    x: Dendrogram,
    type: str = "rectangle",
    center: bool = False,
    edge_root: bool = False,
    nodePar: ListLike | None = None,
    edgePar: ListLike | None = None,
    leaflab: str = "perpendicular",
    dLeaf: float | None = None,
    *,
    horiz: bool = False,
    **pars: Any,
) -> None:
    """The tree without titles.

    type : {"rectangle", "triangle"}
        The shape of the branches.
    center, edge_root, horiz : bool
        Centre each node over its leaves; draw an edge to the root; lay the tree on its side.
    nodePar, edgePar : dict, optional
        Graphical parameters, each with one value, or one for inner nodes and one for leaves.
    leaflab, dLeaf
        How the labels run ("perpendicular", "textlike" or "none"), and their gap from the leaves.
    """
    if not len(x.tree.height):
        raise RError("a single leaf cannot be plotted")
    square = match_arg(type, ["rectangle", "triangle"], "type") == "rectangle"
    leaflab = match_arg(leaflab, ["perpendicular", "textlike", "none"], "leaflab")
    nodes, node_styles, edge_styles = (
        _nodes(x, center, edge_root),
        _inner_and_leaf(nodePar),
        _inner_and_leaf(edgePar),
    )
    turn = -1 if horiz else 1
    _open_panel(len(x.tree.order), nodes.top.max(), horiz, pars)
    for is_leaf in (False, True):
        place, height, parent_place, top = (
            values[(nodes.ids < 0) == is_leaf] for values in nodes[1:]
        )
        corners = [(place, height), *[(place, top)] * square, (parent_place, top)]
        pen = edge_styles[is_leaf]
        if x.edge_colours:
            usual, ids = pen.get("col", ["black"])[0], nodes.ids[(nodes.ids < 0) == is_leaf]
            pen = pen | {"col": [x.edge_colours.get(node, str(usual)) for node in ids]}
        for start, end in pairwise(corners):
            segments(*start[::turn], *end[::turn], **pen)
        symbol = {k: v for k, v in node_styles[is_leaf].items() if not k.startswith("lab_")}
        if nodePar is not None:
            points(*(place, height)[::turn], **with_defaults(symbol, pch=1 + is_leaf, xpd=True))
    if leaflab != "none":
        font = {
            k.removeprefix("lab_"): v for k, v in node_styles[True].items() if k.startswith("lab_")
        }
        _label_leaves(x, nodes, horiz, leaflab == "perpendicular" and not horiz, dLeaf, font)


class _Nodes(NamedTuple):
    """Each node's number in `merge`, its own place and height, and those of its parent."""

    ids: np.ndarray
    place: np.ndarray
    height: np.ndarray
    parent_place: np.ndarray
    top: np.ndarray


def _nodes(x: Dendrogram, center: bool, edge_root: bool) -> _Nodes:
    merges, heights = x.tree.merge.values, x.tree.height.values
    across, ends, _ = branches(x.tree, number(x.hang, "hang"), center)
    if x.bases is not None:
        ends[merges < 0] = x.bases[-merges[merges < 0] - 1]
    parent_places = np.empty(len(merges))
    parent_places[merges[merges > 0] - 1] = across[merges > 0]
    parent_places[-1] = (len(merges) + 2) / 2 if center else across[-1].mean()
    root = (
        len(merges),
        parent_places[-1],
        heights[-1],
        parent_places[-1],
        heights[-1] * (1 + edge_root / 16),
    )
    others = merges, across, ends, parent_places.repeat(2), heights.repeat(2)
    return _Nodes(*map(np.append, others, root))


def _inner_and_leaf(parameters: ListLike | None) -> list[dict[str, Any]]:
    """Those for inner nodes and those for leaves, from a list of one or two values each."""
    given = as_r({} if parameters is None else parameters)
    if not isinstance(given, RList) or (len(given) and given.element_names is None):
        raise RError("'nodePar' and 'edgePar' must be named lists of graphical parameters")
    cells = {name.replace(".", "_"): as_vector(value, name) for name, value in given.items()}
    return [{name: v[part] for name, v in cells.items()} for part in (slice(1), slice(-1, None))]


def _open_panel(leaves: int, top: float, horiz: bool, pars: dict[str, Any]) -> None:
    row, rise = (0.5, leaves + 0.5), (0, top)
    own: dict[str, Any] = {"xlim": rise[::-1], "yaxt": "n"} if horiz else {"xaxt": "n"}
    own |= {"xlab": "", "ylab": "", "frame_plot": False}
    plot(*((rise, row) if horiz else (row, rise)), type="n", **own | pars)


def _leaf_names(x: Dendrogram) -> Vector:
    return leaf_names(x.tree, x.numbers if x.tree.labels is None else None)


def _label_leaves(
    x: Dendrogram,
    nodes: _Nodes,
    horiz: bool,
    upright: bool,
    gap: float | None,
    font: dict[str, Any],
) -> None:
    is_leaf = nodes.ids < 0
    names = _leaf_names(x).at(-nodes.ids[is_leaf] - 1)
    gap = 0.75 * abs(strwidth("w") if horiz else strheight("x")) if gap is None else gap
    at = nodes.place[is_leaf], nodes.height[is_leaf] - number(gap, "dLeaf")
    adj = (0, 0.5) if horiz else (1, 0.5) if upright else (0.5, 1)
    text(*at[:: -1 if horiz else 1], names, srt=90 * upright, adj=adj, xpd=True, **font)


def cophenetic(x: HclustFit | Dendrogram) -> Distances:
    """For each pair of observations, the height at which they first share a cluster.

    Parameters
    ----------
    x : HclustFit or Dendrogram
        The tree.

    Returns
    -------
    Distances
        As from `dist`.

    Examples
    --------
    >>> cophenetic(hclust(dist(c(1, 2, 6))))
      1 2
    2 1
    3 5 5
    """
    tree = as_hclust(x)
    heights = np.zeros((len(tree.order),) * 2)
    members: dict[int, list[int]] = {}
    for step, (pair, height) in enumerate(zip(tree.merge.tolist(), tree.height), start=1):
        left, right = ([-node - 1] if node < 0 else members.pop(node) for node in pair)
        heights[np.ix_(left, right)] = heights[np.ix_(right, left)] = height
        members[step] = left + right
    return as_dist(Matrix(heights, dimnames=[tree.labels, tree.labels]))
