"""gplots' `plotmeans`: each group's mean, with its confidence interval."""

from typing import Any

import numpy as np
import scipy

from rstyle.base.arguments import flag, non_missing, number
from rstyle.errors import RError
from rstyle.format.numbers import format_numbers
from rstyle.format.rounding import round_decimals
from rstyle.generics import text
from rstyle.graphics.charts.groups import as_groups, frame_groups, group_positions
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.lines import lines, points
from rstyle.graphics.elements.shapes import arrows
from rstyle.graphics.labels import LabelLike, as_texts
from rstyle.graphics.page.par import par
from rstyle.graphics.page.settings import inline_only
from rstyle.topics import declare_topic
from rstyle.typing import DataLike, FormulaLike, FunctionLike, VectorLike

declare_topic(__name__, "Graphics", packages=["gplots"])


def plotmeans(
    formula: FormulaLike,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    bars: bool = True,
    p: float = 0.95,
    *,
    mean_labels: bool = False,
    ci_label: bool = False,
    n_label: bool = True,
    digits: int = 7,
    col: ColourLike = "black",
    barwidth: float = 1,
    barcol: ColourLike = "blue",
    connect: bool = True,
    ccol: ColourLike | None = None,
    legends: LabelLike | None = None,
    use_t: bool = True,
    **pars: Any,
) -> None:
    """Draw each group's mean and its confidence interval, as in gplots.

    Parameters
    ----------
    formula, data, subset, na_action
        The values and their groups, as for `boxplot`.
    bars, p, use_t
        Whether to draw the intervals, their level, and whether they are by t or else normal.
    mean_labels, ci_label, n_label : bool
        Whether to write the means, the intervals' ends, and the groups' sizes.
    digits : int
        The decimals of those numbers.
    col, barcol, ccol, barwidth
        The colours of the means, the bars and the line; the bars' width.
    connect : bool
        Whether a line joins the means.
    legends : vector of str, optional
        The groups' names.
    **pars
        Titles, limits and graphical parameters.

    Returns
    -------
    None

    Examples
    --------
    >>> plotmeans("len ~ dose", data("ToothGrowth"))
    """
    if not 0 < number(p, "p") < 1:
        raise RError("'p' must be above 0 and below 1")
    groups = as_groups(formula, (), data, subset, na_action, drop=True)
    if legends is not None:
        groups = groups._replace(names=as_texts(legends, "legends"))
    values, at = list(map(non_missing, groups.values)), group_positions(None, groups)
    sizes, means = np.array(list(map(len, values))), np.array(list(map(np.mean, values)))
    spreads = np.array([each.std(ddof=1) if len(each) > 1 else np.nan for each in values])
    cutoffs = scipy.special.stdtrit(sizes - 1 if flag(use_t, "use_t") else np.inf, (1 + p) / 2)
    reach = cutoffs * spreads / np.sqrt(sizes)
    barred = flag(bars, "bars") & (reach > 0)
    low, high = (means - reach)[barred], (means + reach)[barred]
    frame_groups(
        groups, at, (0.5, len(at) + 0.5), np.concatenate([means, low, high]), False, **pars
    )

    def write(x: np.ndarray, y: np.ndarray, **style: Any) -> None:
        text(x, y, format_numbers(round_decimals(y, digits)), col=col, xpd=True, **style)

    if barred.any():
        style = {"col": barcol, "lwd": barwidth}
        arrows(at[barred], low, at[barred], high, length=0.05, angle=90, code=3, **style)
        if flag(ci_label, "ci_label"):
            write(at[barred], low, pos=1)
            write(at[barred], high, pos=3)
    if flag(connect, "connect"):
        lines(at, means, col=col if ccol is None else ccol, **inline_only(pars))
    if flag(mean_labels, "mean_labels"):
        write(at, means)
    else:
        points(at, means, col=col, **inline_only(pars))
    if flag(n_label, "n_label"):
        text(at, np.full(len(at), par("usr")[2]), [f"n={size}" for size in sizes], pos=3)
