"""A tree as plain DataFrames."""

from collections.abc import Sized

import numpy as np
import pandas as pd

from rstyle.format.settings import settings
from rstyle.generics import augment, glance, tidy
from rstyle.models.core.tidying import class_columns, one_row, with_columns
from rstyle.models.rpart.components import split_variables
from rstyle.models.rpart.labels import split_labels
from rstyle.models.rpart.methods.classification import Classification
from rstyle.models.rpart.predict import class_probabilities
from rstyle.models.rpart.result import RpartFit
from rstyle.models.trees.nodes import node_table
from rstyle.objects import Factor
from rstyle.typing import DataLike


@tidy.register
def _tidy(x: RpartFit) -> pd.DataFrame:
    """A row for each node."""
    tree, conditions = x.tree, split_labels(x, settings.digits, minlength=0)
    predictions = x.response.expected(tree, np.arange(len(tree.nodes)), np.ones(1)).column()
    table = node_table(
        tree.nodes, conditions, split_variables(tree, x.predictors), tree.sizes, predictions
    )
    return table.assign(complexity=x.complexities)


@glance.register
def _glance(x: RpartFit) -> pd.DataFrame:
    """The errors are those of the last row of `cptable`, as shares of the root's."""
    nodes = x.tree.nodes
    errors = [*x.prunings[-1, 2 : None if len(nodes) > 1 else 3], np.nan, np.nan]
    sizes = {"leaves": (nodes["right"] == 0).sum(), "depth": nodes["depth"].max()}
    named = dict(zip(["rel_error", "xerror", "xstd"], errors))
    return one_row(method=x.method, nobs=len(x.training), **sizes, cp=x.complexity, **named)


@augment.register
def _augment(
    x: RpartFit, data: DataLike | None = None, newdata: DataLike | None = None
) -> pd.DataFrame:
    """Each row's prediction and node."""
    rows = data if newdata is None else newdata
    nodes = x.nodes_of(x.training.cases(rows))
    added: dict[str, Sized] = {".fitted": x.response.yval(x.tree)[nodes]}
    if isinstance(x.response, Classification):
        classes = Factor.of(x.response.codes(x.tree)[nodes], x.response.levels)
        added = class_columns(classes, class_probabilities(x.response, x.tree, nodes, None))
    added[".node"] = x.tree.nodes["number"][nodes]
    return with_columns(x.model if rows is None else rows, added)
