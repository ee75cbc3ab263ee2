"""How much each variable matters to a boosted model."""

import math
from typing import Any

import numpy as np

from rstyle.base.arguments import count, flag, text_vector
from rstyle.generics import summary
from rstyle.graphics import barplot, rainbow
from rstyle.models.gbm.result import GbmFit, as_gbm
from rstyle.objects import Frame, Vector
from rstyle.objects.labels import label_texts
from rstyle.typing import NumberLike


def relative_influence(
    object: GbmFit, n_trees: NumberLike | None = None, scale_: bool = False, sort_: bool = False
) -> Vector:
    """The fall in squared error at each variable's splits.

    Parameters
    ----------
    object : GbmFit
    n_trees : int, optional
        How many trees count; by default the best number on test rows or folds, or else all.
    scale_, sort_ : bool
        Whether to divide by the largest, and whether to put that first.

    Returns
    -------
    Vector

    Examples
    --------
    >>> relative_influence(gbm("dist ~ speed", "gaussian", data("cars")), 10, scale_=True)
    speed
        1
    """
    fit = as_gbm(object)
    if n_trees is None:
        n_trees = fit.best_count()[0]
        print(f"n.trees not given. Using {n_trees} trees.")
    nodes = fit.boosted.trees.part(0, fit.read_count(n_trees)).nodes
    gains = np.bincount(
        nodes["variable"], fit.boosted.records.gains[: len(nodes)], len(fit.var_names)
    )
    with np.errstate(invalid="ignore"):
        influence = Vector(
            gains / gains.max() if flag(scale_, "scale_") else gains, names=fit.var_names
        )
    return (
        influence.at(np.argsort(gains, kind="stable")[::-1]) if flag(sort_, "sort_") else influence
    )


@summary.register
def _summary(
    object: GbmFit,
    cBars: NumberLike | None = None,
    n_trees: NumberLike | None = None,
    plotit: bool = True,
    order: bool = True,
    *,
    normalize: bool = True,
    **pars: Any,
) -> Frame:
    """A frame of each variable's relative influence, which is also drawn as bars.

    cBars, n_trees : int, optional
        How many bars to draw, and how many trees to count; by default, all.
    plotit, order, normalize : bool
        Whether to draw, whether to put the greatest first, and whether to give percentages.
    **pars
        Passed to `barplot`.
    """
    influence = relative_influence(object, object.read_count(n_trees))
    if flag(normalize, "normalize"):
        with np.errstate(invalid="ignore"):
            influence = influence.with_values(100 * influence.values / math.fsum(influence.values))
    if flag(order, "order"):
        influence = influence.at(np.argsort(-influence.values, kind="stable"))
    if flag(plotit, "plotit"):
        bars = min((cBars is not None and count(cBars, "cBars")) or len(influence), len(influence))
        own: dict[str, Any] = {
            "horiz": True,
            "col": rainbow(bars, start=3 / 6, end=4 / 6),
            "xlab": "Relative influence",
        }
        barplot(influence.at(np.arange(bars)[::-1]), **own | pars)
    names = influence.names
    return Frame.of(
        {"var": text_vector(label_texts(names)), "rel.inf": Vector(influence.values)}, names
    )
