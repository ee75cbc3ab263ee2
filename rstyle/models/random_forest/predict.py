"""A forest's predictions."""

import numpy as np
import pandas as pd

from rstyle.base.arguments import flag
from rstyle.errors import RError, match_arg
from rstyle.format.nan import mark_undefined
from rstyle.generics import fitted, predict
from rstyle.models.random_forest.assessment import labelled, vote_matrix
from rstyle.models.random_forest.result import ForestFit, spread_over
from rstyle.models.random_forest.settings import read_cutoff
from rstyle.models.trees.predictors import require_room
from rstyle.numerics.random_forest import predictions
from rstyle.objects import Factor, Matrix, RList, Vector, as_vector
from rstyle.objects.labels import row_numbers
from rstyle.typing import DataLike, MatrixLike, VectorLike


@predict.register
def _predict(
    object: ForestFit,
    newdata: DataLike | MatrixLike | None = None,
    type: str = "response",
    norm_votes: bool = True,
    predict_all: bool = False,
    proximity: bool = False,
    nodes: bool = False,
    cutoff: VectorLike | None = None,
) -> Vector | Factor | Matrix | RList:
    """A forest's mean or majority; without `newdata`, that of the trees that lack each row.

    type : {"response", "prob", "vote", "class"}
        The prediction, or each class's share of the votes. "class" is "response".
    norm_votes : bool
        Whether "vote" gives shares rather than counts.
    predict_all, proximity : bool
        Give a list, which also has each tree's prediction, or the new rows' proximities.
    nodes : bool
        Attach the leaf of each row in each tree, as the attribute "nodes".
    cutoff : vector, optional
        Other cutoffs for the classes than the fit's.
    """
    fit, type = object, match_arg(type, ["response", "prob", "votes", "class"], "type")
    wants_votes, as_shares = (
        type in ("prob", "votes"),
        type == "prob" or flag(norm_votes, "norm_votes"),
    )
    if (wants_votes or cutoff is not None) and not fit.levels:
        raise RError("'prob', 'vote' and 'cutoff' are not meaningful for regression")
    wants = [flag(predict_all, "predict_all"), flag(proximity, "proximity"), flag(nodes, "nodes")]
    if newdata is None:
        if any(wants) or cutoff is not None:
            raise RError("'predict_all', 'proximity', 'nodes' and 'cutoff' need 'newdata'")
        return _out_of_bag_votes(fit, as_shares) if wants_votes else _out_of_bag(fit)
    cases = fit.training.read(newdata)
    names = row_numbers(len(cases)) if cases.rows is None else cases.rows
    x, is_complete = fit.complete_values(cases)
    if not fit.levels:
        values = predictions.mean_predictions(fit.trees, x)
    else:
        cutoffs = fit.settings.cutoff if cutoff is None else read_cutoff(cutoff, fit.levels)
        votes = predictions.count_votes(fit.trees, x, len(fit.levels))
        values = predictions.winning_classes(votes, fit.ntree, cutoffs)
    result: Vector | Factor | Matrix
    if wants_votes:
        shown = spread_over(votes / fit.ntree if as_shares else votes, is_complete)
        result = vote_matrix(shown, fit.levels, names)
    else:
        result = labelled(spread_over(values, is_complete), fit.levels, names)
    return _with_details(fit, result, x, is_complete, names, *wants) if any(wants) else result


def _with_details(
    fit: ForestFit,
    result: Vector | Factor | Matrix,
    x: np.ndarray,
    is_complete: np.ndarray,
    names: pd.Index,
    predict_all: bool,
    proximity: bool,
    nodes: bool,
) -> Vector | Factor | Matrix | RList:
    size = 24 * x.shape[1] * (fit.ntree + proximity * x.shape[1])
    require_room(size, "these details of the predictions", "predict fewer rows at a time")
    leaves, complete = fit.trees.leaves(x), names[is_complete]
    whole: Vector | Factor | Matrix | RList = result
    if nodes:
        numbers = Matrix(leaves.T.astype(np.int64) + 1, dimnames=[complete, row_numbers(fit.ntree)])
        result.attributes["nodes"] = numbers
    if predict_all:
        each = spread_over(fit.trees.values_at(leaves).T, is_complete)
        if fit.levels:
            each = np.array([*fit.levels, None], object)[np.nan_to_num(each, nan=-1).astype(int)]
        whole = RList({"aggregate": result, "individual": Matrix(each, dimnames=[names, None])})
    if proximity:
        shares = predictions.shared_leaves(leaves, leaves) / fit.ntree
        whole = RList({"predicted": whole, "proximity": Matrix(shares, dimnames=[complete] * 2)})
    return whole


@fitted.register
def _out_of_bag(object: ForestFit) -> Factor | Vector:
    """A forest's out-of-bag predictions."""
    if object.training.omitted is None:
        return object.predicted
    padded = as_vector(object.training.per_row(object.grown.predictions[: len(object.training)]))
    return labelled(padded.values, object.levels, padded.names)


def _out_of_bag_votes(fit: ForestFit, as_shares: bool) -> Matrix:
    names, votes = fit.votes.dimnames[0], fit.grown.votes[: len(fit.training)].copy()
    if as_shares:
        with np.errstate(invalid="ignore"):
            votes = mark_undefined(votes / votes.sum(axis=1, keepdims=True))
    if fit.training.omitted is not None:
        padded = fit.training.per_row(votes)
        names, votes = padded.dimnames[0], padded.values
    return vote_matrix(votes, fit.levels, names)
