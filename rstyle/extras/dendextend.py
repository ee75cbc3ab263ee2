"""dendextend's ways to mark the clusters of a dendrogram."""

from dataclasses import replace
from typing import Any

import numpy as np

from rstyle.base.arguments import flag, text_vector
from rstyle.base.text.paste import as_strings
from rstyle.errors import RError
from rstyle.extras.rainbow_hcl import rainbow_hcl
from rstyle.graphics import par, rect
from rstyle.models.hclust.dendrogram import Dendrogram, as_dendrogram
from rstyle.models.hclust.fit import HclustFit, as_hclust, cutree
from rstyle.models.hclust.plots import cluster_frames, leaf_names
from rstyle.objects import RList, Vector, as_vector
from rstyle.topics import declare_topic
from rstyle.typing import FunctionLike, VectorLike

declare_topic(
    __name__, "Extras: other packages", packages=["dendextend"], invisible=["rect.dendrogram"]
)


def color_branches(
    dend: Dendrogram | HclustFit,
    k: int | None = None,
    h: float | None = None,
    col: VectorLike | FunctionLike | None = None,
) -> Dendrogram:
    """The tree with a colour for each of `k` clusters, or for each cluster below the height `h`.

    `col` has the colours from left to right, or is a function of their number.

    >>> plot(color_branches(hclust(dist(data("USArrests"))), k=3))
    """
    dend = _labelled(dend)
    tree = dend.tree
    groups = as_vector(cutree(tree, len(tree.order) if k is None and h is None else k, h)).values
    if len(groups) != len(tree.order):
        raise RError("the cut must give one number of clusters")
    from_left = list(dict.fromkeys(groups[tree.order.values - 1]))
    if col is None:
        col = rainbow_hcl(len(from_left), c=90, l=50)
    palette = as_strings(col(len(from_left)) if callable(col) else col)
    colours = dict(zip(from_left, np.resize(palette, len(from_left)).tolist()))
    owners = {-leaf: group for leaf, group in enumerate(groups, start=1)}
    for step, (left, right) in enumerate(tree.merge.values.tolist(), start=1):
        if left in owners and owners[left] == owners.get(right):
            owners[step] = owners[left]
    return replace(dend, edge_colours={node: colours[group] for node, group in owners.items()})


def rect_dendrogram(
    tree: Dendrogram,
    k: int | None = None,
    which: VectorLike | None = None,
    x: VectorLike | None = None,
    h: float | None = None,
    border: VectorLike = 2,
    cluster: VectorLike | None = None,
    horiz: bool = False,
    **pars: Any,
) -> RList:
    """Frame the clusters on a dendrogram, which may lie on its side.

    Parameters
    ----------
    tree, k, which, x, h, border, cluster
        As for `rect_hclust`.
    horiz : bool
        As it was given to `plot`.
    **pars
        Passed to `rect`.

    Returns
    -------
    RList
        The members of each cluster that was framed.

    Examples
    --------
    >>> tree = as_dendrogram(hclust(dist(c(1, 2, 6))))
    >>> plot(tree, horiz=True)
    >>> len(rect_dendrogram(tree, k=2, horiz=True))
    2
    """
    left, right, top, members = cluster_frames(_labelled(tree).tree, k, which, x, h, cluster)
    pars = {"border": border, "xpd": True} | pars
    if flag(horiz, "horiz"):
        rect(top, left, par("usr")[1], right, **pars)
    else:
        rect(left, par("usr")[2], right, top, **pars)
    return members


def heights_per_k_dendrogram(dend: Dendrogram) -> Vector:
    """For each number of clusters that a cut can give, a height that gives it.

    >>> heights_per_k_dendrogram(as_dendrogram(hclust(dist(c(1, 2, 6)))))
      1   2   3
      7   3  -1
    """
    heights = as_hclust(dend).height.values
    if len(distinct := np.unique(heights)[::-1]) < 2:
        raise RError("the tree must merge at two heights or more")
    margin = np.abs(np.diff(distinct)).min() / 2
    cuts = np.append(distinct[0] + margin, distinct - margin)
    return Vector(cuts, names=[str(1 + (heights > cut).sum()) for cut in cuts])


def _labelled(tree: Dendrogram | HclustFit) -> Dendrogram:
    """dendextend turns the numbers of unlabelled leaves into text."""
    dend = tree if isinstance(tree, Dendrogram) else as_dendrogram(tree)
    names = leaf_names(dend.tree, dend.numbers if dend.tree.labels is None else None)
    return replace(dend, tree=replace(dend.tree, labels=text_vector(as_strings(names))))
