"""The deviance or the misclassifications of some rows, node by node."""

import dataclasses

import numpy as np

from rstyle.base.arguments import doubles, flag
from rstyle.errors import RError
from rstyle.formulas.new_data import new_frame
from rstyle.generics import deviance
from rstyle.models.core import FormulaData, ModelData
from rstyle.models.core.reading import check_weights
from rstyle.models.tree.result import TreeFit, as_tree, response_values
from rstyle.numerics.trees.preorder import paths
from rstyle.objects import Vector
from rstyle.typing import DataLike, VectorLike

LEAST_SHARE = 1e-3


def labelled_cases(fit: TreeFit, newdata: DataLike, nwts: VectorLike | None) -> ModelData:
    """New rows with their response, and their weights."""
    assert isinstance(fit.training, FormulaData)
    frame = new_frame(fit.training.frame.blueprint, newdata, response=True)
    cases = FormulaData.of(frame, None, intercept=False)
    if nwts is None:
        return cases
    check_weights(weights := doubles(nwts, "nwts"))
    if len(weights) != len(cases):
        raise RError(f"'nwts' has {len(weights)} weights for {len(cases)} rows")
    return dataclasses.replace(cases, weights=weights)


def node_scores(
    fit: TreeFit, cases: ModelData, loss: np.ndarray | None = None, eps: float = LEAST_SHARE
) -> tuple[np.ndarray, np.ndarray]:
    """The error of the cases that reach each node, and of those that go no further.

    It is their `loss`, which is true by predicted classes, or else their deviance, in which a class
    that a node lacks has the share `eps`.
    """
    ends, nodes = fit.nodes_of(cases), fit.nodes
    rows, passed = paths(nodes, ends)
    y, values = response_values(cases)[rows], nodes["value"][passed]
    if loss is not None:
        errors = loss[y, values.astype(np.intp)]
    elif fit.levels:
        with np.errstate(divide="ignore"):
            errors = -2 * np.log(np.where(fit.grown.shares, fit.grown.shares, eps))[passed, y]
    else:
        errors = (y - values) ** 2
    errors = errors * cases.row_weights[rows]
    return np.bincount(passed, errors, len(nodes)), np.bincount(
        ends, errors[: len(ends)], len(nodes)
    )


def misclass_tree(tree: TreeFit, detail: bool = False) -> float | Vector:
    """The weight of the training rows that a tree's leaves get wrong, or in `detail` each node's.

    >>> misclass_tree(tree("Species ~ .", data("iris")))
    4.0
    """
    fit = as_tree(tree)
    if not fit.levels:
        raise RError("misclassification error rate is appropriate for factor responses only")
    wrong = node_scores(fit, fit.training, 1 - np.eye(len(fit.levels)))[0]
    if flag(detail, "detail"):
        return Vector(wrong, names=fit.frame.index)
    return float(wrong[fit.is_leaf].sum())


@deviance.register
def _deviance(object: TreeFit, detail: bool = False) -> float | Vector:
    """The sum over a tree's leaves, or with `detail=True` each node's own."""
    risks = object.nodes["risk"]
    return Vector(risks.copy()) if flag(detail, "detail") else float(risks[object.is_leaf].sum())
