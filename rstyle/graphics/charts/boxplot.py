"""Box plots."""

from typing import Any

import numpy as np

from rstyle.base import c, t
from rstyle.base.arguments import as_elements, doubles, flag, non_missing, number, text_vector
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
from rstyle.objects import Matrix, RList, Vector, to_matrix
from rstyle.objects.convert import as_vector
from rstyle.typing import DataLike, FormulaLike, FunctionLike, NumberLike, VectorLike

_PEN = ("col", "lty", "lwd")
_PARTS = dict.fromkeys(("box", "med", "whisk", "staple"), _PEN) | {
    "out": ("bg", "cex", "col", "lwd", "pch")
}
_PART_PARAMETERS = frozenset(part + name for part, names in _PARTS.items() for name in names)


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
    five = fivenum(Vector(values, names=as_vector(x).names))
    stats, n = five.values.copy(), len(non_missing(values))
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
            "stats": Vector(stats, names=five.names),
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
    na_action: FunctionLike | None = None,
    drop: bool = False,
    sep: str = ".",
    lex_order: bool = False,
    use_cols: bool = True,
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
    na_action : function
        What to do with a formula's rows that have NA; by default each group drops its own.
    drop, sep, lex_order
        How a formula's factors are crossed, as in `split`.
    use_cols : bool
        Whether a matrix has a box for each column, or else for each row.
    **pars
        range, names, plot, col, border, notch, width, varwidth, outline, boxwex, staplewex, at,
        horizontal, add, log, the titles and the limits, and graphical parameters. The parts "box",
        "med", "whisk", "staple" and "out" take their own, such as `medcol` and `outpch`.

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
    if not flag(use_cols, "use_cols"):
        source = t(to_matrix(x, "x"))
    groups = as_groups(
        source, more, data, subset, na_action, drop=drop, sep=sep, lex_order=lex_order
    )
    pars = dict(as_elements(pars.pop("pars", {})).items()) | pars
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
    boxfill: ColourLike | None = None,
    width: VectorLike | None = None,
    staplewex: NumberLike = 0.5,
    at: VectorLike | None = None,
    horizontal: bool = False,
    **pars: Any,
) -> RList:
    """`boxplot` of groups that are already formed."""
    groups = groups if names is None else groups._replace(names=as_texts(names, "names"))
    boxes = _summaries(groups, range)
    own = {name: recyclable(pars.pop(name), name) for name in _PART_PARAMETERS & pars.keys()}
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
    shares = np.sqrt(sizes) if varwidth else np.ones(len(places))
    shares = shares if width is None else np.resize(doubles(width, "width"), len(places))
    halves *= shares / (shares.max() or 1)
    col = col if boxfill is None else boxfill
    fills = recyclable(np.nan if col is None else col, "col")
    colours = recyclable(style["fg"] if border is None else border, "border")
    for i in np.flatnonzero(sizes).tolist():
        pens = _pens(style.but(col=nth(colours, i)), {name: nth(x, i) for name, x in own.items()})
        heights = np.insert(stats[:, i], [2, 3], notches[:, i])
        waist = halves[i] / 2 if notch else halves[i]
        reaches = halves[i], waist, halves[i] * number(staplewex, "staplewex")
        _draw_box(places[i], reaches, heights, nth(fills, i), pens, horizontal)
        if outline and len(values := boxes.out.values[boxes.group.values == i + 1]):
            marks = {"pch": nth(style.cells("pch"), i)} | style.only("cex", "bg") | pens["out"]
            points(*xy_order(np.full(len(values), places[i]), values, horizontal), **marks)
    return boxes


def _summaries(groups: Groups, reach: NumberLike) -> RList:
    if len(groups.names) != len(groups.values):
        raise RError(f"there are {len(groups.values)} groups but {len(groups.names)} names")
    cases = groups.cases or [None] * len(groups.values)
    boxes = [boxplot_stats(Vector(x, names=names), reach) for x, names in zip(groups.values, cases)]
    owners = np.repeat(np.arange(1.0, len(boxes) + 1), [len(one.out) for one in boxes])
    return RList(
        {
            "stats": Matrix(np.column_stack([one.stats.values for one in boxes])),
            "n": Vector(np.array([one.n for one in boxes], dtype=float)),
            "conf": Matrix(np.column_stack([one.conf.values for one in boxes])),
            "out": c(*(one.out for one in boxes)),
            "group": Vector(owners),
            "names": text_vector(groups.names),
        }
    )


def _pens(style: Style, own: dict[str, object]) -> dict[str, dict[str, Any]]:
    """The graphical parameters of each part of one box."""
    pen = {name: style[name] for name in _PEN}
    usual = {
        "med": pen | {"lwd": 3 * style.numbers("lwd"), "lend": "butt"},
        "whisk": pen | {"lty": style.given.get("lty", "dashed")},
    }
    return {
        part: usual.get(part, pen)
        | {name: own[part + name] for name in names if part + name in own}
        for part, names in _PARTS.items()
    }


def _draw_box(
    at: float,
    reaches: tuple[float, float, float],
    heights: np.ndarray,
    fill: ColourLike,
    pens: dict[str, dict[str, Any]],
    horizontal: bool,
) -> None:
    """`heights` runs from the lower whisker through hinge, notch and median to the upper one.

    The `reaches` are half the widths of the box, of its median and of its staples.
    """

    def strokes(
        part: str,
        start: tuple[float | np.ndarray, float | np.ndarray],
        end: tuple[float | np.ndarray, float | np.ndarray],
    ) -> None:
        segments(*xy_order(*start, horizontal), *xy_order(*end, horizontal), **pens[part])

    (half, waist, staple), tips, median = reaches, heights[[0, -1]], heights[3]
    reach = np.array([half, half, waist, half, half])
    around = np.append(at - reach, at + reach), np.append(heights[1:-1], heights[-2:0:-1])
    outline = pens["box"] | {"border": pens["box"]["col"], "col": fill}
    polygon(*xy_order(*around, horizontal), **outline)
    strokes("med", (at - waist, median), (at + waist, median))
    strokes("whisk", (at, tips), (at, heights[[1, -2]]))
    strokes("staple", (at - staple, tips), (at + staple, tips))
