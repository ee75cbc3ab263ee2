"""Any classifier's decision regions over two predictors."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base import median
from rstyle.base.arguments import count, doubles
from rstyle.base.factors.factor import factor
from rstyle.errors import RError
from rstyle.formulas.frame import build_frame
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.generics import observed, plot, predict
from rstyle.graphics import adjustcolor, box, contour, image, legend, points, rainbow
from rstyle.models.core.tidying import plain_frame
from rstyle.objects import (
    Factor,
    Frame,
    RList,
    Vector,
    as_factor,
    as_frame,
    as_r,
    as_vector,
)
from rstyle.results import Result
from rstyle.typing import DataLike, FormulaLike, MatrixLike, NumberLike, VectorLike

Classifier = Callable[[Frame], object]

_MARGIN = 0.04
_MOST_CLASSES = 50
_FINEST = 2000
_PALETTE_ORDER = (2, 4, 3, 7, 6, 5)  # Red and blue first, which the colour-blind can tell apart.


def decision_regions(
    model: Result | Classifier,
    x: MatrixLike | FormulaLike,
    y: VectorLike | DataLike | None = None,
    *,
    data: DataLike | None = None,
    resolution: NumberLike = 200,
    col: VectorLike | None = None,
    pch: VectorLike = 16,
    key: str | None = "topright",
    **graphical: Any,
) -> None:
    """Shade the plane of two predictors by the class that a model gives, under the data.

    Parameters
    ----------
    model : fit or function
        A classifier, or a function from a frame of new rows to their classes.
    x, y : frame and vector
        The two predictors, and the classes that colour the points.
    data : frame
        With `x` a formula such as "y ~ a + b", where to find its variables. The other columns are
        held at their medians or commonest levels.
    resolution : int
        The number of points along each side of the grid.
    col, pch : vector
        A colour for each class, and the points' symbol.
    key : str or None
        Where the legend goes, if anywhere.
    **graphical
        Arguments for `plot`.

    Returns
    -------
    None

    Examples
    --------
    >>> iris = data("iris")
    >>> x = iris.r[:, 1:2]
    >>> decision_regions(lda(x, iris.Species), x, iris.Species)
    >>> decision_regions(lambda grid: knn(x, grid, iris.Species, k=9), x, resolution=50)
    """
    frame, names, truth = _read(x, y, data)
    across, up = (doubles(frame[name], name) for name in names)
    axes = [
        _axis(v, graphical.pop(k, None), resolution) for v, k in ((across, "xlim"), (up, "ylim"))
    ]
    classify = _classifier(model)
    regions = _classes(classify, _grid(frame, names, axes), truth)
    point_classes = _classes(classify, frame, None) if truth is None else truth
    levels = list(dict.fromkeys([*point_classes.levels, *regions.levels]))
    if len(levels) > _MOST_CLASSES:
        raise RError(f"there are {len(levels)} classes, and at most {_MOST_CLASSES} can be drawn")
    palette = adjustcolor(_default_colours(len(levels)) if col is None else col)
    colours = np.resize(as_vector(palette).values, len(levels))

    edges = {"xlim": axes[0][[0, -1]], "ylim": axes[1][[0, -1]], "xaxs": "i", "yaxs": "i"}
    plot(across, up, **{"type": "n", "xlab": names[0], "ylab": names[1], **edges, **graphical})
    _shade(axes, factor(regions, levels).codes.reshape(len(axes[0]), -1), colours)
    points(
        across, up, col=Vector(colours).at(factor(point_classes, levels).codes), pch=pch, cex=0.8
    )
    box()
    if key is not None:
        legend(key, legend=levels, fill=colours, bg="white", cex=0.8)


def _read(x: object, y: object, data: object) -> tuple[Frame, list[str], Factor | None]:
    """The data, the names of the two predictors in it, and the classes if they are given."""
    if is_formula(x):
        frame = as_frame(y if data is None else data)
        variables = build_frame(to_formula(x), frame, na_action="na.pass", drop_unused_levels=False)
        names, y = list(variables.predictors), variables.response
    else:
        frame = Frame(plain_frame(x)).rename(columns=str)
        names = list(frame.columns)
    if len(names) != 2 or not set(names) <= set(frame.columns):
        raise RError(f"give two columns of the data to draw over, not {', '.join(names)}")
    truth = None if y is None else as_factor(y)
    if truth is not None and len(truth) != len(frame):
        raise RError(f"'x' and 'y' have different lengths: {len(frame)} rows, {len(truth)} values")
    return frame, names, truth


def _axis(values: np.ndarray, limits: VectorLike | None, resolution: NumberLike) -> np.ndarray:
    finite = values[np.isfinite(values)] if limits is None else doubles(limits, "limits")
    if not len(finite) or not np.ptp(finite) > 0:
        raise RError("each of the two predictors must take more than one value")
    margin = _MARGIN * np.ptp(finite) if limits is None else 0
    steps = count(resolution, "resolution", least=2)
    if steps > _FINEST:
        raise RError(f"'resolution' must be at most {_FINEST}")
    return np.linspace(finite.min() - margin, finite.max() + margin, steps)


def _grid(frame: Frame, names: list[str], axes: list[np.ndarray]) -> Frame:
    plane = dict(zip(names, np.meshgrid(*axes, indexing="ij")))
    everywhere = np.zeros(len(axes[0]) * len(axes[1]), dtype=np.intp)
    return Frame.of(
        (name, Vector(plane[name].ravel()) if name in plane else _typical(cells).at(everywhere))
        for name, cells in frame.vectors()
    )


def _typical(cells: Vector | Factor) -> Vector | Factor:
    """A column's median, or its commonest value."""
    if isinstance(cells, Vector) and cells.kind in ("integer", "double"):
        return as_vector(median(cells, na_rm=True))
    codes = as_factor(cells).codes
    commonest = np.bincount(codes[codes >= 0], minlength=1).argmax()
    return cells.at((codes == commonest).argmax(keepdims=True))


