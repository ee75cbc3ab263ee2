"""The predictions and residuals of a `tree`."""

import dataclasses
import itertools

import numpy as np

from rstyle.base.arguments import flag, number
from rstyle.distributions import sample_int
from rstyle.errors import RError, match_arg
from rstyle.generics import fitted, predict, residuals
from rstyle.models.core import ModelData
from rstyle.models.tree.result import TreeFit, response_values
from rstyle.models.tree.scores import LEAST_SHARE, labelled_cases, node_scores
from rstyle.models.trees.predictors import predictor_values
from rstyle.numerics.tree.routing import shared_predictions
from rstyle.numerics.trees.preorder import subtree_sums
from rstyle.objects import Factor, Matrix, Vector
from rstyle.typing import DataLike, NumberLike, VectorLike


@predict.register
def _predict(
    object: TreeFit,
    newdata: DataLike | None = None,
    type: str = "vector",
    split: bool = False,
    nwts: VectorLike | None = None,
    eps: NumberLike = LEAST_SHARE,
) -> Vector | Factor | Matrix | TreeFit:
    """A tree's means, or its class probabilities. A row ends at a split that cannot judge it.

    type : {"vector", "class", "where", "tree"}
        Those; the likeliest class, with ties drawn at random; the row of `frame`; or the tree with
        the sizes and deviances of `newdata`, which then needs the response.
    split : bool
        Whether a row that a split cannot judge goes down both sides instead.
    nwts, eps
        For "tree", as for `prune_tree`.
    """
    fit, type = object, match_arg(type, ["vector", "tree", "class", "where"], "type")
    if type == "class" and not fit.levels:
        raise RError('type "class" only for classification trees; make the response a factor')
    if (nwts is not None and type != "tree") or (
        flag(split, "split") and type in ("tree", "where")
    ):
        raise RError(f"'{'split' if split else 'nwts'}' does not go with type \"{type}\"")
    if type == "tree":
        return (
            fit
            if newdata is None
            else _refilled(fit, labelled_cases(fit, newdata, nwts), number(eps, "eps"))
        )
    cases = fit.training.cases(newdata)
    if type == "where":
        return Vector(fit.nodes_of(cases) + 1, names=cases.rows)
    by_node = fit.grown.shares if fit.levels else fit.nodes["value"]
    if split:
        values = shared_predictions(fit.grown, predictor_values(cases, fit.predictors), by_node)
    else:
        values = by_node[fit.nodes_of(cases)]
    if type == "class":
        codes = cases.per_row(_likeliest(values).astype(np.float64), fill=-1).values
        return Factor.of(codes.astype(np.intp), fit.levels)
    return cases.per_row(values if cases.offset is None else values + cases.offset, fit.levels)


def _likeliest(shares: np.ndarray) -> np.ndarray:
    is_best = shares == shares.max(axis=1, keepdims=True)
    ties, places = is_best.sum(axis=1), np.ones(len(shares), np.intp)
    runs = ((size, len(list(run))) for size, run in itertools.groupby(ties[ties > 1].tolist()))
    places[ties > 1] = [place for run in runs for place in sample_int(*run, replace=True).values]
    return (is_best.cumsum(axis=1) == places[:, None]).argmax(axis=1)


def _refilled(fit: TreeFit, cases: ModelData, eps: float) -> TreeFit:
    nodes, ends = fit.nodes.copy(), fit.nodes_of(cases)
    nodes["risk"] = node_scores(fit, cases, eps=eps)[0]
    nodes["weight"] = subtree_sums(nodes, np.bincount(ends, cases.row_weights, len(nodes)))
    grown = fit.grown._replace(nodes=nodes)
    return dataclasses.replace(fit, training=cases, grown=grown, row_nodes=ends)


@fitted.register
def _fitted(object: TreeFit) -> Vector | Factor | Matrix | TreeFit:
    """A tree's `predict` for its own rows."""
    return _predict(object)


@residuals.register
def _residuals(object: TreeFit, type: str = "usual") -> Vector | Matrix:
    """A regression tree's differences; for classes, by `type`.

    type : {"usual", "pearson", "deviance"}
        1 for a wrong class; or with p the true class's probability, (1 - p)/p or -2 log p.
    """
    fit, type = object, match_arg(type, ["usual", "pearson", "deviance"], "type")
    y, values = response_values(fit.training), fit.nodes["value"][fit.row_nodes]
    if not fit.levels or type == "usual":
        return fit.training.per_row((y != values).astype(np.float64) if fit.levels else y - values)
    shares = fit.grown.shares[fit.row_nodes, y]
    with np.errstate(divide="ignore"):
        return fit.training.per_row(
            (1 - shares) / shares if type == "pearson" else 0 - 2 * np.log(shares)
        )
