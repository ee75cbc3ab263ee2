"""A boosted model's predictions."""

import numpy as np

from rstyle.base import message
from rstyle.base.arguments import counts, flag
from rstyle.errors import RError, match_arg, warn
from rstyle.generics import predict
from rstyle.models.gbm.result import GbmFit
from rstyle.objects import Matrix, Vector
from rstyle.typing import DataLike, MatrixLike, VectorLike


@predict.register
def _predict(
    object: GbmFit,
    newdata: DataLike | MatrixLike | None = None,
    n_trees: VectorLike | None = None,
    type: str = "link",
    single_tree: bool = False,
) -> Vector | Matrix:
    """A boosted model's fit, without any offset, as in R.

    n_trees : int or vector, optional
        How many trees to use; several numbers give a column each. By default it is the best number
        on test rows or folds, or else all.
    type : {"link", "response"}
        The scale: for bernoulli, log-odds or probabilities.
    single_tree : bool
        Whether to give only the part of the numbered trees.
    """
    fit, type = object, match_arg(type, ["link", "response"], "type")
    cases = fit.training.cases(newdata)
    if n_trees is None:
        n_trees = fit.best_count()[0]
        message(f"Using {n_trees} trees...\n")
    wanted = counts(n_trees, "n_trees")
    if not len(wanted) or wanted.min() < 1:
        raise RError("'n_trees' must be at least 1")
    if wanted.max() > fit.n_trees:
        warn(f"Number of trees exceeded number fit so far. Using {fit.n_trees}.")
        wanted = np.minimum(wanted, fit.n_trees)
    if fit.training.offset is not None:
        warn("predict.gbm does not add the offset to the predicted values.")
    if flag(single_tree, "single_tree"):
        x, trees = fit.coding.values(cases), (fit.boosted.trees.part(k - 1, k) for k in wanted)
        link = np.concatenate([tree.values_at(tree.leaves(x)) for tree in trees]).T
    else:
        link = fit.link(cases, wanted)
    values = fit.inverse_link(link) if type == "response" else link
    if len(wanted) == 1:
        return Vector(values[:, 0])
    return Matrix(values, dimnames=[None, [str(k) for k in wanted]])
