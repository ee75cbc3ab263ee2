"""A boosted model's partial dependence on one, two or three variables."""

import itertools
import math
from typing import Any

import numpy as np

from rstyle import graphics
from rstyle.base.arguments import count, flag
from rstyle.errors import RError, match_arg
from rstyle.generics import plot
from rstyle.models.gbm.result import GbmFit
from rstyle.models.trees.predictors import Predictor, find_predictors, require_room
from rstyle.numerics.gbm.boosting import partial_dependence
from rstyle.objects import Factor, Frame, Vector
from rstyle.typing import NumberLike, VectorLike

_PANELS_OF_A_NUMBER = 4
_VIRIDIS = ["#440154", "#3B528B", "#21908C", "#5DC863", "#FDE725"]


@plot.register
def _plot(
    x: GbmFit,
    i_var: VectorLike = 1,
    n_trees: NumberLike | None = None,
    continuous_resolution: NumberLike = 100,
    return_grid: bool = False,
    type: str = "link",
    level_plot: bool = True,
    contour: bool = False,
    *,
    i: VectorLike | None = None,
    **pars: Any,
) -> Frame | None:
    """A boosted model's partial dependence: a line, or for two numbers a map. Others get panels.

    i_var, i : str, int or vector
        Up to three predictors, by name or by number.
    n_trees, continuous_resolution : int
        How many trees to use, and how many values of each numeric predictor.
    return_grid : bool
        Whether to give the values as a frame, and draw nothing.
    type : {"link", "response"}
        The scale of the fit.
    level_plot, contour : bool
        Whether a map is in colours rather than in perspective, and whether it has contours.
    """
    variables = find_predictors(x.coding.used, i_var if i is None else i, "i_var")
    chosen, points = (
        [x.coding.used[j] for j in variables],
        count(continuous_resolution, "continuous_resolution", 2),
    )
    is_wanted = flag(return_grid, "return_grid")
    if (
        not variables
        or len(set(variables)) < len(variables)
        or (len(variables) > 3 and not is_wanted)
    ):
        raise RError(
            "'i_var' must name one, two or three predictors, or more with return_grid=True"
        )
    axes = [
        np.arange(len(p.levels), dtype=float)
        if p.levels
        else np.linspace(np.nanmin(v), np.nanmax(v), points)
        for p, v in zip(chosen, x.coding.values(x.training)[variables])
    ]
    size = 16.0 * (len(axes) + 1) * math.prod(map(len, axes))
    require_room(size, "this grid", "lower 'continuous_resolution'")
    grid = np.array([mesh.ravel("F") for mesh in np.meshgrid(*axes, indexing="ij")])
    trees, weights = x.boosted.trees.part(0, x.read_count(n_trees)), x.boosted.records.weights
    y = x.initF + partial_dependence(trees, weights, np.array(variables), grid)
    y = x.inverse_link(y) if match_arg(type, ["link", "response"], "type") == "response" else y
    if is_wanted:
        columns = [
            (p.name, Factor.of(v.astype(np.intp), p.levels) if p.levels else Vector(v))
            for p, v in zip(chosen, grid)
        ]
        return Frame.of([*columns, ("y", Vector(y))])
    surface = y.reshape([len(axis) for axis in axes], order="F")
    _draw(chosen, axes, surface, flag(level_plot, "level_plot"), flag(contour, "contour"), pars)
    return None


def _draw(
    chosen: list[Predictor],
    axes: list[np.ndarray],
    surface: np.ndarray,
    in_colours: bool,
    contour: bool,
    pars: dict[str, Any],
) -> None:
    """Numbers come first. Up to two of them, or else one factor, make a panel; the rest vary it."""
    order = sorted(range(len(chosen)), key=lambda j: bool(chosen[j].levels))
    chosen, axes, surface = (
        [chosen[j] for j in order],
        [axes[j] for j in order],
        surface.transpose(order),
    )
    shown = 2 if len(chosen) > 1 and not chosen[1].levels else 1
    panels = list(itertools.product(*map(_panel_values, chosen[shown:], axes[shown:])))
    across, limits = math.ceil(math.sqrt(len(panels))), [surface.min(), surface.max()]
    old = graphics.par(mfrow=[math.ceil(len(panels) / across), across]) if len(panels) > 1 else None
    try:
        for panel in panels:
            values = surface.T[tuple(place for place, _ in reversed(panel))].T
            own: dict[str, Any] = {
                "xlab": chosen[0].name,
                "main": ", ".join(title for _, title in panel),
            }
            if shown == 1:
                _draw_line(chosen[0], axes[0], values, own | {"ylab": "y", "ylim": limits} | pars)
            elif in_colours:
                own |= {
                    "ylab": chosen[1].name,
                    "zlim": limits,
                    "col": graphics.colorRampPalette(_VIRIDIS)(100),
                }
                graphics.image(axes[0], axes[1], values, **own | pars)
                if contour:
                    graphics.contour(axes[0], axes[1], values, add=True, col="white")
            else:
                own |= {"ylab": chosen[1].name, "zlab": "y", "theta": -40, "phi": 25}
                graphics.persp(axes[0], axes[1], values, **own | pars)
    finally:
        if old is not None:
            graphics.par(old)


def _panel_values(predictor: Predictor, axis: np.ndarray) -> list[tuple[int, str]]:
    if predictor.levels:
        return [(j, f"{predictor.name} = {level}") for j, level in enumerate(predictor.levels)]
    places = np.linspace(0, len(axis) - 1, _PANELS_OF_A_NUMBER).astype(int).tolist()
    return [(j, f"{predictor.name} = {axis[j]:.3g}") for j in places]


def _draw_line(predictor: Predictor, axis: np.ndarray, y: np.ndarray, pars: dict[str, Any]) -> None:
    if not predictor.levels:
        plot(axis, y, **{"type": "l", "col": "#0072B2"} | pars)
        return
    plot(
        axis,
        y,
        **{"xaxt": "n", "xlim": [-0.5, len(axis) - 0.5], "col": "#0072B2", "pch": 16} | pars,
    )
    graphics.axis(1, axis, predictor.levels)
