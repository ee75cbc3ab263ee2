"""factoextra's plots of clusters."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import plotnine as p9

from rstyle.base import as_matrix, print_, scale
from rstyle.base.arguments import count, doubles, flag, numeric_matrix
from rstyle.base.text.paste import as_strings
from rstyle.errors import RError, match_arg
from rstyle.ggplot.factoextra.components import get_eigenvalue
from rstyle.ggplot.factoextra.hcut import CutTree
from rstyle.models.cluster import clusGap, maxSE, silhouette
from rstyle.models.hclust import cutree, dist
from rstyle.models.hclust.dendrogram import Dendrogram
from rstyle.models.hclust.fit import HclustFit
from rstyle.models.hclust.plots import branches
from rstyle.models.prcomp import prcomp
from rstyle.objects import Frame, Matrix, RList, Vector
from rstyle.objects.labels import label_texts
from rstyle.results import Result
from rstyle.typing import MatrixLike, NumberLike, VectorLike

_BLUE = "steelblue"


def _clusters(fit: Result | RList) -> np.ndarray:
    return doubles(fit["cluster"], "cluster").astype(int)


def _widths(table: Matrix | float) -> np.ndarray:
    if not isinstance(table, Matrix):
        raise RError("silhouette widths need at least two clusters, and fewer clusters than rows")
    return table.values


def fviz_cluster(
    object: Result | RList,
    data: MatrixLike | None = None,
    *,
    stand: bool = True,
    geom: VectorLike = ("point", "text"),
    ellipse: bool = True,
    ellipse_type: str = "convex",
    main: str = "Cluster plot",
) -> p9.ggplot:
    """The rows in their clusters' colours, on two principal components if there are more columns.

    Parameters
    ----------
    object : result or list
        Of `kmeans`, `pam` or `hcut`, or a list of `data` and `cluster`.
    data, stand : matrix and bool
        The rows, if `object` does not keep them, and whether to standardise their columns.
    geom : vector of str
        "point", "text" or both.
    ellipse, ellipse_type : bool and {"convex", "norm", "t", "euclid"}
        Whether to outline each cluster, and how.
    main : str

    Returns
    -------
    ggplot

    Examples
    --------
    >>> arrests = scale(data("USArrests"))
    >>> plot(fviz_cluster(kmeans(arrests, 3), arrests, geom="point"))
    """
    rows = numeric_matrix(as_matrix(object["data"] if data is None else data), "data")
    rows = scale(rows) if flag(stand, "stand") else rows
    titles = ["x", "y"] if rows.dimnames[1] is None else list(rows.dimnames[1])
    if rows.values.shape[1] > 2:
        fit = prcomp(rows)
        shares = doubles(get_eigenvalue(fit)["variance.percent"])
        rows, titles = fit["x"], [f"Dim{k + 1} ({shares[k]:.1f}%)" for k in (0, 1)]
    points = pd.DataFrame(rows.values[:, :2], columns=["x", "y"])
    points["cluster"] = pd.Categorical(_clusters(object))
    points["name"] = points.index + 1 if rows.dimnames[0] is None else label_texts(rows.dimnames[0])
    plot = p9.ggplot(points, p9.aes("x", "y", color="cluster", fill="cluster"))
    outline = match_arg(ellipse_type, ["convex", "norm", "t", "euclid"], "ellipse_type")
    if flag(ellipse, "ellipse") and outline == "convex":
        large = points[points.groupby("cluster", observed=True).x.transform("nunique") > 2]
        plot += p9.stat_hull(data=large, geom="polygon", alpha=0.2)
    elif ellipse:
        plot += p9.stat_ellipse(geom="polygon", type=outline, alpha=0.2)
    if "point" in as_strings(geom):
        plot += p9.geom_point()
    if "text" in as_strings(geom):
        plot += p9.geom_text(p9.aes(label="name"), size=8, va="bottom", show_legend=False)
    return plot + p9.labs(title=main, x=titles[0], y=titles[1])


def fviz_nbclust(
    x: MatrixLike,
    FUNcluster: Callable[..., Result | RList],
    method: str = "silhouette",
    *,
    k_max: NumberLike = 10,
    nboot: NumberLike = 100,
    verbose: bool = False,
    **arguments: object,
) -> p9.ggplot:
    """A measure of fit against the number of clusters. It draws the random numbers that R's does.

    Parameters
    ----------
    x : matrix or frame
    FUNcluster : function
        Such as `kmeans`, `pam` or `hcut`. It gets `x`, a number of clusters, and the `arguments`.
    method : {"silhouette", "wss", "gap_stat"}
        The mean silhouette width, the sum of squares within clusters, or the gap statistic.
    k_max, nboot, verbose : int, int and bool
        The most clusters to try, and `B` and `verbose` for `clusGap`.

    Returns
    -------
    ggplot
        Its `data` has the measure in `y`.

    Examples
    --------
    >>> from rstyle.ggplot import hcut
    >>> fviz_nbclust(scale(data("USArrests")), hcut, "wss", k_max=2).data.y
    [1] 196.0000 104.6556
    """
    method = match_arg(method, ["silhouette", "wss", "gap_stat"], "method")
    sizes = range(1, count(k_max, "k_max", least=2) + 1)
    if method == "gap_stat":
        cluster = partial(FUNcluster, **arguments)
        return fviz_gap_stat(clusGap(x, cluster, sizes[-1], count(nboot, "nboot"), verbose=verbose))
    rows = numeric_matrix(as_matrix(x)).values

    def clusters(k: int) -> np.ndarray:
        return _clusters(FUNcluster(x, k, **arguments))

    if method == "wss":
        groups = (pd.DataFrame(rows).groupby(clusters(k)) for k in sizes)
        within = [((rows - each.transform("mean").to_numpy()) ** 2).sum() for each in groups]
        return _by_size(within, "Total Within Sum of Square")
    distances = dist(x)
    widths = [0, *(_widths(silhouette(clusters(k), distances))[:, 2].mean() for k in sizes[1:])]
    return _by_size(widths, "Average silhouette width") + _mark(int(np.argmax(widths)) + 1)


def fviz_gap_stat(gap_stat: Result) -> p9.ggplot:
    """The result of `clusGap`, with the first size that is within a standard error of a peak.

    >>> plot(fviz_gap_stat(clusGap(data("cars"), kmeans, 3, B=5)))
    """
    gaps, errors = (gap_stat["Tab"].r[:, name].values for name in ("gap", "SE.sim"))
    plot = _by_size(list(gaps), "Gap statistic (k)") + _mark(int(maxSE(gaps, errors)))
    ranges = _measures(list(gaps)).assign(low=gaps - errors, high=gaps + errors)
    return plot + p9.geom_errorbar(p9.aes(ymin="low", ymax="high"), ranges, width=0.2, color=_BLUE)


def _measures(values: list[float]) -> Frame:
    return Frame({"clusters": pd.Categorical(range(1, len(values) + 1)), "y": values})


def _by_size(values: list[float], name: str) -> p9.ggplot:
    plot = p9.ggplot(_measures(values), p9.aes("clusters", "y", group=1)) + p9.theme_classic()
    plot += p9.labs(title="Optimal number of clusters", x="Number of clusters k", y=name)
    return plot + p9.geom_line(color=_BLUE) + p9.geom_point(color=_BLUE)


def _mark(size: int) -> p9.geom_vline:
    return p9.geom_vline(xintercept=size, linetype="dashed", color=_BLUE)


def fviz_silhouette(sil_obj: Matrix | Result, *, print_summary: bool = True) -> p9.ggplot:
    """A bar for each row's silhouette width. It prints each cluster's size and mean width.

    >>> plot(fviz_silhouette(pam(data("cars"), 2)))
      cluster size ave.sil.width
    1       1   29          0.67
    2       2   21          0.43
    """
    widths = _widths(sil_obj if isinstance(sil_obj, Matrix) else silhouette(sil_obj))
    bars = pd.DataFrame(
        {"cluster": pd.Categorical(widths[:, 0].astype(int)), "width": widths[:, 2]}
    )
    bars = bars.sort_values(["cluster", "width"], ascending=[True, False]).assign(
        x=range(len(bars))
    )
    if flag(print_summary, "print_summary"):
        means = bars.groupby("cluster", observed=True).width.agg(["size", "mean"]).round(2)
        columns = {
            "cluster": means.index.astype(int),
            "size": means["size"],
            "ave.sil.width": means["mean"],
        }
        print_(Frame.of({name: Vector(np.asarray(x)) for name, x in columns.items()}))
    mean = bars.width.mean()
    plot = p9.ggplot(bars, p9.aes("x", "width", fill="cluster")) + p9.geom_col(width=1)
    plot += p9.geom_hline(yintercept=mean, linetype="dashed", color="red")
    plot += p9.labs(title=f"Average silhouette width: {mean:.2f}", x="", y="Silhouette width Si")
    return plot + p9.scale_x_continuous(breaks=[])


def fviz_dend(
    x: HclustFit | Dendrogram,
    k: int | None = None,
    h: float | None = None,
    *,
    show_labels: bool = True,
    main: str = "Cluster Dendrogram",
) -> p9.ggplot:
    """A dendrogram, with a colour for each cluster if it is cut into `k` or at the height `h`.

    >>> plot(fviz_dend(hclust(dist(data("USArrests"))), k=3))
    """
    tree = x.tree if isinstance(x, Dendrogram) else x
    if not isinstance(tree, HclustFit):
        raise RError("'x' must be the result of hclust() or as_dendrogram()")
    if isinstance(tree, CutTree) and h is None:
        k = k or tree.nbclust
    across, ends, _ = branches(tree, hang=-1)
    heights, order = tree.height.values, tree.order.values - 1
    is_cut = k is not None or h is not None
    clusters = cutree(tree, k=k, h=h).values[order] if is_cut else np.ones(len(order), int)
    # A branch is in one cluster, that of the leaf nearest to it, if it ends below the cut.
    is_inside = np.arange(len(heights)) < len(order) - clusters.max()
    owner = np.where(is_inside & is_cut, clusters[np.rint(across[:, 0]).astype(int) - 1], np.nan)
    corners = pd.DataFrame(
        {
            "x": across.repeat(2, axis=1).ravel(),
            "y": np.column_stack([ends[:, 0], heights, heights, ends[:, 1]]).ravel(),
            "merge": np.arange(len(heights)).repeat(4),
            "cluster": pd.Categorical(owner.repeat(4)),
        }
    )
    plot = p9.ggplot(corners, p9.aes("x", "y", group="merge", color="cluster")) + p9.geom_path()
    names = order + 1 if tree.labels is None else tree.labels.values[order]
    places = list(range(1, len(order) + 1)) if flag(show_labels, "show_labels") else []
    plot += p9.scale_x_continuous(breaks=places, labels=list(map(str, names))[: len(places)])
    plot += [p9.scale_color_discrete(na_value="black", guide=None), p9.theme_classic()]
    plot += p9.theme(axis_text_x=p9.element_text(rotation=90, size=7))
    return plot + p9.labs(title=main, x="", y="Height")
