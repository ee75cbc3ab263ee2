"""lattice's plots of numbers against the levels of a factor."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.dispatch import generic_function
from rstyle.errors import RError
from rstyle.graphics.charts.boxplot import plot_boxes
from rstyle.graphics.charts.groups import Groups, xy_order
from rstyle.graphics.elements.lines import points
from rstyle.graphics.elements.polygon import rect
from rstyle.graphics.elements.shapes import abline
from rstyle.graphics.lattice.cases import Cases, Variable, read_cases
from rstyle.graphics.lattice.trellis import FILLS, Content, Marks, Trellis, trellis
from rstyle.objects import Matrix, Table, Vector, as_r
from rstyle.objects.labels import label_texts
from rstyle.typing import DataLike, FormulaLike, VectorLike

_BAR_WIDTH = 2 / 3

Painter = Callable[[np.ndarray, np.ndarray, bool, int, Marks], None]
"""Draws one group from its places, its values, whether it lies across, and its number."""


@generic_function
def bwplot(
    x: FormulaLike | VectorLike,
    data: DataLike | None = None,
    *,
    subset: VectorLike | None = None,
    horizontal: bool | None = None,
    **options: Any,
) -> Trellis:
    """Box plots by the levels of a factor, in a panel for each level of other variables.

    Parameters
    ----------
    x, data : str and frame
        "y ~ f", "f ~ x" or "~ x", perhaps with "| a", and where to find the variables.
    subset : str or vector
        The rows to use.
    horizontal : bool
        Whether the levels are on the left. By default they are, unless only x is a factor.
    **options
        As for `xyplot`.

    Returns
    -------
    Trellis
        Printing draws it.

    Examples
    --------
    >>> plot(bwplot("weight ~ feed", data("chickwts")))
    """

    def boxes(at: np.ndarray, values: np.ndarray, across: bool, group: int, marks: Marks) -> None:
        places, style = np.unique(at), marks.of(group)
        parts = Groups([values[at == place] for place in places], [""] * len(places))
        look: dict[str, Any] = {"col": None, "border": style.pop("col"), "medlty": 0, "boxwex": 0.5}
        drawn = plot_boxes(parts, at=places, horizontal=across, add=True, **look | style)
        points(*xy_order(places, drawn.stats.values[2], across), pch=16)

    return _by_level(_cases(x, data, None, subset), boxes, horizontal, {}, options)


@generic_function
def dotplot(
    x: FormulaLike | VectorLike,
    data: DataLike | None = None,
    *,
    groups: VectorLike | None = None,
    subset: VectorLike | None = None,
    horizontal: bool | None = None,
    **options: Any,
) -> Trellis:
    """Dots on a line for each level of a factor.

    Parameters
    ----------
    x, data, subset, horizontal
        As for `bwplot`. `x` may also be a named vector or a one-way table.
    groups, **options
        As for `xyplot`.

    Returns
    -------
    Trellis
        Printing draws it.

    Examples
    --------
    >>> plot(dotplot("feed ~ weight", data("chickwts")))
    """

    def dots(at: np.ndarray, values: np.ndarray, across: bool, group: int, marks: Marks) -> None:
        rules: dict[str, Any] = {"h" if across else "v": np.unique(at)}
        abline(**rules, col="#0000001A")
        points(*xy_order(at, values, across), **marks.of(group))

    return _by_level(_cases(x, data, groups, subset), dots, horizontal, {"pch": 16}, options)


@generic_function
def barchart(
    x: FormulaLike | VectorLike,
    data: DataLike | None = None,
    *,
    groups: VectorLike | None = None,
    subset: VectorLike | None = None,
    horizontal: bool | None = None,
    **options: Any,
) -> Trellis:
    """A bar from zero for each level of a factor. Those of `groups` stand side by side.

    Parameters
    ----------
    x, data, subset, horizontal
        As for `bwplot`. `x` may also be a named vector or a one-way table.
    groups, **options
        As for `xyplot`.

    Returns
    -------
    Trellis
        Printing draws it.

    Examples
    --------
    >>> plot(barchart(table(data("mtcars").cyl)))
    """
    cases = _cases(x, data, groups, subset)
    width = _BAR_WIDTH / len((cases.groups and cases.groups.levels) or [""])

    def bars(at: np.ndarray, values: np.ndarray, across: bool, group: int, marks: Marks) -> None:
        start = at - _BAR_WIDTH / 2 + group * width
        ends = *xy_order(start, 0, across), *xy_order(start + width, values, across)
        rect(*ends, **{name: x for name, x in marks.of(group).items() if name != "pch"})

    return _by_level(cases, bars, horizontal, {"col": FILLS, "pch": 15}, options, has_zero=True)


def _cases(
    x: object, data: DataLike | None, groups: VectorLike | None, subset: VectorLike | None
) -> Cases:
    """The names of a vector or a table are its levels."""
    value = as_r(x)
    if isinstance(value, Matrix) and value.ndim > 1:
        raise RError("give a table of several ways as a formula and as_data_frame(table)")
    is_table = isinstance(value, Table)
    cases = read_cases(value.flat() if is_table else x, data, groups, subset, "Freq" * is_table)
    names = value.dimnames[0] if is_table else value.names if isinstance(value, Vector) else None
    if names is None:
        return cases
    levels = Variable("", np.arange(len(names)) + 1.0, label_texts(names))
    return cases._replace(y=levels)


def _by_level(
    cases: Cases,
    paint: Painter,
    horizontal: bool | None,
    key: dict[str, object],
    options: dict[str, Any],
    has_zero: bool = False,
) -> Trellis:
    up = cases.y or Variable("", np.ones(len(cases.x.values)), [""])
    across = not (cases.x.levels and not up.levels) if horizontal is None else bool(horizontal)
    factor, numbers = (up, cases.x) if across else (cases.x, up)
    factor = factor.as_levels()._replace(label="")

    def content(rows: np.ndarray, marks: Marks) -> Content:
        def draw() -> None:
            for group, own in cases.by_group(rows):
                paint(factor.values[own], numbers.values[own], across, group, marks)

        reached = np.append(numbers.values[rows], [0] * has_zero)
        return Content(draw, *xy_order(factor.values[rows], reached, across))

    return trellis(cases, content, xy_order(factor, numbers, across), key, **options)
