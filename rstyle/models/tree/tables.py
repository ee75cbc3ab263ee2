"""A `tree` as plain DataFrames."""

from collections.abc import Sized

import pandas as pd

from rstyle.generics import augment, deviance, glance, tidy
from rstyle.models.core.tidying import augmented, class_columns, one_row
from rstyle.models.tree.result import TreeFit
from rstyle.models.trees.nodes import node_table
from rstyle.objects import Factor, Matrix
from rstyle.typing import DataLike, MatrixLike


@tidy.register
def _tidy(x: TreeFit) -> pd.DataFrame:
    """A row for each node."""
    predictions = x.frame.to_pandas()["yval"].array
    return node_table(x.nodes, x.conditions(0), x.split_variables, x.nodes["weight"], predictions)


@glance.register
def _glance(x: TreeFit) -> pd.DataFrame:
    """The tree's size and deviance."""
    sizes = {"leaves": x.is_leaf.sum(), "depth": x.nodes["depth"].max()}
    return one_row(nobs=len(x.training), **sizes, deviance=deviance(x))


@augment.register
def _augment(
    x: TreeFit, data: DataLike | None = None, newdata: DataLike | None = None
) -> pd.DataFrame:
    """Each row's prediction and node."""

    def columns(rows: DataLike | MatrixLike | None) -> dict[str, Sized]:
        cases = x.training.cases(rows)
        ends, predicted = x.nodes_of(cases), x.predict_response(cases)
        if isinstance(predicted, Factor):
            added = class_columns(
                predicted, Matrix(x.grown.shares[ends], dimnames=[None, x.levels])
            )
        else:
            added = {".fitted": predicted.values}
        return added | {".node": x.nodes["number"][ends]}

    return augmented(x.training, data, newdata, columns)
