"""Box plots."""

from typing import Any

import numpy as np

from rstyle.base.arguments import doubles, non_missing, number, text_vector
from rstyle.base.statistics.quantiles import fivenum
from rstyle.errors import RError, warn
from rstyle.graphics.charts.groups import Groups, as_groups, frame_groups, group_positions, xy_order
from rstyle.graphics.charts.plot_default import refuse_unknown
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.lines import points
from rstyle.graphics.elements.polygon import polygon
from rstyle.graphics.elements.shapes import segments
from rstyle.graphics.labels import LabelLike, as_texts
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.style import Style, nth, recyclable
from rstyle.objects import Matrix, RList, Vector
from rstyle.objects.convert import as_vector
from rstyle.typing import DataLike, FormulaLike, NumberLike, VectorLike


def boxplot_stats(
    x: VectorLike, coef: NumberLike = 1.5, do_conf: bool = True, do_out: bool = True
) -> RList:
    """A box's whiskers, hinges and median, its notch, and the values beyond the whiskers.

    Parameters
    ----------
    x : vector
        The sample.
    coef : float
        How far the whiskers may reach, in lengths of the box; 0 for no limit.
    do_conf, do_out : bool
        Whether to give the notch, and the outliers.

    Returns
    -------
    RList
        stats, n, conf and out.

    Examples
    --------
    >>> boxplot_stats(data("cars").dist).stats
    [1]  2 26 36 56 93
    """
    values, reach = doubles(x), number(coef, "coef")
    if reach < 0:
        raise RError("'coef' must not be negative")
    stats, n = fivenum(values).values.copy(), len(non_missing(values))
    with np.errstate(all="ignore"):
        spread = stats[3] - stats[1]
        notch = stats[2] + np.array([-1.58, 1.58]) * spread / np.sqrt(n)
        far = (values < stats[1] - reach * spread) | (values > stats[3] + reach * spread)
    far = (far if np.isfinite(spread) else np.isinf(values)) & (reach > 0)
    if far.any() and len(within := non_missing(values[~far])):
        stats[[0, 4]] = within.min(), within.max()
    outliers = as_vector(x).at(np.flatnonzero(far & bool(do_out)))
    return RList(
        {
            "stats": Vector(stats),
            "n": n,
            "conf": Vector(notch) if do_conf else None,
            "out": outliers,
        }
    )


def boxplot(
    x: VectorLike | FormulaLike | None = None,
    *more: VectorLike,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    drop: bool = False,
    sep: str = ".",
    lex_order: bool = False,
    **pars: Any,
) -> RList:
    """A box for each group of a formula, each column or each vector.

    Parameters
    ----------
    x, *more : vector, frame, list or formula
        The groups: several vectors, columns, or "y ~ group".
    formula : str
        The formula, if it is not given as `x`.
    data : frame
        Where a formula's variables are.
    subset : str or vector
        The rows of `data` to use.
    drop, sep, lex_order
        How a formula's factors are crossed, as in `split`.
    **pars
        range, names, plot, col, border, notch, varwidth, outline, boxwex, outcol, outpch, at,
        horizontal, add, log, the titles and the limits, and graphical parameters.

    Returns
    -------
    RList
        stats, n, conf, out, group and names.

    Examples
    --------
    >>> boxplot("Sepal.Length ~ Species", data=data("iris"), col=seq(2, 4)).n
    [1] 50 50 50
    """
    source = x if formula is None else formula
    groups = as_groups(source, more, data, subset, drop=drop, sep=sep, lex_order=lex_order)
    boxes = plot_boxes(groups, **pars)
    return invisible(boxes) if pars.get("plot", True) else boxes


