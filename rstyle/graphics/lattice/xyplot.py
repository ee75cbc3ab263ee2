"""lattice's scatter plots."""

from typing import Any

import numpy as np

from rstyle.dispatch import generic_function
from rstyle.errors import RError
from rstyle.formulas.evaluation import evaluate
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.graphics.charts.pairs import pairs
from rstyle.graphics.elements.lines import check_type, lines, points
from rstyle.graphics.elements.shapes import abline
from rstyle.graphics.elements.ticks import grid as draw_grid
from rstyle.graphics.labels import LabelLike, as_texts
from rstyle.graphics.lattice.cases import read_cases
from rstyle.graphics.lattice.trellis import (
    COLOURS,
    Content,
    Marks,
    Trellis,
    draw_key,
    key_lines,
    trellis,
)
from rstyle.graphics.page.style import nth, recyclable
from rstyle.objects import as_factor
from rstyle.smoothing.lowess import lowess
from rstyle.typing import DataLike, FormulaLike, ListLike, MatrixLike, NumberLike, VectorLike


@generic_function
def xyplot(
    x: FormulaLike,
    data: DataLike | None = None,
    *,
    groups: VectorLike | None = None,
    subset: VectorLike | None = None,
    type: VectorLike | None = None,
    grid: bool = False,
    **options: Any,
) -> Trellis:
    """Scatter plots with common scales, one for each level of other variables.

    Parameters
    ----------
    x, data : str and frame
        "y ~ x", "y ~ x | a" or "y ~ x | a * b", and where to find the variables.
    groups, subset : str or vector
        What colours the points, and the rows to use.
    type : vector of str
        Any of `plot`'s types, "r" for a straight line, "smooth" for a curve and "g" for a grid.
        By default "p".
    grid : bool
        Whether to draw a grid.
    **options
        auto_key, layout (columns and rows), as_table, scales (a dict of relation, rot and cex, or
        of such dicts for x and y), the titles and the limits, and graphical parameters.

    Returns
    -------
    Trellis
        Printing draws it.

    Examples
    --------
    >>> plot(xyplot("mpg ~ wt | cyl", data("mtcars"), groups="am", type=["p", "r"]))
    """
    cases, types = read_cases(x, data, groups, subset), as_texts(type, "type") or ["p"]
    if (up := cases.y) is None:
        raise RError('xyplot() needs a variable on each side, as in "y ~ x"')
    series = [check_type(each) for each in types if each not in ("g", "r", "smooth")]

    def content(rows: np.ndarray, marks: Marks) -> Content:
        def draw() -> None:
            if grid or "g" in types:
                draw_grid(col="gray90", lty=1)
            for group, own in cases.by_group(rows):
                xy, style = (cases.x.values[own], up.values[own]), marks.of(group)
                for each in series:
                    points(*xy, each, **style)
                if "r" in types and np.ptp(xy[0]):
                    abline(np.polyfit(*xy, deg=1)[::-1], **style)
                if "smooth" in types:
                    lines(lowess(*xy), **style)

        return Content(draw, cases.x.values[rows], up.values[rows])

    key = {"pch": 1} if "p" in types or "b" in types or "o" in types else {}
    key |= {"lty": 1} if set(types) - {"p", "g"} else {}
    return trellis(cases, content, (cases.x, up), key, **options)


@generic_function
def splom(
    x: MatrixLike | FormulaLike,
    data: DataLike | None = None,
    *,
    groups: VectorLike | None = None,
    auto_key: bool | ListLike = False,
    varnames: LabelLike | None = None,
    pscales: NumberLike = 5,
    **pars: Any,
) -> Trellis:
    """A matrix of scatter plots, with the first variable at the bottom left.

    Parameters
    ----------
    x, data : frame, matrix or str, and frame
        The variables, or "~ frame" and where to find that.
    groups, auto_key : str or vector, and bool
        What colours the points, and whether a key shows it.
    varnames : vector
        The variables' names.
    pscales : int
        About how many ticks an axis has; 0 for no axes.
    **pars
        main, and graphical parameters.

    Returns
    -------
    Trellis
        Printing draws it.

    Examples
    --------
    >>> plot(splom(data("trees")))
    """
    columns = evaluate(to_formula(x).rhs, data) if is_formula(x) else x
    colours = recyclable(pars.pop("col", COLOURS if groups is not None else COLOURS[0]), "col")
    ticks = {"lab": (pscales, pscales, 7)} if float(pscales) else {"xaxt": "n", "yaxt": "n"}
    usual: dict[str, Any] = {"col": colours, "gap": 0, "row1attop": False, **ticks}
    keys: list[str] = []
    if groups is not None:
        factor = as_factor(evaluate(groups, data) if isinstance(groups, str) else groups)
        usual["col"] = colours[factor.codes % len(colours)]
        keys = [] if auto_key is False else list(factor.levels)

    def draw() -> None:
        room: dict[str, Any] = {"oma": (4, 4, 6, 5 + key_lines(keys))} if keys else {}
        pairs(columns, varnames, **usual | room | pars)
        if keys:
            pch = pars.get("pch", 1)
            draw_key(keys, [{"col": nth(colours, k), "pch": pch} for k in range(len(keys))])

    return Trellis(draw)
