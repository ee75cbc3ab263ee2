"""A tree's predictions and residuals."""

import numpy as np
import pandas as pd

from rstyle.errors import RError, match_arg
from rstyle.generics import fitted, predict, residuals
from rstyle.models.rpart.methods.classification import Classification
from rstyle.models.rpart.na_rpart import without_incomplete
from rstyle.models.rpart.result import RpartFit
from rstyle.numerics.rpart.records import Tree
from rstyle.objects import Factor, Matrix, Vector, as_vector
from rstyle.objects.storage import take_cells
from rstyle.typing import DataLike, FunctionLike


@predict.register
def _predict(
    object: RpartFit,
    newdata: DataLike | None = None,
    type: str | None = None,
    na_action: FunctionLike | None = None,
) -> Vector | Factor | Matrix:
    """An rpart tree's class probabilities, or else its means or rates.

    type : {"vector", "prob", "class", "matrix"}, optional
        The mean, rate or class number; the probabilities; the class; or all that a node holds.
    na_action : function, optional
        By default rows with an NA stay, and follow the surrogate splits.
    """
    fit = object
    response, tree = fit.response, fit.tree
    if type is None:
        type = "prob" if isinstance(response, Classification) else "vector"
    type = match_arg(type, ["vector", "prob", "class", "matrix"], "type")
    if type in ("prob", "class") and not isinstance(response, Classification):
        raise RError(
            f'Invalid prediction for "rpart" object: type "{type}" needs a classification tree; '
            'fit one with method="class"'
        )
    nodes, names = _nodes_and_names(fit, newdata, na_action)
    if isinstance(response, Classification) and type == "class":
        codes = np.append(response.codes(tree), -1)
        return Factor.of(codes[nodes], response.levels, names=names)
    if isinstance(response, Classification) and type == "prob":
        return class_probabilities(response, tree, nodes, names)
    if type == "matrix" and (columns := response.yval2(tree)):
        return Matrix(_at(np.column_stack(list(columns.values())), nodes), dimnames=[names, None])
    return Vector(_at(response.yval(tree), nodes), names=names)


def _nodes_and_names(
    fit: RpartFit, newdata: DataLike | None, na_action: FunctionLike | None
) -> tuple[np.ndarray, pd.Index | None]:
    """The node of each row, or -1 for one that `na_exclude` put back, and the rows' labels."""
    if newdata is None:
        nodes = as_vector(fit.training.per_row(fit.row_nodes.astype(np.float64), fill=-1))
        return nodes.values.astype(np.intp), nodes.names
    cases = without_incomplete(fit.training.read(newdata), na_action)
    return fit.nodes_of(cases), cases.rows if len(fit.tree.nodes) > 1 else None  # as in R


def class_probabilities(
    response: Classification, tree: Tree, nodes: np.ndarray, names: pd.Index | None
) -> Matrix:
    """Rows at `nodes` by classes."""
    shares = response.probabilities(tree)
    shares = np.pad(shares, [(0, 0), (0, len(response.levels) - shares.shape[1])])
    return Matrix(_at(shares, nodes), dimnames=[names, response.levels])


def _at(by_node: np.ndarray, nodes: np.ndarray) -> np.ndarray:
    return take_cells(by_node, "double", nodes)


@fitted.register
def _fitted(object: RpartFit) -> Vector | Factor | Matrix:
    """An rpart tree's predicted class, mean or rate for each row."""
    return _predict(
        object, type="class" if isinstance(object.response, Classification) else "vector"
    )


@residuals.register
def _residuals(object: RpartFit, type: str = "usual") -> Vector:
    """An rpart tree's differences, or for classes its losses.

    type : {"usual", "pearson", "deviance"}
    """
    fit, type = object, match_arg(type, ["usual", "pearson", "deviance"], "type")
    with np.errstate(all="ignore"):
        values = fit.response.residuals(fit.tree, fit.row_nodes, type)
    padded = as_vector(fit.training.per_row(values))
    return Vector(padded.values, names=padded.names if fit.method == "anova" else None)
