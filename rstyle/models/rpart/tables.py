"""A tree as plain DataFrames."""

import dataclasses
from typing import Any

import numpy as np
import pandas as pd

from rstyle.format.settings import settings
from rstyle.generics import augment, glance, predict, tidy
from rstyle.models.plain import class_columns, with_columns
from rstyle.models.rpart.components import split_variables
from rstyle.models.rpart.labels import split_labels
from rstyle.models.rpart.methods.classes import Classes
from rstyle.models.rpart.predict import resting_nodes
from rstyle.models.rpart.result import TreeFit


@tidy.register
def _tidy(x: TreeFit) -> pd.DataFrame:
    tree, nodes = x.tree, np.arange(len(x.tree.nodes))
    is_leaf = tree.nodes["right"] == 0
    return pd.DataFrame(
        {
            "node": tree.nodes["number"],
            "condition": split_labels(x, settings.digits, minlength=0),
            "leaf": is_leaf,
            "variable": pd.Series(split_variables(tree, x.predictors)).mask(is_leaf),
            "n": tree.sizes,
            "deviance": tree.nodes["risk"],
            "prediction": x.response.expected(tree, nodes, np.ones(1)).column(),
            "complexity": x.complexities,
        }
    )


@glance.register
def _glance(x: TreeFit) -> pd.DataFrame:
    """The errors are those of the last row of `cptable`, as shares of the root's."""
    nodes, errors = x.tree.nodes, [*x.prunings[-1, 2:], np.nan, np.nan]
    sizes = {
        "nobs": len(x.rows),
        "leaves": (nodes["right"] == 0).sum(),
        "depth": nodes["depth"].max(),
    }
    row = {"method": x.method, **sizes, "cp": x.cp}
    return pd.DataFrame([row | dict(zip(["rel_error", "xerror", "xstd"], errors))])


@augment.register
def _augment(x: TreeFit, data: Any = None, newdata: Any = None) -> pd.DataFrame:
    rows = data if newdata is None else newdata
    # Rows that were left out of the fit are not in its model frame, so they need no padding.
    fit = dataclasses.replace(x, rows=dataclasses.replace(x.rows, omitted=None))
    if isinstance(x.response, Classes):
        added = class_columns(predict(fit, rows, "class"), predict(fit, rows, "prob"))
    else:
        added = {".fitted": predict(fit, rows).values}
    added[".node"] = x.tree.nodes["number"][resting_nodes(fit, rows)[0]]
    return with_columns(x.model if rows is None else rows, added)
