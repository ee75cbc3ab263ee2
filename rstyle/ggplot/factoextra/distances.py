"""factoextra's distances between rows, and its picture of them."""

from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9

from rstyle.base import as_matrix, cor, scale, t
from rstyle.base.arguments import as_elements, flag, numeric_matrix, wrong_type
from rstyle.models.hclust import as_dist, dist, hclust
from rstyle.models.hclust.distances import Distances
from rstyle.objects.labels import label_texts
from rstyle.typing import ListLike, MatrixLike, NumberLike

_GRADIENT = {"low": "red", "mid": "white", "high": "blue"}


def get_dist(x: MatrixLike, method: str = "euclidean", stand: bool = False) -> Distances:
    """`dist`, or one less the rows' correlation by a method of `cor`. `stand` scales the columns.

    >>> round(get_dist(head(data("USArrests"), 2), "pearson"), 4)
           Alabama
    Alaska  0.0091
    """
    rows = scale(x) if flag(stand, "stand") else numeric_matrix(x)
    if method in ("pearson", "spearman", "kendall"):
        return as_dist(1 - cor(t(rows), use="pairwise.complete.obs", method=method))
    return dist(rows, method)


def fviz_dist(
    dist_obj: Distances,
    order: bool = True,
    show_labels: bool = True,
    lab_size: NumberLike | None = None,
    gradient: ListLike | None = None,
) -> p9.ggplot:
    """Distances as coloured tiles.

    Parameters
    ----------
    dist_obj : distances
    order : bool
        Whether to put the rows in the order of Ward's clustering.
    show_labels, lab_size : bool and float
        Whether to name the rows, and in what size.
    gradient : list
        The colours `low`, `mid` and `high`. The second is for the mean distance.

    Returns
    -------
    ggplot

    Examples
    --------
    >>> plot(fviz_dist(get_dist(head(data("USArrests")))))
    """
    if not isinstance(dist_obj, Distances):
        raise wrong_type(dist_obj, "dist_obj", "distances from dist() or get_dist()")
    square = as_matrix(dist_obj)
    rows = hclust(dist_obj, "ward.D2").order.values - 1 if order else np.arange(len(square))
    i, j = np.indices(square.shape).reshape(2, -1)
    tiles = pd.DataFrame({"x": i, "y": j, "value": square.values[rows[i], rows[j]]})
    colours: dict[str, Any] = _GRADIENT | (
        {} if gradient is None else dict(as_elements(gradient).items())
    )
    names = list(np.array(label_texts(square.dimnames[0]))[rows]) if show_labels else []
    axis: dict[str, Any] = {
        "name": "",
        "breaks": list(range(len(names))),
        "labels": names,
        "expand": (0, 0),
    }
    parts: list[Any] = [
        p9.geom_tile(),
        p9.scale_fill_gradient2(**colours, midpoint=tiles.value.mean()),
        p9.scale_x_continuous(**axis),
        p9.scale_y_continuous(**axis),
        p9.theme(
            axis_text=p9.element_text(size=None if lab_size is None else float(lab_size)),
            axis_text_x=p9.element_text(rotation=45, ha="right"),
        ),
    ]
    return p9.ggplot(tiles, p9.aes("x", "y", fill="value")) + parts
