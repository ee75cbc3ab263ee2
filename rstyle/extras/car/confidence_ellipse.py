"""The joint confidence region of two coefficients."""

from typing import Any

import numpy as np

from rstyle.base.arguments import doubles, flag
from rstyle.distributions import qf
from rstyle.errors import RError
from rstyle.format.numbers import format_number
from rstyle.generics import coef, vcov
from rstyle.graphics.page.invisible import invisible
from rstyle.models.core.confint import chosen_positions
from rstyle.models.core.p_values import checked_level
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.models.regression_plots.ellipse import ellipse
from rstyle.objects import Matrix, RList, Vector
from rstyle.objects.labels import label_texts
from rstyle.typing import VectorLike


def confidenceEllipse(
    model: Regression,
    which_coef: VectorLike | None = None,
    *,
    levels: VectorLike = 0.95,
    draw: bool = True,
    add: bool = False,
    **style: Any,
) -> Matrix | RList:
    """Draw the region in which two coefficients of `lm` or `glm` jointly lie.

    Parameters
    ----------
    model
        The fit.
    which_coef : vector, optional
        Two numbers or names; by default the first two slopes, or all of a simple regression's.
    levels : vector
        The confidence of each ellipse.
    draw, add : bool
        Whether to draw, and whether on the current plot.
    **style
        Passed to `ellipse`.

    Returns
    -------
    Matrix, or a list of one for each level
        The outline.

    Examples
    --------
    >>> dim(confidenceEllipse(lm("mpg ~ wt + hp", data("mtcars")), draw=False))
    [1] 52  2
    """
    require_regression(model, "confidenceEllipse")
    estimates = coef(model)
    names = list(label_texts(estimates.names))
    if which_coef is None:
        which_coef = (2, 3) if len(names) > 2 and names[0] == "(Intercept)" else (1, 2)
    pair = list(chosen_positions(names, which_coef, "coefficient"))
    if len(pair) != 2 or np.isnan(centre := estimates.values[pair]).any():
        raise RError("'which_coef' must choose two coefficients, neither of them aliased")
    shape, is_drawn = vcov(model).values[np.ix_(pair, pair)], flag(draw, "draw")
    titles = {axis: f"{names[j]} coefficient" for axis, j in zip(("xlab", "ylab"), pair)}
    style = {"col": "blue", **titles, **style}
    outlines: dict[str, Matrix] = {}
    for level in np.sort(doubles(levels, "levels"))[::-1]:  # The widest sets the axes.
        radius = np.sqrt(2 * qf(checked_level(level), 2, model.df_residual))
        is_added = flag(add, "add") or bool(outlines)
        outline = ellipse(Vector(centre), shape, radius, draw=is_drawn, add=is_added, **style)
        outlines[format_number(level)] = outline
    result = outline if len(outlines) == 1 else RList(outlines)
    return invisible(result) if is_drawn else result