def _classifier(model: Result | Classifier) -> Classifier:
    if not isinstance(model, Result):
        if not callable(model):
            raise RError("'model' must be a fit, or a function that classifies a frame's rows")
        return model
    kinds = set(np.atleast_1d(getattr(model, "r_class", ())))
    if kinds & {"lda", "qda", "kmeans", "svm", "train"}:
        return model.predict
    truth = observed(model)
    if not isinstance(truth, Factor):
        raise RError("'model' predicts numbers, not classes")
    if "glm" not in kinds:
        return lambda rows: predict(model, rows, type="class")
    return lambda rows: _more_probable(
        as_vector(predict(model, rows, type="response")), truth.levels
    )


def _classes(classify: Classifier, rows: Frame, truth: Factor | None) -> Factor:
    found = as_r(classify(rows))
    found = found["class"] if isinstance(found, RList) else found
    if not isinstance(found, Vector | Factor) or len(found) != len(rows):
        raise RError(f"'model' must give one class for each of the {len(rows)} rows")
    if isinstance(found, Vector) and truth is not None and len(truth.levels) == 2:
        is_probability = found.kind == "logical" or (
            found.kind == "double" and ((found.values % 1) > 0).any()
        )
        if is_probability:
            return _more_probable(found, truth.levels)
    return as_factor(found)


def _more_probable(probabilities: Vector, levels: list[str]) -> Factor:
    """The second level where its probability is over a half, and else the first."""
    return Factor.of(
        np.where(np.isnan(probabilities.values), -1, probabilities.values > 0.5), levels
    )


def _default_colours(classes: int) -> VectorLike:
    return _PALETTE_ORDER if classes <= len(_PALETTE_ORDER) else rainbow(classes, v=0.85)


def _shade(axes: list[np.ndarray], codes: np.ndarray, colours: np.ndarray) -> None:
    bounds = np.arange(len(colours) + 1) - 0.5
    image(axes[0], axes[1], codes, col=adjustcolor(colours, 0.2), breaks=bounds, add=True)
    for code in np.unique(codes)[1:]:
        inside = (codes == code).astype(float)
        contour(axes[0], axes[1], inside, levels=0.5, drawlabels=False, add=True, col="grey30")
