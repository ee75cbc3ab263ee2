"""The dendrogram."""

from typing import Any

import numpy as np

from rstyle.base.arguments import counts, doubles, number
from rstyle.errors import RError
from rstyle.generics import plot, text
from rstyle.graphics import axis, par, pretty, rect, segments, strwidth
from rstyle.graphics.charts.plot_default import for_frame
from rstyle.graphics.page.settings import inline_only
from rstyle.models.hclust.fit import HclustFit, as_hclust, cutree, group_counts
from rstyle.objects import Positions, RList, Vector, as_vector
from rstyle.syntax import nodes
from rstyle.syntax.deparser import deparse
from rstyle.typing import VectorLike

_LEAST_TREE_SHARE = 0.3


@plot.register
def _plot(
    x: HclustFit,
    labels: VectorLike | None = None,
    hang: float = 0.1,
    check: bool = True,
    axes: bool = True,
    frame_plot: bool = False,
    ann: bool = True,
    main: str = "Cluster Dendrogram",
    sub: str | None = None,
    xlab: str | None = None,
    ylab: str = "Height",
    cex: float = 1,
    **pars: Any,
) -> None:
    """The dendrogram.

    labels : vector or False, optional
        The leaves' labels, in the order of the data; False for none.
    hang : float
        How far leaves hang below their merge, as a share of the height; if negative, down to 0.
    check : bool
        Has no effect, as a tree cannot be changed into an invalid one.
    """
    leaves, heights, style = len(x.order), x.height.values, inline_only(pars)
    names = leaf_names(x, labels)
    across, ends, leaf_heights = branches(x, number(hang, "hang"))
    # Leave room below the lowest leaf for the longest label.
    label_inches = doubles(strwidth(names, "inches", cex=cex)).max() + 0.1
    share = max(1 - label_inches / par("pin")[1], _LEAST_TREE_SHARE)
    bottom = heights.max() - (heights.max() - leaf_heights.min()) / share
    source = x.call.arguments.get("d", nodes.Name("d"))
    plot(
        [1, leaves],
        [bottom, heights.max()],
        type="n",
        axes=False,
        frame_plot=frame_plot,
        ann=ann,
        main=main,
        sub=f'hclust (*, "{x.method}")' if sub is None else sub,
        xlab=deparse(source) if xlab is None else xlab,
        ylab=ylab,
        **pars,
    )
    if axes:
        axis(2, at=pretty([heights.min(), heights.max()]), **for_frame(style, "lty", "lwd"))
    segments(across.ravel(), ends.ravel(), across.ravel(), np.repeat(heights, 2), **style)
    segments(across[:, 0], heights, across[:, 1], heights, **style)
    gap = (heights.max() - bottom) / 100
    places = np.argsort(x.order.values) + 1
    text(
        places,
        leaf_heights - gap,
        names,
        cex=cex,
        **{"xpd": True} | style | {"srt": 90, "adj": (1, 0.5)},
    )


def leaf_names(tree: HclustFit, labels: VectorLike | None) -> Vector:
    """The label of each leaf, in the order of the data."""
    leaves = len(tree.order)
    if labels is False:
        return as_vector([""] * leaves)
    if labels is None or labels is True:
        labels = range(1, leaves + 1) if tree.labels is None else tree.labels
    if len(names := as_vector(labels, "labels")) != leaves:
        raise RError(f"there are {len(names)} labels for {leaves} leaves")
    return names


def branches(
    tree: HclustFit, hang: float, center: bool = False
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each merge, where its two branches stand and end; and where each leaf ends.

    A branch stands midway between its own two or, with `center`, between its outermost leaves.
    """
    merges, heights = tree.merge.values, tree.height.values
    places, across = np.argsort(tree.order.values) + 1.0, np.empty(merges.shape)
    spans = np.empty(merges.shape)
    for step, pair in enumerate(merges.tolist()):
        left, right = (places[[-i - 1, -i - 1]] if i < 0 else spans[i - 1] for i in pair)
        across[step] = left.mean(), right.mean()
        spans[step] = (left[0], right[1]) if center else across[step]
    is_leaf = merges < 0
    hanging = heights - hang * np.ptp(heights) if hang >= 0 else np.zeros(len(heights))
    ends = np.where(is_leaf, hanging[:, None], heights[np.maximum(merges, 1) - 1])
    leaf_heights = np.empty(len(places))
    leaf_heights[-merges[is_leaf] - 1] = ends[is_leaf]
    return across, ends, leaf_heights


def rect_hclust(
    tree: HclustFit,
    k: int | None = None,
    which: VectorLike | None = None,
    x: VectorLike | None = None,
    h: float | None = None,
    border: VectorLike = 2,
    cluster: VectorLike | None = None,
) -> RList:
    """Frame the clusters on a dendrogram.

    Parameters
    ----------
    tree : HclustFit
        The tree that was plotted.
    k, h : number
        The number of clusters, or else the height of the cut.
    which, x : vector, optional
        Frame only the clusters at these places from the left, or those over these coordinates.
    border : colour or vector
        The frames' colours.
    cluster : vector, optional
        The result of `cutree` for this cut, if it is at hand.

    Returns
    -------
    RList
        The members of each cluster that was framed.

    Examples
    --------
    >>> tree = hclust(dist(c(1, 2, 6)))
    >>> plot(tree)
    >>> rect_hclust(tree, k=2)[0]
    [1] 3
    """
    left, right, top, members = cluster_frames(as_hclust(tree), k, which, x, h, cluster)
    rect(left, par("usr")[2], right, top, border=border, xpd=True)
    return members


def cluster_frames(
    tree: HclustFit,
    k: int | None,
    which: VectorLike | None,
    x: VectorLike | None,
    h: float | None,
    cluster: VectorLike | None,
) -> tuple[np.ndarray, np.ndarray, float, RList]:
    """The two sides of each chosen cluster's frame, their height, and the members."""
    groups_wanted, *others = group_counts(tree, k, h)
    if others or not 2 <= groups_wanted < len(tree.order):
        raise RError(f"the cut must give one number of clusters, from 2 to {len(tree.order) - 1}")
    groups = as_vector(cutree(tree, k, h) if cluster is None else cluster, "cluster")
    if len(groups) != len(tree.order):
        raise RError(f"'cluster' must give the cluster of each of {len(tree.order)} leaves")
    in_order = groups.values[tree.order.values - 1]
    edges = np.flatnonzero(np.diff(in_order, prepend=0, append=0))
    if len(edges) != groups_wanted + 1:
        raise RError("'cluster' must be the clusters of this cut, as cutree gives them")
    if x is not None:
        which = np.searchsorted(edges, doubles(x), "left")
    chosen = np.arange(groups_wanted) if which is None else counts(which, "which") - 1
    if not ((chosen >= 0) & (chosen < groups_wanted)).all():
        raise RError(f"'which' must be between 1 and {groups_wanted}")
    top = tree.height.values[::-1][groups_wanted - 2 : groups_wanted].mean()
    members = (np.flatnonzero(groups.values == in_order[edges[i]]) for i in chosen)
    listed = RList(Positions(rows + 1, groups.at(rows).names) for rows in members)
    return edges[chosen] + 0.66, edges[chosen + 1] + 0.33, top, listed
