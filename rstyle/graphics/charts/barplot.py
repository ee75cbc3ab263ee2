"""Bar charts."""

from typing import Any, cast

import numpy as np

from rstyle.base.arguments import as_elements, doubles, numeric_matrix
from rstyle.errors import RError
from rstyle.formulas.frame import ModelFrame, build_frame
from rstyle.formulas.notation import is_formula
from rstyle.frames.tables.table import cross_tabulate
from rstyle.graphics.charts.plot_default import annotate, for_frame, refuse_unknown, with_defaults
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.colours.palettes import gray_colors
from rstyle.graphics.elements.axis import axis
from rstyle.graphics.elements.legend import legend
from rstyle.graphics.elements.plot_window import limits, start_panel
from rstyle.graphics.elements.polygon import rect
from rstyle.graphics.labels import LabelLike, as_texts
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.panel import current_panel
from rstyle.graphics.page.style import Style, recyclable
from rstyle.objects import Frame, Matrix, Vector, as_r
from rstyle.objects.convert import as_factor, as_vector, describe
from rstyle.smoothing.xy_coords import refuse_data
from rstyle.typing import DataLike, FormulaLike, ListLike, MatrixLike, NumberLike, VectorLike


def barplot(
    height: MatrixLike,
    width: VectorLike = 1,
    space: VectorLike | None = None,
    names_arg: LabelLike | None = None,
    legend_text: LabelLike | None = None,
    beside: bool = False,
    horiz: bool = False,
    density: VectorLike | None = None,
    angle: VectorLike = 45,
    col: ColourLike | None = None,
    border: ColourLike | None = None,
    *,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    plot: bool = True,
    add: bool = False,
    args_legend: ListLike | None = None,
    **pars: Any,
) -> Vector | Matrix:
    """A bar for each value, or a stack or group for each column of a matrix.

    Parameters
    ----------
    height : vector, matrix or formula
        The bars' heights, or "y ~ group" or "y ~ part + group".
    width, space : numbers
        The bars' widths, and the gap before each as a share of the mean width.
    names_arg : vector
        The labels of the bars or of their groups.
    legend_text : vector or bool
        The labels of a legend; True takes the row names.
    beside, horiz : bool
        Whether a column's bars stand side by side, and whether they lie horizontally.
    density, angle : numbers
        Hatching in place of a fill: lines to the inch, and their slope in degrees.
    col, border : colours
        The fill and the outline.
    data : frame
        Where a formula's variables are.
    subset : str or vector
        The rows of `data` to use.
    plot : bool
        Whether to draw, or only to return the result.
    add : bool
        Whether to draw on the current panel.
    args_legend : dict
        Further arguments for `legend`.
    **pars
        main, sub, xlab, ylab, xlim, ylim, log, axes, axisnames, cex_names and axis_lty, and
        graphical parameters.

    Returns
    -------
    Vector or Matrix
        The bars' middles.

    Examples
    --------
    >>> middles = barplot(table(data("mtcars").cyl), col="wheat")
    >>> c(middles)
    [1] 0.7 1.9 3.1
    """
    if is_formula(height):
        if isinstance(as_r(width), Frame):  # After a formula, the second argument is the data.
            data, width = width, 1
        height, pars = _by_formula(
            build_frame(cast("FormulaLike", height), data, subset=subset), horiz, pars
        )
    else:
        refuse_data(data, subset)
    cells, (parts, names), is_matrix = _heights(height)
    beside, stacked = is_matrix and beside, is_matrix and not beside
    left, right = _bar_edges(cells.shape, beside, width, space)
    middles = ((left + right) / 2).reshape((len(cells) if beside else len(left), -1), order="F")
    result = Vector(middles.ravel()) if stacked else Matrix(middles)
    if add or not plot:
        refuse_unknown(pars, _frame)
    if not plot:
        return result
    tops = cells if beside else np.cumsum(cells, axis=0)
    if not add:
        _frame(left, right, tops, names if names_arg is None else names_arg, horiz, **pars)
    if col is None:
        col = gray_colors(len(cells)) if is_matrix else "grey"
    # A stack's colours go by row, and other bars' by bar.
    fills = np.resize(recyclable(col, "col"), len(cells)) if stacked else col
    x0, y0, x1, y1 = _corners(left, right, tops, stacked, horiz)
    rect(x0, y0, x1, y1, density, angle, fills, border, xpd=pars.get("xpd", True))
    if legend_text is not False and (
        labels := as_texts(parts if legend_text is True else legend_text)
    ):
        _add_legend(labels, col, density, angle, bool(horiz) == bool(beside), args_legend)
    return invisible(result)


def _corners(
    left: np.ndarray, right: np.ndarray, tops: np.ndarray, stacked: bool, horiz: bool
) -> list[np.ndarray]:
    """The sides of each rectangle, as `rect` takes them."""
    panel, dimension = current_panel(), 0 if horiz else 1
    bottoms = np.full(tops.shape, min(panel.limits(dimension)) if panel.is_log(dimension) else 0.0)
    if stacked:
        bottoms[1:], left, right = tops[:-1], left.repeat(len(tops)), right.repeat(len(tops))
    low, high = bottoms.T.ravel(), tops.T.ravel()
    return [low, left, high, right] if horiz else [left, low, right, high]


