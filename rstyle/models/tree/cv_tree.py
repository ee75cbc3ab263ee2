"""Cross-validating the prunings of a `tree`."""

import dataclasses

import numpy as np

from rstyle.base.arguments import count, number
from rstyle.distributions import sample_int
from rstyle.errors import RError, warn
from rstyle.models.core.folds import read_folds, splits
from rstyle.models.tree.control import Limits
from rstyle.models.tree.pruning import (
    TreeSequence,
    prune_misclass,
    prune_tree,
    prunings,
    read_loss,
    sequence_of,
)
from rstyle.models.tree.result import TreeFit, as_tree
from rstyle.models.tree.scores import LEAST_SHARE
from rstyle.numerics.progress import with_progress
from rstyle.objects import Vector
from rstyle.typing import FunctionLike, MatrixLike, NumberLike, VectorLike


def cv_tree(
    object: TreeFit,
    rand: VectorLike | None = None,
    FUN: FunctionLike = prune_tree,
    K: NumberLike = 10,
    *,
    method: str = "deviance",
    loss: MatrixLike | None = None,
    eps: NumberLike = LEAST_SHARE,
) -> TreeSequence:
    """The cross-validated error of each pruning of a tree.

    Parameters
    ----------
    object : TreeFit
    rand : vector, optional
        Each row's fold. By default each is drawn at random, so the folds differ in size.
    FUN : {prune_tree, prune_misclass}
    K : int
        The number of folds.
    method, loss, eps
        As for `prune_tree`.

    Returns
    -------
    TreeSequence
        The tree's own `size` and `k`, with the held-out error as `dev`.

    Examples
    --------
    >>> set_seed(1)
    >>> cv_tree(tree("Species ~ .", data("iris")), FUN=prune_misclass).dev
    [1]   5   6   9 104 119
    """
    fit = as_tree(object, "object")
    rows = len(fit.training)
    name = str(getattr(FUN, "__name__", FUN)).replace(".", "_")
    if name not in (prune_tree.__name__, prune_misclass.__name__):
        raise RError("'FUN' must be prune_tree or prune_misclass")
    losses = read_loss(fit, "misclass" if name == prune_misclass.__name__ else method, loss)
    if (fit.limits, fit.by_gini) != (Limits(), False):
        warn(
            "as in R, cv_tree grows the folds' trees with the default settings; "
            "cross_validate uses the fit's own"
        )
    usual = dataclasses.replace(fit, limits=Limits(), by_gini=False)
    sequence = sequence_of(prunings(fit, None, losses), None, losses)
    folds = (
        sample_int(count(K, "K", least=2), rows, True).values
        if rand is None
        else read_folds(rand, rows, "rand")
    )
    if not np.ptp(folds):
        raise RError("every row fell into one fold: there are too few to cross-validate")
    errors, parts = np.zeros(len(sequence.k)), list(splits(folds))
    for train, test in with_progress(parts, "folds", len(parts)):
        part = usual.refit(fit.training.take(train))
        pruning = prunings(part, fit.training.take(test), losses, number(eps, "eps"))
        errors += sequence_of(pruning, sequence.k.values, losses).dev.values
    sequence["dev"] = Vector(errors)
    return sequence
