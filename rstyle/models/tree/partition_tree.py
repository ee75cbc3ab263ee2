"""The regions of a `tree` on one or two numeric predictors."""

import numpy as np

from rstyle.base.arguments import flag
from rstyle.errors import RError
from rstyle.generics import plot, text
from rstyle.graphics import lines, par, segments
from rstyle.graphics.page.settings import inline_only
from rstyle.models.tree.plots import node_labels
from rstyle.models.tree.result import TreeFit, as_tree
from rstyle.models.trees.predictors import find_predictors, predictor_values
from rstyle.typing import VectorLike


def partition_tree(
    tree: TreeFit,
    label: str = "yval",
    add: bool = False,
    ordvars: VectorLike | None = None,
    **pars: object,
) -> None:
    """Draw a tree's steps along its one variable, or its rectangles in the plane of its two.

    Parameters
    ----------
    tree : TreeFit
    label : {"yval", "yprob", "n", "dev"}
        What to write in each rectangle.
    add : bool
        Whether to draw on the current plot.
    ordvars : list of str, optional
        The variables for the x and the y axis.
    **pars
        Graphical parameters.

    Returns
    -------
    None

    Examples
    --------
    >>> partition_tree(tree("Species ~ Petal.Length + Petal.Width", data("iris")))
    """
    fit, is_added = as_tree(tree), flag(add, "add")
    used = list(dict.fromkeys(fit.nodes["variable"][~fit.is_leaf].tolist()))
    variables = used if ordvars is None else find_predictors(fit.predictors, ordvars, "ordvars")
    if not 1 <= len(used) <= 2 or any(fit.predictors[j].levels for j in used):
        raise RError("the tree must be split on one or two continuous predictors")
    if len(variables) > 2 or not set(used) <= set(variables):
        raise RError("'ordvars' must name the variables on which the tree is split")
    values, names = (
        predictor_values(fit.training, fit.predictors)[variables],
        [fit.predictors[j].name for j in variables],
    )
    ranges = np.column_stack([np.nanmin(values, axis=1), np.nanmax(values, axis=1)])
    if len(variables) == 1:
        _draw_steps(fit, _regions(fit, variables, ranges)[fit.is_leaf, 0], names[0], is_added, pars)
        return
    if not is_added:
        plot(
            *ranges,
            **{"type": "n", "xlab": names[0], "ylab": names[1], "xaxs": "i", "yaxs": "i"} | pars,
        )
    regions = _regions(fit, variables, np.reshape(list(par("usr")), (2, 2)))
    walls = regions[~fit.is_leaf]
    for wall, node in zip(walls, fit.nodes[~fit.is_leaf]):
        wall[variables.index(node["variable"])] = node["cut"]
    segments(walls[:, 0, 0], walls[:, 1, 0], walls[:, 0, 1], walls[:, 1, 1], **inline_only(pars))
    labels = np.array(node_labels(fit, label, 3), object)[fit.is_leaf]
    text(*regions[fit.is_leaf].mean(axis=2).T, labels, **inline_only(pars))


def _regions(fit: TreeFit, variables: list[int], whole: np.ndarray) -> np.ndarray:
    """Nodes by variables by the two limits."""
    regions = np.repeat(whole[None], len(fit.nodes), axis=0)
    for index in np.flatnonzero(~fit.is_leaf):
        node = fit.nodes[index]
        for child, limit in ((index + 1, 1), (node["right"], 0)):
            regions[child] = regions[index]
            regions[child, variables.index(node["variable"]), limit] = node["cut"]
    return regions


def _draw_steps(
    fit: TreeFit, spans: np.ndarray, name: str, add: bool, pars: dict[str, object]
) -> None:
    """The mean, or the first class's probability."""
    heights = (fit.grown.shares[:, 0] if fit.levels else fit.nodes["value"])[fit.is_leaf]
    if add:
        lines(spans.ravel(), heights.repeat(2), **pars)
        return
    response = fit.levels[0] if fit.levels else fit.terms and fit.terms.response
    plot(spans.ravel(), heights.repeat(2), **{"type": "l", "xlab": name, "ylab": response} | pars)
