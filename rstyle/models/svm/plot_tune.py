"""The picture of a grid search."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles, flag
from rstyle.errors import RError, match_arg
from rstyle.generics import plot
from rstyle.graphics import hsv, image, persp
from rstyle.graphics.pretty import pretty
from rstyle.models.evaluation.colour_key import draw_scale
from rstyle.models.svm.tune_result import Tuning
from rstyle.objects import Factor, Vector, as_vector
from rstyle.typing import NumberLike, VectorLike

Transform = Callable[[Vector], VectorLike] | None

_SHADED_CELLS = 200


@plot.register
def _plot(
    x: Tuning,
    type: str = "contour",
    theta: NumberLike = 60,
    col: VectorLike = "lightblue",
    main: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    swapxy: bool = False,
    transform_x: Transform = None,
    transform_y: Transform = None,
    transform_z: Transform = None,
    color_palette: Callable[[int], VectorLike] | None = None,
    nlevels: NumberLike = 20,
    **graphical: Any,
) -> None:
    """The result of `tune` shows the error against one argument, or as a surface over two.

    type : {"contour", "perspective"}
        How a surface is drawn.
    transform_x, transform_y, transform_z : function, optional
        Such as `log10`, for the two arguments and the error.
    """
    if x.performances is None:
        raise RError("this search kept no 'performances' to draw")
    *parameters, (_, error), _ = x.performances.vectors()
    if len(parameters) > 2:
        raise RError("at most two parameters can be drawn")
    names, values = zip(*(parameters[::-1] if flag(swapxy, "swapxy") else parameters))
    titles = {"main": main or f"Performance of `{x.method}'", "xlab": xlab or names[0], **graphical}
    across = _transformed(values[0], transform_x)
    if len(values) == 1:
        heights = _transformed(error, transform_y or transform_z)
        plot(across, heights, type="b", ylab=ylab or "error", **titles)
        return
    up, heights = _transformed(values[1], transform_y), _transformed(error, transform_z)
    (xs, row), (ys, column) = (np.unique(each, return_inverse=True) for each in (across, up))
    if min(len(xs), len(ys)) < 2:
        raise RError("a surface needs at least two values of each parameter")
    surface = np.full((len(xs), len(ys)), np.nan)
    surface[row, column] = heights
    titles["ylab"] = ylab or names[1]
    if match_arg(type, ("contour", "perspective"), "type") == "perspective":
        persp(xs, ys, surface, theta=theta, col=col, zlab="error", ticktype="detailed", **titles)
    else:
        levels = doubles(pretty(heights, count(nlevels, "nlevels", least=1)))
        _shade(xs, ys, surface, levels, color_palette or _blues, titles)


def _transformed(cells: Vector | Factor, transform: Transform) -> np.ndarray:
    numbers = cells.numbers() if isinstance(cells, Factor) else cells
    return doubles(numbers if transform is None else transform(numbers))


def _blues(shades: int) -> VectorLike:
    return hsv(2 / 3, np.linspace(0.7, 0.2, shades), 0.7)


def _shade(
    xs: np.ndarray,
    ys: np.ndarray,
    surface: np.ndarray,
    levels: np.ndarray,
    palette: Callable[[int], VectorLike],
    titles: dict[str, Any],
) -> None:
    from scipy.interpolate import RegularGridInterpolator

    fine = [np.linspace(each[0], each[-1], _SHADED_CELLS) for each in (xs, ys)]
    heights = RegularGridInterpolator((xs, ys), surface)(tuple(np.meshgrid(*fine, indexing="ij")))
    colours = as_vector(palette(len(levels) - 1)).values
    image(
        fine[0], fine[1], heights.clip(levels[0], levels[-1]), col=colours, breaks=levels, **titles
    )
    draw_scale(colours, levels[0], levels[-1])
