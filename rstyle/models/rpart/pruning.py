"""Cutting a fitted tree back."""

import dataclasses

import numpy as np

from rstyle.base.arguments import number
from rstyle.models.rpart.result import RpartFit, as_rpart
from rstyle.models.trees.nodes import known_nodes
from rstyle.numerics.rpart.pruning import pruned
from rstyle.typing import NumberLike, VectorLike


def prune(tree: RpartFit, cp: NumberLike) -> RpartFit:
    """The tree without the splits whose complexity is `cp` or less.

    Parameters
    ----------
    tree : RpartFit
    cp : float
        A share of the root's error, as in the first column of `cptable`.

    Returns
    -------
    RpartFit

    Examples
    --------
    >>> fit = rpart("mpg ~ .", data("mtcars"))
    >>> len(fit.frame), len(prune(fit, cp=0.2).frame)
    (5, 3)
    """
    fit, cp = as_rpart(tree, "tree"), number(cp, "cp")
    closed = (fit.complexities <= cp) & (fit.tree.nodes["right"] > 0)
    if not closed.any():
        return fit
    prunings = fit.prunings[: np.count_nonzero(fit.prunings[:, 0] > cp) + 1].copy()
    prunings[-1, 0] = cp
    return dataclasses.replace(_closing(fit, closed), prunings=prunings, complexity=cp)


def snip_rpart(x: RpartFit, toss: VectorLike) -> RpartFit:
    """The tree with the nodes numbered `toss` made into leaves.

    >>> len(snip_rpart(rpart("mpg ~ .", data("mtcars")), toss=2).frame)
    3
    """
    fit = as_rpart(x)
    return _closing(
        fit, np.isin(fit.tree.nodes["number"], known_nodes(fit.tree.nodes, toss, "toss"))
    )


def _closing(fit: RpartFit, closed: np.ndarray) -> RpartFit:
    tree, new_places = pruned(fit.tree, closed)
    return dataclasses.replace(fit, tree=tree, row_nodes=new_places[fit.row_nodes])
