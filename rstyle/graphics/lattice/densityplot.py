"""lattice's plots of one variable's distribution."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles
from rstyle.dispatch import generic_function
from rstyle.distributions import runif
from rstyle.errors import RError, match_arg
from rstyle.graphics.charts import histogram_bins
from rstyle.graphics.elements.lines import lines, points
from rstyle.graphics.elements.polygon import rect
from rstyle.graphics.elements.shapes import rug
from rstyle.graphics.lattice.cases import Cases, Variable, read_cases
from rstyle.graphics.lattice.trellis import FILLS, Content, Marks, Trellis, trellis
from rstyle.graphics.page.panel import current_panel
from rstyle.smoothing.density import density
from rstyle.syntax.caller import call_site
from rstyle.typing import DataLike, FormulaLike, NumberLike, VectorLike

_HEIGHTS = {"percent": "Percent of Total", "count": "Count", "density": "Density"}
_BEYOND_RANGE, _JITTER = 0.04, 0.01


@generic_function
def histogram(
    x: FormulaLike | VectorLike,
    data: DataLike | None = None,
    *,
    subset: VectorLike | None = None,
    type: str | None = None,
    nint: NumberLike | None = None,
    breaks: VectorLike | None = None,
    **options: Any,
) -> Trellis:
    """lattice's histogram, in a panel for each level of other variables. Base R's is `hist`.

    Parameters
    ----------
    x, data : str and frame
        "~ x" or "~ x | a", and where to find the variables; or a vector.
    subset : str or vector
        The rows to use.
    type : {"percent", "count", "density"}
        The heights. By default they are percentages, or densities if the bins are unequal.
    nint, breaks : int, and as for `hist`
        The number of equal bins, or else the bins themselves.
    **options
        As for `xyplot`.

    Returns
    -------
    Trellis
        Printing draws it.

    Examples
    --------
    >>> plot(histogram("~ mpg | am", data("mtcars")))
    """
    cases = _one_variable(x, data, None, subset, call_site(histogram).axis_label("x", x))
    values = cases.x.values[cases.is_kept]
    if cases.x.levels:
        breaks = np.arange(len(cases.x.levels) + 1) + 0.5
    elif breaks is None:
        bins = round(np.log2(len(values)) + 1) if nint is None else count(nint, "nint", least=1)
        spare = _BEYOND_RANGE * np.ptp(values) or 0.5
        breaks = np.linspace(values.min() - spare, values.max() + spare, bins + 1)
    whole = histogram_bins.histogram(values, "x", breaks)
    edges = whole.breaks.values
    kind = match_arg(type or ("percent" if whole.equidist else "density"), list(_HEIGHTS), "type")

    def content(rows: np.ndarray, marks: Marks) -> Content:
        heights = np.zeros(len(edges) - 1)
        if len(rows):
            cells = histogram_bins.histogram(cases.x.values[rows], "x", edges)
            heights = (cells.density if kind == "density" else cells.counts).values
            heights = 100 * heights / len(rows) if kind == "percent" else heights
        return Content(
            lambda: rect(edges[:-1], 0, edges[1:], heights, **marks.of(0)),
            edges,
            np.append(heights, 0),
        )

    axes = cases.x, Variable(_HEIGHTS[kind], values)
    return trellis(cases, content, axes, {"col": FILLS}, **options)


@generic_function
def densityplot(
    x: FormulaLike | VectorLike,
    data: DataLike | None = None,
    *,
    groups: VectorLike | None = None,
    subset: VectorLike | None = None,
    bw: NumberLike | str = "nrd0",
    adjust: NumberLike = 1,
    plot_points: bool | str = "jitter",
    **options: Any,
) -> Trellis:
    """Density estimates over their data, in a panel for each level of other variables.

    Parameters
    ----------
    x, data, subset
        As for `histogram`.
    bw, adjust
        As for `density`.
    plot_points : bool, "jitter" or "rug"
        How to show the data. As in R, jitter takes numbers from the random stream.
    groups, **options
        As for `xyplot`.

    Returns
    -------
    Trellis
        Printing draws it.

    Examples
    --------
    >>> plot(densityplot("~ Sepal.Length", data("iris"), groups="Species", auto_key=True))
    """
    cases = _one_variable(x, data, groups, subset, call_site(densityplot).axis_label("x", x))

    def content(rows: np.ndarray, marks: Marks) -> Content:
        samples = {group: cases.x.values[own] for group, own in cases.by_group(rows)}
        curves = {k: density(each, bw, adjust) for k, each in samples.items() if len(each) > 1}

        def draw() -> None:
            for group, sample in samples.items():
                if group in curves:
                    lines(curves[group], **marks.of(group))
                _draw_sample(sample, plot_points, marks.of(group))

        across = [cases.x.values[rows], *(each.x.values for each in curves.values())]
        up = [np.zeros(1), *(each.y.values for each in curves.values())]
        return Content(draw, np.concatenate(across), np.concatenate(up))

    axes = cases.x, Variable("Density", cases.x.values)
    return trellis(cases, content, axes, {"lty": 1}, **options)


def _one_variable(
    x: object,
    data: DataLike | None,
    groups: VectorLike | None,
    subset: VectorLike | None,
    label: str | None,
) -> Cases:
    cases = read_cases(x, data, groups, subset, label or "x")
    if cases.y is not None:
        raise RError('the formula must have nothing on its left, as in "~ x | a"')
    return cases


def _draw_sample(sample: np.ndarray, how: bool | str, style: dict[str, Any]) -> None:
    if how == "rug":
        rug(sample, col=style["col"])
    elif how:
        reach = _JITTER * np.ptp(current_panel().limits(1))
        heights = doubles(runif(len(sample), -reach, reach)) if how == "jitter" else 0 * sample
        points(sample, heights, **style)
