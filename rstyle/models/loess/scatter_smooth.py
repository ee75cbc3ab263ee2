"""A loess curve through a scatter plot."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count
from rstyle.generics import plot
from rstyle.graphics import lines
from rstyle.models.loess.fit import loess
from rstyle.objects import RList, Vector, as_r
from rstyle.smoothing.xy_coords import xy_coords
from rstyle.syntax.caller import call_site
from rstyle.typing import FormulaLike, ListLike, MatrixLike, NumberLike, VectorLike


def loess_smooth(
    x: VectorLike,
    y: VectorLike,
    span: NumberLike = 2 / 3,
    degree: NumberLike = 1,
    family: str = "symmetric",
    evaluation: NumberLike = 50,
    **settings: Any,
) -> RList:
    """`x` and `y` at `evaluation` even steps along a loess curve. The rest is as for `loess`.

    >>> cars = data("cars")
    >>> round(loess_smooth(cars.speed, cars.dist, evaluation=3).y, 2)
    [1]  4.96 34.84 84.37
    """
    xy = xy_coords(x, y)
    fit = loess(
        "y ~ x", {"x": xy.x, "y": xy.y}, span=span, degree=degree, family=family, **settings
    )
    grid = np.linspace(fit.surface.x.min(), fit.surface.x.max(), count(evaluation, "evaluation"))
    return RList({"x": Vector(grid), "y": Vector(fit.at(grid[:, None]))})


def scatter_smooth(
    x: MatrixLike | FormulaLike,
    y: VectorLike | None = None,
    span: NumberLike = 2 / 3,
    degree: NumberLike = 1,
    family: str = "symmetric",
    xlab: str | None = None,
    ylab: str | None = None,
    ylim: VectorLike | None = None,
    evaluation: NumberLike = 50,
    *,
    lpars: ListLike | None = None,
    **pars: object,
) -> None:
    """Draw a scatter plot with a loess curve.

    Parameters
    ----------
    x, y : vector
        The points, in any form that `plot` takes.
    span, degree, family, evaluation
        As for `loess_smooth`.
    xlab, ylab, ylim
        As for `plot`. By default the y axis covers the points and the curve.
    lpars : dict, optional
        Graphical parameters of the curve.
    **pars
        Graphical parameters of the points.

    Returns
    -------
    None

    Examples
    --------
    >>> cars = data("cars")
    >>> scatter_smooth(cars.speed, cars.dist, lpars={"col": "red"})
    """
    site = call_site(scatter_smooth)
    xy = xy_coords(x, y, site.label("x", x) or "x", site.label("y", y) or "y")
    curve = loess_smooth(xy.x, xy.y, span, degree, family, evaluation)
    heights = np.concatenate([xy.y, curve["y"].values])
    plot(
        xy.x,
        xy.y,
        xlab=xy.xlab if xlab is None else xlab,
        ylab=xy.ylab if ylab is None else ylab,
        ylim=[np.nanmin(heights), np.nanmax(heights)] if ylim is None else ylim,
        **pars,
    )
    lines(curve, **dict(as_r(lpars or {}).items()))
