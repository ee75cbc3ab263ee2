"""The picture of a support vector classifier."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import as_elements, count, doubles, flag
from rstyle.errors import RError, warn
from rstyle.formulas.frame import build_frame
from rstyle.formulas.model_terms import names_in
from rstyle.generics import plot, predict
from rstyle.graphics import colorRampPalette, image, palette, points
from rstyle.models.evaluation.colour_key import draw_key
from rstyle.models.svm.result import SvmFit
from rstyle.objects import Factor, Frame, RList, Vector, as_factor, as_frame, as_r, as_vector
from rstyle.objects.convert import as_cells
from rstyle.typing import DataLike, FormulaLike, ListLike, NumberLike, VectorLike

_FINEST = 2000
_YELLOW_TO_RED = ("#FFFFC8", "#F39300", "#7D0025")


@plot.register
def _plot(
    x: SvmFit,
    data: DataLike | None = None,
    formula: FormulaLike | None = None,
    fill: bool = True,
    grid: NumberLike = 50,
    slice: ListLike = (),
    symbolPalette: VectorLike | None = None,
    svSymbol: VectorLike = "x",
    dataSymbol: VectorLike = "o",
    *,
    col: VectorLike | None = None,
    color_palette: Callable[[int], VectorLike] | None = None,
    **graphical: Any,
) -> None:
    """A support vector classifier shows its regions under the data, with crosses for the vectors.

    data : frame
        The data that it was fitted to.
    formula : str, optional
        The two predictors to draw, as "up ~ across", if there are more than two.
    slice : dict
        The values of the other predictors; by default 0, or a factor's first level.
    fill, grid : bool and int
        Whether to shade the regions, and from how many points along each side.
    col, color_palette : vector or function
        The regions' colours, or a function that gives so many.
    """
    if x.machine.problem.regresses:
        warn("a regression has no classes to draw; for a classifier, make the response a factor")
        return
    if not x.machine.problem.classifies or x.terms is None:
        raise RError("only a classifier that was fitted by formula can be drawn")
    if data is None:
        raise RError("give the data that the model was fitted to, as in plot(fit, d)")
    frame, inputs = as_frame(data), names_in(x.terms.simplified().rhs)
    if formula is None and len(inputs) != 2:
        raise RError('choose two predictors with a formula, as in plot(fit, d, "b ~ a")')
    names = inputs if formula is None else list(build_frame(formula, frame).variables)
    if len(names) != 2 or not set(names) <= set(inputs):
        raise RError("the formula must name two of the model's predictors")
    up, across = (doubles(frame.r.item[name], name) for name in names)
    limits = {
        "xlim": (np.nanmin(across), np.nanmax(across)),
        "ylim": (np.nanmin(up), np.nanmax(up)),
    }
    options = {"main": "SVM classification plot", "xlab": names[1], "ylab": names[0], **graphical}
    if flag(fill, "fill"):
        options = {**limits, "las": 1, **options}
        if (steps := count(grid, "grid", least=2)) > _FINEST:
            raise RError(f"'grid' must be at most {_FINEST}")
        ends = [doubles(options[name], name) for name in limits]
        axes = [np.linspace(each[0], each[-1], steps) for each in ends]
        plane = _plane(
            frame, inputs, dict(zip(names[::-1], axes)), as_elements(as_r(slice), "slice")
        )
        regions = as_factor(predict(x, plane))
        classes = len(regions.levels)
        if col is None:
            col = (color_palette or colorRampPalette(_YELLOW_TO_RED))(classes)
        colours = np.resize(as_vector(col).values, classes)
        codes = regions.codes.reshape(steps, steps)
        image(axes[0], axes[1], codes, col=colours, breaks=np.arange(classes + 1) - 0.5, **options)
        draw_key(colours, regions.levels, (np.arange(classes) + 0.5) / classes)
    else:
        plot(across, up, type="n", **options)

    truth = build_frame(x.terms.formula, frame, na_action="na.pass", drop_unused_levels=False)
    shades = as_vector(palette() if symbolPalette is None else symbolPalette)
    observed = as_factor(truth.response)
    colour = Vector(np.resize(shades.values, len(observed.levels))).at(
        observed.codes.astype(np.intp)
    )
    is_vector = frame.index.isin(x.SV.dimnames[0])
    for rows, symbol in ((~is_vector, dataSymbol), (is_vector, svSymbol)):
        points(across[rows], up[rows], pch=symbol, col=colour.at(np.flatnonzero(rows)))


def _plane(frame: Frame, inputs: list[str], axes: dict[str, np.ndarray], held: RList) -> Frame:
    """Every point of the grid, with the other inputs held constant."""
    columns = dict(
        zip(axes, (Vector(m.ravel()) for m in np.meshgrid(*axes.values(), indexing="ij")))
    )
    for name in set(held.keys()) - set(inputs):
        raise RError(f"'slice' names {name!r}, which is not a predictor")
    everywhere = np.zeros(np.prod([len(each) for each in axes.values()]), dtype=np.intp)
    for name in (name for name in inputs if name not in axes and name in frame.columns):
        cells = as_cells(frame[name])
        if name in held:
            cells = as_cells(held[name], name)
        elif isinstance(cells, Factor) or cells.kind == "character":
            cells = as_vector(as_factor(cells).levels)
        else:
            cells = Vector(np.zeros(1, dtype=bool if cells.kind == "logical" else float))
        columns[name] = cells.at(everywhere)
    return Frame.of(columns)
