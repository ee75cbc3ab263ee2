"""A tree's predictions and residuals."""

from typing import Any

import numpy as np

from rstyle.errors import RError, match_arg
from rstyle.formulas.frame import ModelFrame
from rstyle.generics import fitted, nobs, predict, residuals
from rstyle.models.rpart.methods.classes import Classes
from rstyle.models.rpart.missing import without_incomplete
from rstyle.models.rpart.predictors import predictor_values, unordered_levels
from rstyle.models.rpart.result import TreeFit
from rstyle.numerics.rpart.routing import destinations, with_larger_child_as_majority
from rstyle.objects import Factor, Matrix, Vector
from rstyle.objects.storage import take_cells


@predict.register
def _predict(
    fit: TreeFit, newdata: Any = None, type: str | None = None, na_action: Any = None
) -> Any:
    """Class probabilities for a classification tree, and otherwise a vector of means or rates."""
    response, tree = fit.response, fit.tree
    if type is None:
        type = "prob" if isinstance(response, Classes) else "vector"
    type = match_arg(type, ["vector", "prob", "class", "matrix"], "type")
    if type in ("prob", "class") and not isinstance(response, Classes):
        raise RError(
            f'Invalid prediction for "rpart" object: type "{type}" needs a classification tree; '
            'fit one with method="class"'
        )
    nodes, names = resting_nodes(fit, newdata, na_action)
    if isinstance(response, Classes) and type == "class":
        codes = np.append(response.codes(tree), -1)
        return Factor.of(codes[nodes], response.levels, names=names)
    if isinstance(response, Classes) and type == "prob":
        shares = response.probabilities(tree)
        shares = np.pad(shares, [(0, 0), (0, len(response.levels) - shares.shape[1])])
        return Matrix(_at(shares, nodes), dimnames=[names, response.levels])
    if type == "matrix" and (columns := response.yval2(tree)):
        return Matrix(_at(np.column_stack(list(columns.values())), nodes), dimnames=[names, None])
    return Vector(_at(response.yval(tree), nodes), names=names)


def resting_nodes(fit: TreeFit, newdata: Any, na_action: Any = None) -> tuple[np.ndarray, Any]:
    """The node of each row, or -1 for one that `na_exclude` put back, and the rows' labels."""
    if newdata is None:
        nodes, names = fit.rows.padded(fit.resting)
        return np.nan_to_num(nodes, nan=-1).astype(np.intp), names
    rows = without_incomplete(fit.rows.blueprint.frame(newdata), na_action)
    return nodes_of(fit, rows), rows.rows if len(fit.tree.nodes) > 1 else None  # as in R


def nodes_of(fit: TreeFit, rows: ModelFrame) -> np.ndarray:
    """The node at which each of some new rows comes to rest."""
    x, levels = predictor_values(rows, fit.predictors), unordered_levels(fit.predictors)
    tree, use = with_larger_child_as_majority(fit.tree), fit.control["usesurrogate"]
    return destinations(tree, x, levels, np.arange(len(rows)), use)


def _at(by_node: np.ndarray, nodes: np.ndarray) -> np.ndarray:
    return take_cells(by_node, "double", nodes)


@fitted.register
def _fitted(fit: TreeFit) -> Any:
    """The predicted class, mean or rate of each row."""
    return predict(fit, type="class" if isinstance(fit.response, Classes) else "vector")


@residuals.register
def _residuals(fit: TreeFit, type: str = "usual") -> Vector:
    type = match_arg(type, ["usual", "pearson", "deviance"], "type")
    with np.errstate(all="ignore"):
        values, names = fit.rows.padded(fit.response.residuals(fit.tree, fit.resting, type))
    return Vector(values, names=names if fit.method == "anova" else None)


@nobs.register
def _nobs(fit: TreeFit) -> int:
    return len(fit.rows)
