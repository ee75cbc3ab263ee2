"""Which power of one variable makes another most nearly linear in it, as in car."""

from typing import Any

import numpy as np
import scipy

from rstyle.base.arguments import doubles, wrong_type
from rstyle.errors import RError
from rstyle.format.numbers import format_number
from rstyle.graphics import legend, lines
from rstyle.models.lm.result import LinearFit
from rstyle.models.regression_plots.panels import PALETTE, mark_extremes, scatter
from rstyle.objects import Frame, Vector
from rstyle.objects.labels import label_texts
from rstyle.optimisation import optimize
from rstyle.typing import ListLike, VectorLike


def inverseResponsePlot(
    model: LinearFit,
    lambda_: VectorLike = (-1, 0, 1),
    *,
    id: bool | ListLike = False,
    key: bool = True,
    grid: bool = True,
    **pars: Any,
) -> Frame:
    """Draw the fitted values against the response, with a curve for each of some powers of it.

    Parameters
    ----------
    model : fit
        From `lm`, with a positive response.
    lambda_ : vector
        The powers to show beside the best.
    key : bool
        Whether to draw a legend.
    id, grid, **pars
        As for `avPlot`.

    Returns
    -------
    Frame
        Each power, the best first, and the sum of squares that its curve leaves.

    Examples
    --------
    >>> round(inverseResponsePlot(lm("mpg ~ wt + hp", data("mtcars"))).r[1, "lambda"], 2)
    -0.17
    """
    if not isinstance(model, LinearFit):
        raise wrong_type(model, "model", "a fit from lm")
    x, y = model.observed, model.mu
    if x.min() <= 0:
        raise RError(f"the response must be positive, but its least value is {x.min():g}")

    def curve(power: float, at: np.ndarray) -> np.ndarray:
        line = np.polynomial.Polynomial.fit(scipy.special.boxcox(x, power), y, 1)
        return line(scipy.special.boxcox(at, power))

    def squares(power: float) -> float:
        return float(np.square(y - curve(power, x)).sum())

    powers = np.append(optimize(squares, (-10, 10)).minimum, doubles(lambda_, "lambda_"))
    scatter(x, y, grid, **{"xlab": model.training.response_name, "ylab": "yhat"} | pars)
    across, colours = np.linspace(x.min(), x.max(), 100), np.resize(PALETTE, len(powers)).tolist()
    for dashes, (power, colour) in enumerate(zip(powers, colours), start=1):
        lines(across, curve(power, across), col=colour, lty=dashes, lwd=2)
    if key:
        labels, dashed = [format_number(power, 2) for power in powers], range(1, len(powers) + 1)
        legend("bottomright", legend=labels, title="λ", col=colours, lty=dashed, lwd=2)
    mark_extremes(x, y, label_texts(model.training.rows), [np.abs(y - curve(powers[0], x))], id)
    return Frame.of({"lambda": Vector(powers), "RSS": Vector(np.array(list(map(squares, powers))))})
