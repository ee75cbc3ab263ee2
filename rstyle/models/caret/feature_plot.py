"""caret's `featurePlot`: each predictor against the response."""

from typing import Any

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.errors import RError, match_arg
from rstyle.graphics import bwplot, densityplot, splom, xyplot
from rstyle.graphics.labels import LabelLike, as_texts
from rstyle.graphics.lattice.trellis import Trellis
from rstyle.objects import Factor, Vector, as_factor, as_frame
from rstyle.objects.convert import as_cells
from rstyle.objects.labels import label_texts
from rstyle.typing import DataLike, MatrixLike, VectorLike

_FOR_CLASSES, _FOR_NUMBERS = (
    ["strip", "boxplot", "density", "pairs", "ellipse"],
    ["scatter", "pairs"],
)


def featurePlot(
    x: DataLike | MatrixLike,
    y: VectorLike,
    plot: str | None = None,
    labels: LabelLike = ("Feature", ""),
    **options: Any,
) -> Trellis:
    """Each predictor against the response, in a panel of its own.

    Parameters
    ----------
    x, y : frame or matrix, and vector or factor
    plot : {"strip", "box", "density", "scatter", "pairs", "ellipse"}
        The first three are for classes, and "scatter" is for numbers. "ellipse" draws "pairs",
        without R's outlines of the classes.
    labels : vector
        Those of the two axes.
    **options
        For `xyplot`, `bwplot`, `densityplot` or `splom`, such as `scales` and `layout`.

    Returns
    -------
    Trellis
        It is drawn when it is printed.

    Examples
    --------
    >>> iris = data("iris")
    >>> plot(featurePlot(iris.r[:, 1:4], iris.Species, "box"))
    """
    frame, response = as_frame(x), as_cells(y, "y")
    if isinstance(response, Vector) and response.kind == "character":
        response = as_factor(response)
    if len(response) != len(frame):
        raise RError(f"'x' has {len(frame)} rows, but 'y' has {len(response)} values")
    kinds = _FOR_CLASSES if isinstance(response, Factor) else _FOR_NUMBERS
    kind = match_arg(plot or kinds[0], kinds, "plot")
    if kind in ("pairs", "ellipse"):
        if isinstance(response, Factor):
            return splom(frame, groups=response, **options)
        return splom(frame.assign(y=response.values), **options)
    names, rows = label_texts(frame.columns), np.arange(len(frame))
    values = np.concatenate([doubles(cells, str(name)) for name, cells in frame.vectors()])
    stacked = {
        "value": Vector(values),
        "feature": Factor.of(np.arange(len(names)).repeat(len(rows)), names),
        "y": response.at(np.tile(rows, len(names))),
    }
    options = dict(zip(("xlab", "ylab"), as_texts(labels))) | options
    if kind == "density":
        return densityplot("~ value | feature", stacked, groups=stacked["y"], **options)
    formula = "y ~ value | feature" if kind == "scatter" else "value ~ y | feature"
    return (bwplot if kind == "boxplot" else xyplot)(formula, stacked, **options)
