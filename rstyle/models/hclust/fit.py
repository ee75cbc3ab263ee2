"""Hierarchical clustering, and cutting its tree."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rstyle.base.arguments import counts, doubles, wrong_type
from rstyle.dispatch import generic_function
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import number_label
from rstyle.generics import augment, glance, nobs, tidy
from rstyle.models.core import Updatable, fitting_function, match_call
from rstyle.models.core.tidying import one_row, with_columns
from rstyle.models.hclust.distances import Distances
from rstyle.numerics.agglomeration import LINKAGES, agglomerate, cut_into, leaf_order
from rstyle.objects import Matrix, Positions, Vector, as_factor, as_vector, report
from rstyle.objects.labels import label_texts
from rstyle.typing import DataLike, VectorLike


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class HclustFit(Updatable):
    """Row i of `merge` joins two observations (negative) or earlier rows, at `height[i]`."""

    r_class = "hclust"
    components = ("merge", "height", "order", "labels", "method", "call", "dist.method")

    merge: Matrix
    height: Vector
    order: Positions
    labels: Vector | None
    method: str
    dist_method: str | None


@fitting_function
def hclust(d: Distances, method: str = "complete", members: VectorLike | None = None) -> HclustFit:
    """Join the two nearest clusters until one is left.

    Parameters
    ----------
    d : Distances
        From `dist` or `as_dist`.
    method : str
        The linkage: ward.D, ward.D2, single, complete, average, mcquitty, median or centroid.
    members : vector, optional
        The size of each object, if the objects are themselves clusters.

    Returns
    -------
    HclustFit
        With each `merge`, its `height`, and the `order` of the leaves.

    Examples
    --------
    >>> hclust(dist(c(1, 2, 6)), "average").height
    [1] 1.0 4.5
    """
    method = match_arg("ward.D" if method == "ward" else method, LINKAGES, "method")
    if not isinstance(d, Distances):
        raise wrong_type(d, "d", "distances, from dist(x) or as_dist(m)")
    if not len(d):
        raise RError("there must be at least 2 objects to cluster")
    if not np.isfinite(d.values.max() - d.values.min()):
        raise RError("some distances are NA or infinite; drop incomplete rows with na_omit(x)")
    sizes = np.ones(d.rows) if members is None else doubles(members, "members")
    if len(sizes) != d.rows or not (sizes > 0).all():
        raise RError(f"'members' must give a positive size for each of the {d.rows} objects")
    merges, heights = agglomerate(d.values, sizes, method)
    return HclustFit(
        call=match_call(),
        merge=Matrix(merges),
        height=Vector(heights),
        order=Positions(leaf_order(merges)),
        labels=None if d.labels is None else as_vector(label_texts(d.labels)),
        method=method,
        dist_method=d.method,
    )


def cutree(
    tree: HclustFit, k: VectorLike | None = None, h: VectorLike | None = None
) -> Vector | Matrix:
    """Each observation's group when the tree is cut into `k`, or at height `h`.

    Parameters
    ----------
    tree : HclustFit
        From `hclust`.
    k, h : number or vector
        The number of groups, or else the height of the cut.

    Returns
    -------
    Vector or Matrix
        Groups are numbered from 1 as they first appear. Several cuts give a column each.

    Examples
    --------
    >>> cutree(hclust(dist(c(1, 2, 6))), 2)
    [1] 1 1 2
    """
    labels = tree.labels if isinstance(tree, HclustFit) else None  # R names no other tree's groups.
    wanted = group_counts(tree := as_hclust(tree), k, h)
    columns = [pd.factorize(cut_into(tree.merge.values, groups))[0] + 1 for groups in wanted]
    if len(columns) == 1:
        return Vector(columns[0], names=labels)
    headings = map(number_label, doubles(h) if k is None else wanted)
    return Matrix(np.column_stack(columns), dimnames=[labels, list(headings)])


@generic_function
def as_hclust(x: object) -> HclustFit:
    """A dendrogram, or the result of `agnes` or `diana`, as if it came from `hclust`.

    >>> as_hclust(agnes(dist(c(1, 2, 6)))).height
    [1] 1.0 4.5
    """
    if not isinstance(x, HclustFit):
        raise wrong_type(x, "the tree", "the result of hclust")
    return x


def group_counts(tree: HclustFit, k: VectorLike | None, h: VectorLike | None) -> list[int]:
    """The numbers of groups that `k`, or else the heights `h`, ask for."""
    heights = tree.height.values
    if k is None:
        if h is None:
            raise RError("either 'k' or 'h' must be given")
        if (np.diff(heights) < 0).any():
            raise RError(
                f"the heights of {tree.method} linkage do not increase; cut by 'k' instead"
            )
        return (len(heights) + 1 - np.searchsorted(heights, doubles(h, "h"), "right")).tolist()
    wanted = counts(k, "k").tolist()
    if not wanted or min(wanted) < 1 or max(wanted) > len(heights) + 1:
        raise RError(f"'k' must be between 1 and {len(heights) + 1}")
    return wanted


@report.register
def _report(x: HclustFit, digits: int | None = None) -> str:
    distance = [] if x.dist_method is None else [f"Distance         : {x.dist_method} "]
    return "\n".join(
        [
            f"\nCall:\n{x.call}\n",
            f"Cluster method   : {x.method} ",
            *distance,
            f"Number of objects: {len(x.order)} \n",
        ]
    )


@nobs.register
def _nobs(object: HclustFit) -> int:
    return len(object.order)


@tidy.register
def _tidy(x: HclustFit) -> pd.DataFrame:
    """A row for each merge."""
    left, right = x.merge.values.T
    return pd.DataFrame({"left": left, "right": right, "height": x.height.values})


@glance.register
def _glance(x: HclustFit) -> pd.DataFrame:
    """The linkage, the metric, the greatest height and the number of objects."""
    return one_row(
        method=x.method, distance=x.dist_method, height=x.height.values.max(), nobs=nobs(x)
    )


@augment.register
def _augment(
    x: HclustFit, data: DataLike, k: VectorLike | None = None, h: VectorLike | None = None
) -> pd.DataFrame:
    """A tree keeps only its merges, so the data and the cut are given here."""
    return with_columns(data, {".cluster": as_factor(cutree(x, k, h)).column()})
