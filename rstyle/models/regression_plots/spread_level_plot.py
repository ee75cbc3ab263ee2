"""The size of the residuals against the fitted values, on logarithmic axes."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base.arguments import wrong_type
from rstyle.errors import RError, warn
from rstyle.format.numbers import format_number
from rstyle.graphics import lines
from rstyle.graphics.labels import LabelLike
from rstyle.models.diagnostics.influence_measures import Influence
from rstyle.models.lm import lm
from rstyle.models.lm.result import LinearFit
from rstyle.models.regression_plots.panels import (
    LINE_COLOUR,
    SMOOTH_COLOUR,
    scatter,
    smooth_curve,
)
from rstyle.models.rlm import rlm
from rstyle.objects import report
from rstyle.results import Result


@dataclass(frozen=True, repr=False, eq=False)
class SpreadLevel(Result):
    """The power of the response that would make its spread constant."""

    r_class = "spreadLevelPlot"

    PowerTransformation: float


def spreadLevelPlot(
    x: LinearFit,
    robust_line: bool = True,
    xlab: LabelLike = "Fitted Values",
    ylab: LabelLike = "Absolute Studentized Residuals",
    *,
    grid: bool = True,
    smooth: bool = True,
    **pars: Any,
) -> SpreadLevel:
    """Draw how the residuals' spread grows with the fit, and suggest a power, as in car.

    Parameters
    ----------
    x : fit
        From `lm`. Rows whose fitted value is not positive are left out.
    robust_line : bool
        Whether the line is that of `rlm`.
    xlab, ylab, grid, smooth, **pars
        The labels, whether to draw a grid and a curve, and graphical parameters.

    Returns
    -------
    SpreadLevel
        One less the line's slope.

    Examples
    --------
    >>> round(spreadLevelPlot(lm("mpg ~ wt + hp", data("mtcars"))).PowerTransformation, 3)
    0.585
    """
    if not isinstance(x, LinearFit):
        raise wrong_type(x, "x", "a fit from lm")
    level, spread = x.mu, np.abs(Influence(x, "spreadLevelPlot").studentised())
    if negative := int(np.count_nonzero(level <= 0)):
        warn(f"{negative} negative fitted value{'s' * (negative > 1)} removed")
    if np.count_nonzero(used := (level > 0) & (spread > 0)) < 3:
        raise RError("too few fitted values are positive")
    logs = {"level": np.log(level[used]), "spread": np.log(spread[used])}
    line = (rlm if robust_line else lm)("spread ~ level", logs).coefficients.values
    own = {"xlab": xlab, "ylab": ylab, "log": "xy", "main": "Spread-Level Plot"}
    scatter(level[used], spread[used], grid, **own | pars)
    ends = np.array([logs["level"].min(), logs["level"].max()])
    lines(np.exp(ends), np.exp(line[0] + line[1] * ends), col=LINE_COLOUR, lty=2, lwd=2)
    if smooth and (curve := smooth_curve(*logs.values())) is not None:
        lines(np.exp(curve.x.values), np.exp(curve.y.values), col=SMOOTH_COLOUR, lwd=2)
    return SpreadLevel(float(1 - line[1]))


@report.register
def _report(x: SpreadLevel, digits: int | None = None) -> str:
    return f"\nSuggested power transformation:  {format_number(x.PowerTransformation)} "
