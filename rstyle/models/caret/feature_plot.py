"""caret's `featurePlot`: each predictor against the response."""

from typing import Any

import numpy as np

from rstyle.base import split
from rstyle.base.arguments import doubles
from rstyle.errors import RError, match_arg
from rstyle.generics import plot as draw
from rstyle.graphics import boxplot, legend, lines, pairs, rug, stripchart
from rstyle.graphics.labels import LabelLike, as_texts
from rstyle.models.regression_plots.panels import page_of, smooth_curve
from rstyle.objects import Factor, RList, Vector, as_frame, as_r
from rstyle.objects.convert import as_cells
from rstyle.smoothing import density
from rstyle.typing import DataLike, ListLike, MatrixLike, NumberLike, VectorLike

_FOR_CLASSES, _FOR_NUMBERS = ["strip", "box", "density", "pairs"], ["scatter", "pairs"]


def featurePlot(
    x: DataLike | MatrixLike,
    y: VectorLike,
    plot: str | None = None,
    labels: LabelLike = ("Feature", ""),
    *,
    layout: VectorLike | None = None,
    scales: ListLike | None = None,
    auto_key: bool | ListLike = False,
    adjust: NumberLike = 1,
    type: VectorLike = "p",
    main: LabelLike = "",
    **pars: Any,
) -> None:
    """Draw each predictor against the response, in a panel of its own.

    Parameters
    ----------
    x, y : frame or matrix, and vector or factor
    plot : {"strip", "box", "density", "scatter", "pairs"}
        The first three are for classes, and "scatter" is for numbers.
    labels : vector
        Those of the two axes.
    layout : vector, optional
        The columns and the rows of panels, in lattice's order.
    scales : dict, optional
        With `relation="free"`, for all or under "x" or "y", each panel has its own range.
    auto_key : bool
        Whether to draw a legend of the classes' densities.
    adjust, type, main, **pars
        The densities' bandwidth; "smooth" among the types for a curve; and graphical parameters.

    Examples
    --------
    >>> iris = data("iris")
    >>> featurePlot(iris.r[:, 1:4], iris.Species, "box")
    """
    frame, response = as_frame(x), as_cells(y, "y")
    if len(response) != len(frame):
        raise RError(f"'x' has {len(frame)} rows, but 'y' has {len(response)} values")
    kinds = _FOR_CLASSES if isinstance(response, Factor) else _FOR_NUMBERS
    kind = match_arg(plot or kinds[0], kinds, "plot")
    if kind == "pairs":
        if isinstance(response, Factor):
            pairs(frame, main=main, **{"col": response.codes + 2} | pars)
        else:
            pairs(frame.assign(y=response.values), main=main, **pars)
        return
    columns = {str(name): doubles(cells, str(name)) for name, cells in frame.vectors()}
    together = np.concatenate(list(columns.values()))
    limits = None if has_free_scales(scales) else (np.nanmin(together), np.nanmax(together))
    with page_of(len(columns), rows_and_columns(layout), main):
        for name, values in columns.items():
            titles = dict(zip(("xlab", "ylab"), as_texts(labels)), main=name, cex_main=0.9)
            if not isinstance(response, Factor):
                draw(values, response, xlim=limits, **titles | pars)
                if "smooth" in as_texts(type) and (curve := smooth_curve(values, response.values)):
                    lines(curve, col=4)
                continue
            groups = split(Vector(values), response)
            if kind == "density":
                _densities(groups, limits, adjust, auto_key is not False, titles, pars)
            elif kind == "box":
                boxplot(groups, ylim=limits, **titles | pars)
            else:
                stripchart(groups, vertical=True, ylim=limits, **{"pch": 1} | titles | pars)


def rows_and_columns(layout: VectorLike | None) -> np.ndarray | None:
    """lattice's `layout` has the columns first."""
    return None if layout is None else doubles(layout, "layout")[1::-1]


def has_free_scales(scales: object) -> bool:
    """Whether lattice's `scales` gives each panel its own range."""
    value = as_r(scales)
    if isinstance(value, RList):
        return any(map(has_free_scales, value))
    return isinstance(value, Vector) and list(value) == ["free"]


def _densities(
    groups: RList,
    limits: tuple[float, float] | None,
    adjust: NumberLike,
    with_key: bool,
    titles: dict[str, Any],
    pars: dict[str, Any],
) -> None:
    curves = [density(each, adjust=adjust, na_rm=True) for each in groups]
    across, up = (np.concatenate([curve[axis].values for curve in curves]) for axis in "xy")
    draw(across, up, type="n", xlim=limits, **titles | pars)
    for colour, (values, curve) in enumerate(zip(groups, curves), start=2):
        lines(curve, col=colour)
        rug(values, col=colour)
    if with_key:
        legend("topright", legend=groups.keys(), col=range(2, 2 + len(groups)), lty=1, bty="n")