def _by_formula(
    frame: ModelFrame, horiz: bool, pars: dict[str, Any]
) -> tuple[Matrix, dict[str, Any]]:
    """The heights in `y ~ group` or `y ~ part + group`, and the parameters with its labels."""
    factors = [as_factor(cells) for cells in frame.predictors.values()]
    if frame.terms.response is None or len(factors) not in (1, 2):
        raise RError('the formula must have heights and one or two groupings, as in "y ~ group"')
    counts = cross_tabulate(factors, list(frame.predictors))
    if counts.values.max(initial=0) > 1:
        raise RError("duplicated categorical values: give one height for each, as from aggregate")
    columns = numeric_matrix(frame.response, "height")
    cells = np.full((columns.shape[1], *counts.shape), np.nan)
    cells[:, *(factor.codes for factor in factors)] = columns.values.T
    heights = Matrix(cells, dimnames=[columns.dimnames[1], *counts.dimnames])
    xlab, ylab = (list(frame.predictors)[-1], frame.terms.response)[:: -1 if horiz else 1]
    return counts.with_values(cells[0], "double") if len(cells) == 1 else heights, with_defaults(
        pars, xlab=xlab, ylab=ylab
    )


def _heights(height: object) -> tuple[np.ndarray, Any, bool]:
    """The values with a column for each bar or group, their dimnames, and if they were a matrix."""
    value = as_r(height)
    if isinstance(value, Frame) or (isinstance(value, Matrix) and value.ndim > 2):
        raise RError(f"'height' must be a vector or a matrix, not {describe(value)}")
    cells = doubles(value, "height")
    if not len(cells):
        raise RError("'height' has no values")
    if isinstance(value, Matrix) and value.ndim == 2:
        return cells.reshape(value.shape[::-1]).T, value.dimnames, True
    names = value.dimnames[0] if isinstance(value, Matrix) else as_vector(value).names
    return cells[None], (names, names), False


def _bar_edges(
    shape: tuple[int, ...], beside: bool, width: object, space: object
) -> tuple[np.ndarray, np.ndarray]:
    rows, columns = shape
    given = doubles(((0, 1) if beside else 0.2) if space is None else space, "space")
    if beside and len(given) == 2:
        given = np.where(np.arange(rows) == 0, given[1], given[0])
    bars, widths = rows * columns if beside else columns, doubles(width, "width")
    gaps, widths = np.resize(given, bars) * widths.mean(), np.resize(widths, bars)
    right = np.cumsum(gaps + widths)
    return right - widths, right


def _frame(
    left: np.ndarray,
    right: np.ndarray,
    tops: np.ndarray,
    names: object,
    horiz: bool,
    *,
    main: LabelLike | None = None,
    sub: LabelLike | None = None,
    xlab: LabelLike | None = None,
    ylab: LabelLike | None = None,
    xlim: VectorLike | None = None,
    ylim: VectorLike | None = None,
    log: str = "",
    axes: bool = True,
    axisnames: bool = True,
    cex_names: NumberLike | None = None,
    axis_lty: VectorLike = 0,
    **pars: Any,
) -> None:
    name = "x" if horiz else "y"
    style, middles = Style(**{f"{name}axs": "i"} | pars), (left + right) / 2
    values = np.append(tops, tops * (0.9 if name in log else -0.01))
    across, up = (values, np.append(left, right))[:: 1 if horiz else -1]
    texts = as_texts(names, "names_arg") if axisnames else []
    if len(texts) not in (0, tops.shape[1], len(middles)):
        raise RError(f"incorrect number of names: {len(texts)} for {len(middles)} bars")
    start_panel(limits(xlim, across, "x", log), limits(ylim, up, "y", log), style, log)
    if texts:
        own = for_frame(pars, "lwd")
        own["cex_axis"] = pars.get("cex") if cex_names is None else cex_names
        places = middles.reshape(len(texts), -1).mean(axis=1)
        axis(1 + horiz, places, texts, lty=axis_lty, **own)
    if axes:
        axis(2 - horiz, **for_frame(pars, "lwd", "lty"))
    annotate(style, main, sub, xlab, ylab)


def _add_legend(
    labels: list[str],
    col: VectorLike | None,
    density: VectorLike | None,
    angle: VectorLike | None,
    upwards: bool,
    arguments: ListLike | None,
) -> None:
    """A legend in the top right corner, in the order in which the bars' parts are seen."""
    order = slice(None, None, -1 if upwards else 1)
    given = {"fill": col, "density": density, "angle": angle}
    entries: dict[str, Any] = {
        name: np.resize(recyclable(value, name), len(labels))[order]
        for name, value in given.items()
        if value is not None
    }
    entries["legend"] = labels[order]
    own = (
        {}
        if arguments is None
        else {k.replace(".", "_"): v for k, v in as_elements(arguments).items()}
    )
    place: dict[str, Any] = (
        {} if "x" in own else {"x": "topright", "inset": 0.1 / current_panel().inches}
    )
    legend(**place | entries | own)