def plot_boxes(
    groups: Groups,
    *,
    range: NumberLike = 1.5,
    names: LabelLike | None = None,
    plot: bool = True,
    col: ColourLike | None = "lightgray",
    border: ColourLike | None = None,
    notch: bool = False,
    varwidth: bool = False,
    outline: bool = True,
    boxwex: VectorLike = 0.8,
    outcol: ColourLike | None = None,
    outpch: VectorLike | None = None,
    at: VectorLike | None = None,
    horizontal: bool = False,
    **pars: Any,
) -> RList:
    """`boxplot` of groups that are already formed."""
    groups = groups if names is None else groups._replace(names=as_texts(names, "names"))
    boxes = _summaries(groups, range)
    if not plot:
        refuse_unknown(pars, frame_groups)
        return boxes
    stats, sizes, places = boxes.stats.values, boxes.n.values, group_positions(at, groups)
    notches = boxes.conf.values if notch else stats[[2, 2]]
    if ((notches[0] < stats[1]) | (notches[1] > stats[3])).any():
        warn("some notches went outside hinges ('box'): maybe set notch=False")
    shown = np.concatenate([stats.ravel(), notches.ravel(), boxes.out.values if outline else []])
    style = frame_groups(
        groups, places, (places.min() - 0.5, places.max() + 0.5), shown, horizontal, **pars
    )
    room = np.diff(np.sort(places)).min() if len(places) > 1 else 0.5
    halves = np.resize(doubles(boxwex, "boxwex"), len(places)) * room / 2
    halves *= np.sqrt(sizes / max(sizes.max(), 1)) if varwidth else 1
    fills = recyclable(np.nan if col is None else col, "col")
    colours = recyclable(style["fg"] if border is None else border, "border")
    for i in np.flatnonzero(sizes).tolist():
        heights = np.insert(stats[:, i], [2, 3], notches[:, i])
        pen = style.but(col=nth(colours, i))
        _draw_box(places[i], halves[i], heights, nth(fills, i), pen, notch, horizontal)
    if outline:
        owners = boxes.group.values.astype(np.intp) - 1
        marks = style.but(col=colours if outcol is None else outcol)
        symbols = style.cells("pch") if outpch is None else recyclable(outpch, "outpch")
        for i in np.unique(owners).tolist():
            values = boxes.out.values[owners == i]
            where = xy_order(np.full(len(values), places[i]), values, horizontal)
            points(*where, col=nth(marks.cells("col"), i), pch=nth(symbols, i), cex=pars.get("cex"))
    return boxes


def _summaries(groups: Groups, reach: Any) -> RList:
    if len(groups.names) != len(groups.values):
        raise RError(f"there are {len(groups.values)} groups but {len(groups.names)} names")
    boxes = [boxplot_stats(values, reach) for values in groups.values]
    owners = np.repeat(np.arange(1.0, len(boxes) + 1), [len(one.out) for one in boxes])
    return RList(
        {
            "stats": Matrix(np.column_stack([one.stats.values for one in boxes])),
            "n": Vector(np.array([one.n for one in boxes], dtype=float)),
            "conf": Matrix(np.column_stack([one.conf.values for one in boxes])),
            "out": Vector(np.concatenate([one.out.values for one in boxes])),
            "group": Vector(owners),
            "names": text_vector(groups.names),
        }
    )


def _draw_box(
    at: float, half: float, heights: Any, fill: Any, style: Style, notch: bool, horizontal: bool
) -> None:
    """`heights` runs from the lower whisker through hinge, notch and median to the upper one."""

    def strokes(start: tuple[Any, Any], end: tuple[Any, Any], **pen: Any) -> None:
        ends = *xy_order(*start, horizontal), *xy_order(*end, horizontal)
        segments(*ends, **{"col": style["col"], "lty": style["lty"], "lwd": style["lwd"]} | pen)

    waist, tips, median = half / 2 if notch else half, heights[[0, -1]], heights[3]
    reach = np.array([half, half, waist, half, half])
    around = np.append(at - reach, at + reach), np.append(heights[1:-1], heights[-2:0:-1])
    pen = {"lty": style["lty"], "lwd": style["lwd"]}
    polygon(*xy_order(*around, horizontal), col=fill, border=style["col"], **pen)
    strokes((at - waist, median), (at + waist, median), lwd=3 * style.cells("lwd"), lend="butt")
    strokes((at, tips), (at, heights[[1, -2]]), lty=style.given.get("lty", "dashed"))
    strokes((at - half / 2, tips), (at + half / 2, tips))
