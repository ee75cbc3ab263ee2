"""A forest's partial dependence on one variable."""

from typing import Any

import numpy as np

from rstyle import graphics
from rstyle.base.arguments import count, doubles, flag, string, text_vector
from rstyle.errors import RError, match_arg
from rstyle.generics import plot as draw
from rstyle.graphics.page.invisible import invisible
from rstyle.models.core.reading import check_weights
from rstyle.models.random_forest.result import ForestFit, as_forest
from rstyle.models.trees.predictors import find_predictors
from rstyle.numerics.progress import with_progress
from rstyle.numerics.random_forest.predictions import count_votes, mean_predictions
from rstyle.objects import RList, Vector
from rstyle.typing import DataLike, MatrixLike, NumberLike, TextLike, VectorLike

_MOST_POINTS = 51


def partialPlot(
    x: ForestFit,
    pred_data: DataLike | MatrixLike,
    x_var: TextLike,
    which_class: TextLike | None = None,
    w: VectorLike | None = None,
    plot: bool = True,
    add: bool = False,
    n_pt: NumberLike | None = None,
    rug: bool = True,
    xlab: TextLike | None = None,
    ylab: TextLike = "",
    main: TextLike | None = None,
    **pars: Any,
) -> RList:
    """Plot a forest's mean prediction as one variable is set to each value in turn.

    Parameters
    ----------
    x : ForestFit
    pred_data : frame
        The rows over which to average, usually the training data.
    x_var : str
        The variable's name.
    which_class : str, optional
        The class whose centred log share of the votes is shown; by default the first.
    w : vector, optional
        The rows' weights.
    plot, add, rug : bool
        Whether to draw, whether on the current plot, and whether to mark the deciles.
    n_pt : int, optional
        The number of values for a numeric variable; by default its own number, up to 51.
    xlab, ylab, main, **pars
        As for `plot`.

    Returns
    -------
    RList
        `x` and `y`, invisibly.

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> partialPlot(randomForest("mpg ~ .", mtcars, ntree=10), mtcars, "wt")
    """
    fit = as_forest(x)
    variable = find_predictors(fit.predictors, string(x_var, "x_var"), "x_var")[0]
    name, levels, is_ordered = fit.predictors[variable]
    values, is_complete = fit.complete_values(fit.training.read(pred_data, "pred_data"))
    weights = np.ones(len(is_complete)) if w is None else doubles(w, "w")
    if len(weights) != len(is_complete) or not is_complete.any():
        raise RError("'pred_data' needs a row without NA, and 'w' a weight for each of its rows")
    check_weights(weights := weights[is_complete])
    column, focus = values[variable].copy(), _class_position(fit, which_class)
    if levels:
        grid = np.arange(len(levels), dtype=np.float64) + is_ordered
    else:
        points = (
            min(len(np.unique(column)), _MOST_POINTS) if n_pt is None else count(n_pt, "n_pt", 1)
        )
        grid = np.linspace(column.min(), column.max(), points)
    means = np.empty(len(grid))
    for place in with_progress(range(len(grid)), "values", len(grid)):
        values[variable] = grid[place]
        means[place] = np.average(_scores(fit, values, focus), weights=weights)
    if flag(plot, "plot"):
        heading = f"Partial Dependence on {name}" if main is None else main
        titles = {"xlab": name if xlab is None else xlab, "ylab": ylab, "main": heading}
        _draw(grid, means, levels, flag(add, "add"), titles, pars)
        if flag(rug, "rug") and not levels:
            deciles = np.quantile(column, np.arange(1, 10) / 10)
            graphics.rug(deciles if len(grid) > 10 else np.unique(column), side=1)
    return invisible(
        RList({"x": text_vector(levels) if levels else Vector(grid), "y": Vector(means)})
    )


def _class_position(fit: ForestFit, level: TextLike | None) -> int:
    if level is None:
        return 0
    if not fit.levels:
        raise RError("'which_class' needs a classification forest")
    return fit.levels.index(match_arg(string(level, "which_class"), fit.levels, "which_class"))


def _scores(fit: ForestFit, x: np.ndarray, focus: int) -> np.ndarray:
    if not fit.levels:
        return mean_predictions(fit.trees, x)
    shares = count_votes(fit.trees, x, len(fit.levels)) / fit.ntree
    logs = np.log(np.maximum(shares, np.finfo(float).eps))
    return logs[:, focus] - logs.mean(axis=1)


def _draw(
    grid: np.ndarray,
    means: np.ndarray,
    levels: list[str],
    add: bool,
    titles: dict[str, Any],
    pars: dict[str, Any],
) -> None:
    if levels and add:
        graphics.points(np.arange(1, len(levels) + 1), means, **{"type": "h", "lwd": 2} | pars)
    elif levels:
        graphics.barplot(means, names_arg=levels, **{"col": "blue", **titles, **pars})
    elif add:
        graphics.lines(grid, means, **pars)
    else:
        draw(grid, means, **{"type": "l"} | titles | pars)
