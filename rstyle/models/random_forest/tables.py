"""A forest as plain DataFrames."""

from collections.abc import Sized

import pandas as pd

from rstyle.generics import augment, glance, predict, tidy
from rstyle.models.core.tidying import augmented, class_columns, named_columns, one_row
from rstyle.models.random_forest.importance import importance
from rstyle.models.random_forest.result import ForestFit
from rstyle.typing import DataLike, MatrixLike


@tidy.register
def _tidy(x: ForestFit) -> pd.DataFrame:
    """Each variable's `importance`."""
    return pd.DataFrame({"term": x.variable_names, **named_columns(importance(x), "")})


@glance.register
def _glance(x: ForestFit) -> pd.DataFrame:
    """The out-of-bag error of the whole forest."""
    sizes = {"nobs": len(x.training), "ntree": x.ntree, "mtry": x.mtry}
    if x.levels:
        return one_row(**sizes, err_rate=x.err_rate.values[-1, 0])
    return one_row(**sizes, mse=x.mse.values[-1], rsq=x.rsq.values[-1])


@augment.register
def _augment(
    x: ForestFit,
    data: DataLike | MatrixLike | None = None,
    newdata: DataLike | MatrixLike | None = None,
) -> pd.DataFrame:
    """Without data, the predictions are out of bag."""

    def columns(rows: DataLike | MatrixLike | None) -> dict[str, Sized]:
        predicted = x.predicted if rows is None else predict(x, rows)
        if not x.levels:
            return {".fitted": predicted.values}
        return class_columns(predicted, x.votes if rows is None else predict(x, rows, "prob"))

    return augmented(x.training, data, newdata, columns)
