"""Cutting a fitted tree back."""

import dataclasses
from typing import Any

import numpy as np

from rstyle.base.arguments import counts, number, wrong_type
from rstyle.errors import warn
from rstyle.models.rpart.result import TreeFit
from rstyle.numerics.rpart.pruning import pruned


def prune(tree: TreeFit, cp: Any) -> TreeFit:
    """The tree without the splits whose complexity is `cp` or less.

    >>> fit = rpart("mpg ~ .", data("mtcars"))
    >>> len(fit.frame), len(prune(fit, cp=0.2).frame)
    (5, 3)
    """
    fit, cp = as_tree(tree, "tree"), number(cp, "cp")
    closed = (fit.complexities <= cp) & (fit.tree.nodes["right"] > 0)
    if not closed.any():
        return fit
    prunings = fit.prunings[: np.count_nonzero(fit.prunings[:, 0] > cp) + 1].copy()
    prunings[-1, 0] = cp
    return dataclasses.replace(_closing(fit, closed), prunings=prunings, cp=cp)


def snip_rpart(x: TreeFit, toss: Any) -> TreeFit:
    """The tree with the nodes numbered `toss` made into leaves.

    >>> len(snip_rpart(rpart("mpg ~ .", data("mtcars")), toss=2).frame)
    3
    """
    fit = as_tree(x)
    return _closing(fit, np.isin(fit.tree.nodes["number"], known_nodes(fit, toss, "toss")))


def as_tree(x: Any, argument: str = "x") -> TreeFit:
    """`x`, if it is a fitted tree."""
    if not isinstance(x, TreeFit):
        raise wrong_type(x, argument, "a tree from rpart()")
    return x


def known_nodes(fit: TreeFit, numbers: Any, argument: str) -> np.ndarray:
    """Those of the node numbers that the tree has, with a warning about the rest."""
    wanted = counts(numbers, argument)
    known = np.isin(wanted, fit.tree.nodes["number"])
    if not known.all():
        warn(f"Nodes {', '.join(map(str, wanted[~known]))} are not in this tree")
    return wanted[known]


def _closing(fit: TreeFit, closed: np.ndarray) -> TreeFit:
    tree, homes = pruned(fit.tree, closed)
    return dataclasses.replace(fit, tree=tree, resting=homes[fit.resting])
