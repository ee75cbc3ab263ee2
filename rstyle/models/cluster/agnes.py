"""`agnes` and `diana`: hierarchies by joining and by splitting."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from rstyle.base.arguments import counts, text_vector, wrong_type
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_number
from rstyle.format.rounding import round_decimals
from rstyle.generics import coef, plot, summary
from rstyle.graphics import barplot
from rstyle.models.cluster.dissimilarities import Rows, read_rows
from rstyle.models.core import Updatable, fitting_function, match_call
from rstyle.models.hclust.fit import HclustFit, as_hclust
from rstyle.numerics.agglomeration import agglomerate
from rstyle.numerics.cluster.banners import banner_of, coefficient, divide, merges_of
from rstyle.objects import Matrix, Positions, Vector, as_vector, report, to_matrix
from rstyle.objects.labels import label_texts
from rstyle.typing import MatrixLike, VectorLike

_LINKAGES = {
    "average": "average",
    "single": "single",
    "complete": "complete",
    "ward": "ward.D2",
    "weighted": "mcquitty",
}
_MOST_NAMED_IN_BANNER = 35


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Hierarchy(Updatable):
    """`height` is where neighbours in `order` join. A divisive hierarchy has no `method`."""

    order: Positions
    height: Vector
    method: str | None
    rows: Rows

    r_class = property(lambda self: ("agnes" if self.method else "diana", "twins"))
    ac = dc = property(lambda self: coefficient(self.height.values))
    merge = property(lambda self: Matrix(merges_of(self.order.values - 1, self.height.values)))
    diss = property(lambda self: self.rows.kept_distances())
    data = property(lambda self: self.rows.measured)

    @classmethod
    def of(cls, rows: Rows, found: tuple[np.ndarray, np.ndarray], method: str | None) -> Self:
        order, height = Positions(found[0] + 1), Vector(found[1])
        return cls(call=match_call(), order=order, height=height, method=method, rows=rows)

    def component_names(self) -> tuple[str, ...]:
        present = {"method": self.method, "order.lab": self.order_lab, "data": self.data}
        first = ("order", "height", "ac" if self.method else "dc", "merge", "diss", "call")
        return (*first, *(name for name, value in present.items() if value is not None))

    @property
    def order_lab(self) -> Vector | None:
        labels = self.rows.distances.labels
        return None if labels is None else text_vector(label_texts(labels[self.order.values - 1]))

    @property
    def kind(self) -> str:
        return "Agglomerative" if self.method else "Divisive"


@fitting_function
def agnes(
    x: MatrixLike,
    diss: bool | None = None,
    metric: str = "euclidean",
    stand: bool = False,
    method: str = "average",
) -> Hierarchy:
    """Join the two nearest clusters until one is left, and measure how clear the structure is.

    Parameters
    ----------
    x, diss, metric, stand
        As for `pam`.
    method : {"average", "single", "complete", "ward", "weighted"}

    Returns
    -------
    Hierarchy
        With the agglomerative coefficient `ac`. It serves for `cutree`, `pltree` and `as_hclust`.

    Examples
    --------
    >>> round(agnes(data("USArrests"), method="ward").ac, 3)
    0.979
    """
    method, rows = match_arg(method, list(_LINKAGES), "method"), _read(x, diss, metric, stand)
    distances = rows.distances
    tree = agglomerate(distances.values, np.ones(distances.rows), _LINKAGES[method])
    return Hierarchy.of(rows, banner_of(*tree), method)


@fitting_function
def diana(
    x: MatrixLike, diss: bool | None = None, metric: str = "euclidean", stand: bool = False
) -> Hierarchy:
    """Split each cluster in two until every row stands alone.

    Parameters
    ----------
    x, diss, metric, stand
        As for `pam`.

    Returns
    -------
    Hierarchy
        As from `agnes`, but with the divisive coefficient `dc`.

    Examples
    --------
    >>> diana(dist(c(1, 9, 2))).height
    [1] 1 8
    """
    rows = _read(x, diss, metric, stand)
    return Hierarchy.of(rows, divide(to_matrix(rows.distances).values), None)


def _read(x: MatrixLike, diss: bool | None, metric: str, stand: bool) -> Rows:
    rows = read_rows(x, diss, metric, stand)
    if not len(rows.distances):
        raise RError("there must be at least 2 objects to cluster")
    return rows


@as_hclust.register
def _as_hclust(x: Hierarchy) -> HclustFit:
    labels = x.rows.distances.labels
    return HclustFit(
        call=x.call,
        merge=x.merge,
        height=Vector(np.sort(x.height.values)),
        order=x.order,
        labels=None if labels is None else text_vector(label_texts(labels)),
        method=x.method or "NA",
        dist_method=x.rows.metric,
    )


@coef.register
def _coef(object: Hierarchy) -> float:
    return object.ac


def pltree(x: Hierarchy, main: str | None = None, **pars: Any) -> None:
    """Draw the dendrogram of `agnes` or `diana`.

    Parameters
    ----------
    x : Hierarchy
    main, **pars
        The title, and the other arguments of `hclust`'s plot.

    Examples
    --------
    >>> pltree(agnes(data("USArrests")), hang=-1, cex=0.6)
    """
    if not isinstance(x, Hierarchy):
        raise wrong_type(x, "x", "the result of agnes or diana")
    title = f"Dendrogram of  {' '.join(x.call.lines())}" if main is None else main
    plot(as_hclust(x), main=title, **pars)


@plot.register
def _plot(
    x: Hierarchy, *, which_plots: VectorLike = (1, 2), main: str | None = None, **pars: Any
) -> None:
    """The banner, and then the dendrogram, which takes the further arguments."""
    sub = f"{x.kind} Coefficient =  {format_number(float(round_decimals(x.ac, 2)))}"
    if 1 in (chosen := counts(which_plots, "which_plots")):
        heights = x.height.values[::-1]
        labels = x.order_lab if len(heights) < _MOST_NAMED_IN_BANNER else None
        barplot(
            Matrix(np.array([heights, heights.max() - heights])),
            horiz=True,
            space=0,
            border=False,
            las=1,
            col=["white", "red"],
            names_arg=None if labels is None else [name[:5] for name in labels][:0:-1],
            main=main or "Banner",
            sub=sub,
            xlab="Height",
        )
    if 2 in chosen:
        pltree(x, main, **{"sub": sub} | pars)


@report.register
def _report(x: Hierarchy, digits: int | None = None) -> str:
    order = report(as_vector(x.order if x.order_lab is None else x.order_lab), quote=False)
    if x.method:
        lines = [
            f"Call:\t {' '.join(x.call.lines())} ",
            f"Agglomerative coefficient:  {format_number(x.ac, digits)} ",
            f"Order of objects:\n{order}",
            f"Height (summary):\n{report(summary(x.height), digits)}",
        ]
    else:
        lines = [
            f"Merge:\n{report(x.merge)}\nOrder of objects:\n{order}",
            f"Height:\n{report(x.height, digits)}",
            f"Divisive coefficient:\n{report(as_vector(x.dc), digits)}",
        ]
    return "\n".join([*lines, "\nAvailable components:", report(as_vector(x.component_names()))])
